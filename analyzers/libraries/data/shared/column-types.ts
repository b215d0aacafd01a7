import { builtInType } from '../../../schema/column-types.js';
import type { ColumnType } from '../../../schema/model.js';
import { onlyConstant } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';

/** Types that schema builders name in their own way. */
const SQL_NAMES = new Map([
  ['doubleprecision', 'double'],
  ['objectid', 'uuid'],
  ['dateonly', 'date'],
  ['timestamp_ms', 'timestamp'],
  ['buffer', 'blob'],
  ['mixed', 'json'],
]);

export function columnTypeOf(name: string): ColumnType {
  return /enum/i.test(name) ? 'enum' : builtInType(SQL_NAMES.get(name.toLowerCase()) ?? name);
}

export function defaultValueOf(value: Value): string | undefined {
  const literal = onlyConstant(value)?.value;
  return literal === undefined || literal === null ? undefined : String(literal);
}

/** An `@untrusted` tag on a property labels its value. */
export function isTagged(property: Value): boolean {
  return property.labels.some(({ kind }) => kind === 'text');
}
