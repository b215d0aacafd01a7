import type { Column, ColumnDefinition, Table, TableDefinition } from './model.js';
import type { Tables } from './tables.js';

/** Adds what an ORM says of a table to what is known. Nothing that a migration said is lost. */
export function defineTable(tables: Tables, definition: TableDefinition): Table {
  const table = tableFor(tables, definition);
  if (definition.alias !== undefined) tables.addAlias(table, definition.alias);
  if (definition.kind) table.kind = definition.kind;
  // The ORM's declaration is the one that people edit; migrations are made from it.
  if (definition.language !== 'other' || !table.definedAt) {
    table.language = definition.language;
    table.definedAt = definition.at ?? table.definedAt;
  }
  table.isOpen &&= definition.isOpen ?? false;
  for (const column of definition.columns) defineColumn(tables, table, column);
  for (const names of definition.uniqueKeys ?? []) addUniqueKey(tables, table, names);
  tables.revision++;
  return table;
}

export function addUniqueKey(tables: Tables, table: Table, names: string[]): Column[] | undefined {
  const key = names.flatMap((name) => tables.column(table, name) ?? []);
  if (key.length === 0 || key.length < names.length) return undefined;
  const known = table.uniqueKeys.find(
    (other) => other.length === key.length && other.every((column) => key.includes(column)),
  );
  if (!known) table.uniqueKeys.push(key);
  return known ?? key;
}

function tableFor(tables: Tables, { name, alias }: TableDefinition): Table {
  const exact = tables.findExactTable(name);
  if (exact) return exact;
  const similar = tables.findTable(name) ?? tables.findTable(alias ?? name);
  if (similar && !similar.definedAt) {
    // So far it has only been mentioned, perhaps by its ORM name.
    const mentionedAs = similar.name;
    tables.renameTable(similar, name);
    tables.addAlias(similar, mentionedAs);
    return similar;
  }
  const isSameTable = similar?.language === 'sql' && similar.name === name.toLowerCase();
  return isSameTable ? similar : tables.addTable(name);
}

function defineColumn(tables: Tables, table: Table, definition: ColumnDefinition): void {
  const { name, alias = name, type = 'unknown' } = definition;
  const column = tables.findColumn(table, name) ?? tables.addColumn(table, name);
  if (!column.definedAt) column.name = name;
  for (const other of [alias, name]) {
    if (other !== column.name && !column.aliases.includes(other)) column.aliases.push(other);
  }
  if (column.type === 'unknown' || type === 'enum') column.type = type;
  if (definition.values) column.values = definition.values;
  if (definition.references !== undefined) {
    column.references ??= tables.table(definition.references);
  }
  column.defaultValue ??= definition.defaultValue;
  column.isTagged ||= definition.isTagged ?? false;
  if (table.language !== 'sql') column.definedAt = definition.at ?? column.definedAt;
  column.definedAt ??= definition.at;
}
