import { HOLE, SPLICED, type Bind, type Condition, type Query } from '../../../schema/model.js';
import { parseText } from '../../../schema/lineage/analyse.js';
import { joinAll } from '../../../values/join.js';
import {
  elementsOf,
  fieldOf,
  isList,
  isUndefined,
  itemAt,
  stringsOf,
} from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { labelled, STRING, tupleOf, UNDEFINED } from '../../../values/value.js';
import type { DataHost, QueryRole, QueryRun, RowsTemplate } from '../../data-layer.js';
import {
  argument,
  isFunction,
  isObject,
  isSurelyOn,
  lastCall,
  longestChain,
  type Call,
} from './calls.js';
import { FragmentPrinter } from './fragments.js';
import { isModelChosen } from './printer.js';
import { asArrays, mergeRows, mergeShapes, withoutReturning, withReadsOf } from './shapes.js';

/** SQL text, and the array or object that its placeholders are bound to. */
export interface RawSql {
  text: Value;
  parameters: Value;
}

/** A call that runs a tagged template, a fragment, or text with the parameters that follow it. */
export function runsSql(result: RowsTemplate): QueryRole {
  return { is: 'query', read: (chain, host) => runOf(lastCall(chain), host, result) };
}

export function runOf(
  call: Call | undefined,
  host: DataHost,
  result: RowsTemplate,
): QueryRun | undefined {
  if (!call) return undefined;
  const queries = queriesOfCall(call, host);
  const callback = callbackOf(call, '$plain', result);
  if (host.isDiscarded && !callback) return { queries: queries.map(withoutReturning), result };
  return {
    queries: wantsArrays(call) ? queries.map(asArrays) : queries,
    result,
    callback,
  };
}

