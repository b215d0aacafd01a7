import type { Relation, Table } from '../../../schema/model.js';
import { entriesOf, fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost } from '../../data-layer.js';
import { isObject } from '../shared/calls.js';
import type { Source } from '../shared/finder.js';
import { COMPARISONS, ObjectFilter } from '../shared/object-filter.js';
import type { Printer } from '../shared/printer.js';
import { allOf, not } from '../shared/syntax.js';

const QUANTIFIERS = ['some', 'is', 'every', 'none', 'isNot'];

export function printWhere(printer: Printer, source: Source, where: Value): string {
  return new ObjectFilter(printer, { operators: COMPARISONS, special }).print(source, where);
}

export function modelNamed(name: string, host: DataHost): Table {
  return host.catalogue.table(name.charAt(0).toUpperCase() + name.slice(1));
}

/** With no schema in sight, the related model is taken to be named like the field. */
export function relationOf(table: Table, field: string, host: DataHost): Relation | undefined {
  const known = host.catalogue.relation(table, field);
  if (known || !table.isOpen) return known;
  const singular = field.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  return { table: modelNamed(singular, host), isList: singular !== field };
}

function special(
  filter: ObjectFilter,
  source: Source,
  key: string,
  value: Value,
): string | undefined {
  const { host } = filter.printer;
  if (!host.catalogue.relation(source.table, key)) {
    if (!isObject(value) || entriesOf(value).length === 0) return undefined;
    if (filter.isComparison(value)) return undefined;
    if (isCompoundKey(source.table, key, host)) return filter.print(source, value);
  }
  const related = relationOf(source.table, key, host)?.table;
  if (!related) return undefined;
  const given = QUANTIFIERS.filter((name) => value.fields?.has(name));
  if (given.length === 0) return filter.printRelated(source, related, key, value);
  return allOf(
    given.map((name) => {
      const condition = filter.printRelated(source, related, key, fieldOf(value, name));
      return name === 'some' || name === 'is' ? condition : not(condition);
    }),
  );
}

/** `@@unique([a, b])` is filtered by `a_b: { a, b }`, or under a name of its own. */
function isCompoundKey(table: Table, key: string, host: DataHost): boolean {
  return table.isOpen ? key.includes('_') : !host.catalogue.findColumn(table, key);
}
