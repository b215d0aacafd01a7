import type { Column, Condition, Query, Read, Shape } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';

type Row = Extract<Shape<Value>, { kind: 'row' }>;

export function asRow(shape: Shape<Value> | undefined): Row {
  return shape?.kind === 'row' ? shape : { kind: 'row', fields: new Map(), open: [] };
}

/** Turns fields named `author.name` into objects, or into arrays of them at the paths in `lists`. */
export function nestFields(query: Query<Value>, lists: readonly string[] = []): Query<Value> {
  if (query.row?.kind !== 'row') return query;
  const nested: Row = { ...query.row, fields: new Map() };
  for (const [name, shape] of query.row.fields) {
    const path = name.split('.');
    const parent = path.slice(0, -1).reduce((row, key, depth) => {
      const known = row.fields.get(key);
      const inner = asRow(known?.kind === 'list' ? known.element : known);
      // The catalogue shares a row among the runs of one text.
      const child = { ...inner, fields: new Map(inner.fields) };
      const isList = lists.includes(path.slice(0, depth + 1).join('.'));
      row.fields.set(key, isList ? { kind: 'list', element: child } : child);
      return child;
    }, nested);
    parent.fields.set(path.at(-1) ?? name, shape);
  }
  return { ...query, row: nested };
}

/** A write, without the reads that only its `RETURNING` clause makes. */
export function withoutReturning(query: Query<Value>): Query<Value> {
  if (query.operation === 'select' || query.operation === 'other' || !query.row) return query;
  const stored = query.writes.flatMap(({ value }) => value.origins.map(({ column }) => column));
  const tested = columnsTestedBy(query.conditions);
  const reads = query.reads.flatMap((read) => {
    if (read.filterOnly || stored.includes(read.column)) return read;
    return tested.includes(read.column) ? { ...read, filterOnly: true, implicit: false } : [];
  });
  return { ...query, row: undefined, reads };
}

function columnsTestedBy(conditions: Condition<Value>[]): Column[] {
  return conditions.flatMap((condition) =>
    condition.kind === 'any'
      ? condition.alternatives.flatMap(columnsTestedBy)
      : [...condition.left.origins, ...condition.right.origins].map(({ column }) => column),
  );
}

/** Gives each row as an array of its cells. */
export function asArrays(query: Query<Value>): Query<Value> {
  if (query.row?.kind !== 'row' || query.row.open.length > 0) return query;
  const fields = new Map([...query.row.fields.values()].map((cell, at) => [String(at), cell]));
  return { ...query, row: { ...query.row, fields } };
}

/** Gives one field in place of each row. */
export function onlyField(query: Query<Value>, name: string): Query<Value> {
  const field = query.row?.kind === 'row' ? query.row.fields.get(name) : undefined;
  return field ? { ...query, row: field } : query;
}

/** The rows of any of the queries may be the result, which is taken from the first. */
export function mergeRows([first, ...rest]: Query<Value>[]): Query<Value>[] {
  if (!first) return [];
  const row = rest.reduce((merged, query) => mergeShapes(merged, query.row), first.row);
  return [{ ...first, row }, ...rest];
}

/** A shape that has all that either has. */
export function mergeShapes(
  a: Shape<Value> | undefined,
  b: Shape<Value> | undefined,
): Shape<Value> | undefined {
  if (a?.kind === 'cell' && b?.kind === 'cell') {
    const added = b.value.origins.filter(({ column }) =>
      a.value.origins.every((origin) => origin.column !== column),
    );
    return { kind: 'cell', value: { ...a.value, origins: [...a.value.origins, ...added] } };
  }
  if (a?.kind !== 'row' || b?.kind !== 'row') return a ?? b;
  const fields = new Map(a.fields);
  for (const [name, shape] of b.fields) {
    fields.set(name, mergeShapes(fields.get(name), shape) ?? shape);
  }
  return { kind: 'row', fields, open: [...new Set([...a.open, ...b.open])] };
}

/** Adds what another statement reads to a query, keeping one read for each column. */
export function withReadsOf(query: Query<Value>, other: Query<Value>): Query<Value> {
  const reads = new Map(query.reads.map((read) => [read.column, read]));
  for (const read of other.reads) {
    const known = reads.get(read.column);
    if (!known || strength(read) > strength(known)) reads.set(read.column, read);
  }
  return {
    ...query,
    tables: [...new Set([...query.tables, ...other.tables])],
    reads: [...reads.values()],
    gap: query.gap ?? other.gap,
  };
}

function strength({ filterOnly, certainty }: Read): number {
  return (filterOnly ? 0 : 2) + (certainty === 'certain' ? 1 : 0);
}
