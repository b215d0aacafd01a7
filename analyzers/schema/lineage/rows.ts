import { append, flatMap, groupBy } from '../../collections.js';
import { memoise } from '../../memoise.js';
import type { Column, Condition, Operand, Origin, Shape, Table } from '../model.js';
import { cell, either, mapOrigins } from './shapes.js';

export interface Field<Param> {
  name: string;
  /** Other names that a query may call it. */
  aliases: readonly string[];
  /** A second name that the result has it under. */
  spelling?: string;
  shape: Shape<Param>;
  /** The column of a table or view that it is. */
  column?: Column;
  /** Where the statement makes it, as the parser counts. */
  location?: number;
}

/** What a table, a subquery or a whole statement gives. */
export interface Rows<Param> {
  fields: Field<Param>[];
  /** Tables whose unknown columns are in each row too. */
  open: Table[];
  conditions: Condition<Param>[];
}

export function rowsOf<Param>(fields: Field<Param>[] = []): Rows<Param> {
  return { fields, open: [], conditions: [] };
}

export function field<Param>(name: string, shape: Shape<Param>): Field<Param> {
  return { name, aliases: [], shape };
}

export function columnField<Param>(column: Column, alias?: symbol): Field<Param> {
  const { name, aliases, spelling, lineage } = column;
  const own: Origin = { column, carries: 'value', via: [], alias };
  const sources = lineage?.filter(({ carries }) => carries === 'value');
  const origins = sources ? [own, ...sources.map((origin) => ({ ...origin, alias }))] : [own];
  return {
    name,
    aliases,
    spelling,
    column,
    shape: { kind: 'cell', value: { origins, params: [], isColumn: true } },
  };
}

export function tableRows<Param>(table: Table, alias = Symbol()): Rows<Param> {
  const fields = table.columns.map((column) => columnField<Param>(column, alias));
  return { fields, open: table.isOpen ? [table] : [], conditions: [] };
}

/** Each use of a view or common table has rows of its own. */
export function withNewAliases<Param>(rows: Rows<Param>): Rows<Param> {
  const aliasFor = memoise<symbol, symbol>(() => Symbol());
  const renew = (origin: Origin): Origin => ({
    ...origin,
    alias: origin.alias && aliasFor(origin.alias),
  });
  return {
    fields: rows.fields.map((one) => ({ ...one, shape: mapOrigins(one.shape, renew) })),
    open: rows.open,
    conditions: mapOperands(rows.conditions, (one) => ({
      ...one,
      origins: one.origins.map(renew),
    })),
  };
}

export function mapOperands<From, To>(
  conditions: readonly Condition<From>[],
  change: (operand: Operand<From>) => Operand<To>,
): Condition<To>[] {
  return conditions.map((one) =>
    one.kind === 'any'
      ? { kind: 'any', alternatives: one.alternatives.map((all) => mapOperands(all, change)) }
      : { ...one, left: change(one.left), right: change(one.right) },
  );
}

export function concatRows<Param>(parts: readonly Rows<Param>[]): Rows<Param> {
  const [first] = parts;
  if (first && parts.length === 1 && first.open.length < 2) return first;
  return {
    fields: flatMap(parts, ({ fields }) => fields),
    open: [...new Set(flatMap(parts, ({ open }) => open))],
    conditions: flatMap(parts, ({ conditions }) => conditions),
  };
}

/** Those of `fields` whose names `rows` does not have. */
export function notNamedIn<Param>(rows: Rows<Param>, fields: Field<Param>[]): Field<Param>[] {
  const names = new Set(rows.fields.map(({ name }) => name));
  return fields.filter(({ name }) => !names.has(name));
}

/** Gives the first fields these names. */
export function renamed<Param>(rows: Rows<Param>, names: readonly string[]): Rows<Param> {
  if (names.length === 0) return rows;
  const first = names.map((name, index) => ({
    ...field(name, rows.fields[index]?.shape ?? cell<Param>()),
    location: rows.fields[index]?.location,
  }));
  return { ...rows, fields: [...first, ...rows.fields.slice(names.length)] };
}

export function rowsOfShape<Param>(shape: Shape<Param>, name: string): Rows<Param> {
  if (shape.kind !== 'row') return rowsOf([field(name, shape)]);
  const fields = [...shape.fields].map(([key, value]) => field(key, value));
  return { fields, open: shape.open, conditions: [] };
}

/** Of two fields with one name a driver keeps one, and which one varies, so both are kept here. */
export function rowShape<Param>({ fields, open }: Rows<Param>): Shape<Param> {
  const namesakes = new Map<string, Shape<Param>[]>();
  for (const { name, spelling = name, shape } of fields) {
    if (spelling !== name) append(namesakes, spelling, shape);
    append(namesakes, name, shape);
  }
  const byName = new Map<string, Shape<Param>>();
  for (const [name, shapes] of namesakes) byName.set(name, either([...new Set(shapes)]));
  return { kind: 'row', fields: byName, open };
}

/** Rows that come from either side, matched by position and named by the first. */
export function unionOf<Param>(left: Rows<Param>, right: Rows<Param>): Rows<Param> {
  const isAligned =
    left.open.length + right.open.length === 0 && left.fields.length === right.fields.length;
  const counterparts = (index: number): Shape<Param>[] =>
    (isAligned ? right.fields.slice(index, index + 1) : right.fields).map(({ shape }) => shape);
  const byName = groupBy(isAligned ? [] : right.fields, ({ name }) => name);
  const fields = left.fields.map((one, index) => {
    const namesake = byName.get(one.name)?.[0];
    return {
      ...one,
      shape: either([one.shape, ...(namesake ? [namesake.shape] : counterparts(index))]),
    };
  });
  const extra = isAligned ? [] : notNamedIn(left, right.fields);
  return {
    fields: [...fields, ...extra],
    open: [...new Set([...left.open, ...right.open])],
    conditions: anyOf([left.conditions, right.conditions]),
  };
}

export function anyOf<Param>(alternatives: Condition<Param>[][]): Condition<Param>[] {
  if (alternatives.length === 1) return alternatives.flat();
  const isVacuous = alternatives.every((alternative) => alternative.length === 0);
  return isVacuous ? [] : [{ kind: 'any', alternatives }];
}