export function isSql(text: string): boolean {
  return /^\s*(?:select\s[^]*\bfrom\s|insert\s[\w\s]*into\s|update\s+\S+\s[\w\s]*set\s|delete\s+from\s|with\s[^]*\bas\s*\()/i.test(
    text,
  );
}

export function wantsArrays(call: Call): boolean {
  const options = argument(call).fields;
  const mode = options?.get('rowMode') ?? options?.get('rowsAsArray') ?? UNDEFINED;
  return isSurelyOn(mode);
}

/** A function that comes last among a call's arguments. */
export function callbackOf(
  call: Call | undefined,
  ...params: RowsTemplate[]
): QueryRun['callback'] {
  const value = argument(call, -1);
  return isFunction(value) && !call?.isTagged ? { value, params } : undefined;
}

export function queriesOfCall(call: Call, host: DataHost): Query<Value>[] {
  const fragment = call.isTagged ? call : lastCall(longestChain(argument(call)) ?? []);
  if (!fragment?.isTagged) return queriesOfText(rawSqlOf(call.args), host);
  const printer = new FragmentPrinter(host);
  return returningFirst(printer.analyse(printer.template(fragment)));
}

/** Reads `(text, a, b)`, `(text, [a, b])`, `(text, { a, b })` and `({ text, values })`. */
export function rawSqlOf([first = UNDEFINED, ...rest]: readonly Value[]): RawSql {
  if (!isObject(first)) return { text: first, parameters: parametersOf(rest) };
  const given = (...keys: string[]): Value[] =>
    keys.map((key) => fieldOf(first, key)).filter((value) => !isUndefined(value));
  return {
    text: joinAll([...given('text', 'sql'), ...(stringsOf(first).length > 0 ? [first] : [])]),
    parameters: parametersOf([...given('values', 'args'), ...rest].slice(0, 1)),
  };
}

export function parametersOf(args: readonly Value[]): Value {
  const [first] = args;
  return first && isList(first) ? first : tupleOf(args.filter((each) => !isFunction(each)));
}

export function queriesOfText({ text, parameters }: RawSql, host: DataHost): Query<Value>[] {
  const texts = plausibleTexts(text, host).toSorted(fullestFirst);
  const bind = binder({ text, parameters });
  const [longest = [], ...shorter] = (texts.length > 0 ? texts : [HOLE]).map((sql) =>
    returningFirst(host.catalogue.sql(sql, bind)),
  );
  return shorter.length > 0 ? mergeRows(shorter.flat().reduce(addAlternative, longest)) : longest;
}

/** Parameters that are added under conditions line up with the form that takes them all. */
function fullestFirst(a: string, b: string): number {
  const placeholdersIn = (sql: string): number => sql.match(/[?$]/g)?.length ?? 0;
  return placeholdersIn(b) - placeholdersIn(a) || b.length - a.length;
}

/** Pieces that are chosen under related conditions also combine in ways that never happen. */
function plausibleTexts(text: Value, { catalogue }: DataHost): string[] {
  const texts = stringsOf(text);
  if (texts.length < 2) return texts;
  const valid = texts.filter((sql) =>
    parseText(sql, catalogue.dialect).every(({ error }) => !error),
  );
  // One that starts differently is another statement, whose gap should stay.
  const startOf = (sql: string): string => sql.trim().split(/\s+/, 2).join(' ');
  const starts = new Set(valid.map(startOf));
  return texts.filter((sql) => valid.includes(sql) || !starts.has(startOf(sql)));
}

/** The last statement that has rows gives the result. */
export function returningFirst(queries: Query<Value>[]): Query<Value>[] {
  const returning = queries.findLast(({ row }) => row);
  return returning ? [returning, ...queries.filter((query) => query !== returning)] : queries;
}

function binder({ text, parameters }: RawSql): Bind<Value> {
  return (placeholder) => {
    if (typeof placeholder === 'number') return [positional(parameters, placeholder)];
    const spliced = text.labels.length > 0 ? [labelled(STRING, text.labels)] : [];
    if (placeholder === SPLICED) return spliced;
    return placeholder === HOLE
      ? [...spliced, ...elementsOf(parameters)]
      : named(parameters, placeholder);
  };
}

function positional(parameters: Value, index: number): Value {
  const { items } = parameters;
  // One argument that cannot be looked into may be the whole array.
  const only = items?.length === 1 && !parameters.element ? items[0] : undefined;
  return only ?? items?.[index] ?? itemAt(parameters, index);
}

function named(parameters: Value, name: string): Value[] {
  return elementsOf(parameters).flatMap((holder) => {
    const key = [':', '@', '$'].map((sign) => sign + name).find((key) => holder.fields?.has(key));
    const value = fieldOf(holder, key ?? name);
    return isUndefined(value) ? [] : [value];
  });
}

/** Text that is put together under conditions gives several forms of one statement. */
function addAlternative(queries: Query<Value>[], other: Query<Value>): Query<Value>[] {
  const same = queries.find(
    ({ operation, table }) => operation === other.operation && table === other.table,
  );
  return same ? queries.with(queries.indexOf(same), mergeForms(same, other)) : [...queries, other];
}

function mergeForms(longer: Query<Value>, shorter: Query<Value>): Query<Value> {
  const shared = new Set(shorter.conditions.map(describe));
  const written = new Set(longer.writes.map(({ column }) => column));
  return {
    ...withReadsOf(longer, shorter),
    row: mergeShapes(longer.row, shorter.row),
    conditions: longer.conditions.filter(
      (condition) => shared.has(describe(condition)) || picksForModel(condition),
    ),
    hasUnseenJoins: true,
    writes: [...longer.writes, ...shorter.writes.filter(({ column }) => !written.has(column))],
  };
}

function describe(condition: Condition<Value>): string {
  if (condition.kind === 'any') return condition.alternatives.flat().map(describe).join('|');
  const { left, operator, right } = condition;
  return [...left.origins.map(({ column }) => column.name), operator, right.literal].join(' ');
}

function picksForModel(condition: Condition<Value>): boolean {
  return condition.kind === 'compare' && condition.right.params.some(isModelChosen);
}
