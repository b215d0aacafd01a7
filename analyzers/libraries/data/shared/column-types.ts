import type { ColumnType } from '../../../schema/model.js';
import { onlyConstant } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';

const TYPES: [ColumnType, RegExp][] = [
  ['enum', /enum|^enu$/],
  ['uuid', /uuid|objectid|uniqueidentifier/],
  ['boolean', /^bool|^bit$/],
  ['date', /date|time|year|interval/],
  ['json', /json|mixed|array/],
  ['binary', /blob|bytea|binary|buffer|vec/],
  ['number', /int(?:eger|\d)?$|serial|increments|numeric|decimal|real|double|float|number|money/],
  ['text', /text|char|string|clob/],
];

/** Goes by the name that a schema builder or a database has for the type. */
export function columnTypeOf(name: string): ColumnType {
  const lowered = name.toLowerCase();
  return TYPES.find(([, pattern]) => pattern.test(lowered))?.[0] ?? 'unknown';
}

export function defaultValueOf(value: Value): string | undefined {
  const literal = onlyConstant(value)?.value;
  return literal === undefined || literal === null ? undefined : String(literal);
}

/** An `@untrusted` tag on a property labels its value. */
export function isTagged(property: Value): boolean {
  return property.labels.some(({ kind }) => kind === 'text');
}
