import type { Column, Table } from '../../../schema/model.js';
import { fieldNameOf } from '../shared/finder.js';

const declared = new WeakMap<Table, Map<string, Column>>();

/** Drizzle lists the columns that it declares, and so never reads one that only a migration adds. */
export function fieldsOf(table: Table): ReadonlyMap<string, Column> {
  return (
    declared.get(table) ?? new Map(table.columns.map((column) => [fieldNameOf(column), column]))
  );
}

export function rememberFields(table: Table, fields: Map<string, Column>): void {
  declared.set(table, new Map([...(declared.get(table) ?? []), ...fields]));
}
