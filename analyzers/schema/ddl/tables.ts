import type { AlterTableCmd, ColumnDef, CreateStmt, IntoClause, Node, TypeName } from 'libpg-query';
import type { Catalogue } from '../catalogue.js';
import { builtInType } from '../column-types.js';
import { evaluate } from '../lineage/expressions.js';
import { flatten, mapOrigins } from '../lineage/shapes.js';
import { HOLE, type Column, type Query, type Table } from '../model.js';
import { withoutSchema } from '../names.js';
import { allOf, literalOf, nameOf, stringsOf } from '../sql/nodes.js';
import { FULL_TEXT } from '../sql/rewrite-ddl.js';
import { addConstraint, rowScope } from './constraints.js';
import { locateNode, storedName, type Replay } from './context.js';
import type { UserType } from './objects.js';
import { storeIndex } from './readers.js';
import { inherit, type ViewBody } from './view.js';
import { analyseView, dropDependants } from './views.js';

/** A table that exists keeps its columns: the same schema is often both dumped and migrated. */
export function createTable(replay: Replay, statement: CreateStmt): void {
  const { catalogue } = replay;
  const table = declareTable(replay, nameOf(statement.relation));
  const parents = [
    ...allOf('RangeVar', statement.inhRelations),
    ...allOf('TableLikeClause', statement.tableElts).map(({ relation }) => relation),
  ].map((relation) => catalogue.table(nameOf(relation)));
  for (const { name, type, values, defaultValue } of parents.flatMap(({ columns }) => columns)) {
    Object.assign(declareColumn(replay, table, name), { type, values, defaultValue });
  }
  const definitions = allOf('ColumnDef', statement.tableElts);
  const known = definitions.filter(({ colname }) => !colname?.includes(HOLE));
  addColumns(replay, table, known);
  table.isOpen = known.length < definitions.length || parents.some(({ isOpen }) => isOpen);
  for (const constraint of allOf('Constraint', statement.tableElts)) {
    addConstraint(replay, table, constraint);
  }
  if (statement.accessMethod === FULL_TEXT) table.isSearchIndex = true;
}

/** `CREATE TABLE … AS` and `SELECT … INTO`. */
export function createTableAs(replay: Replay, into: IntoClause, select: Node | undefined): void {
  const { catalogue, parsed, at } = replay;
  const analyse = (): ViewBody => analyseView(catalogue, parsed, select, stringsOf(into.colNames));
  const first = analyse();
  const { rows } = first;
  const table = declareTable(replay, nameOf(into.rel));
  table.isOpen = rows.open.length > 0;
  for (const { name, shape, location } of rows.fields) {
    const column = declareColumn(replay, table, name, location);
    inherit(
      column,
      mapOrigins(shape, (origin) => ({ ...origin, via: [...origin.via, table.name] })),
    );
    if (into.skipData) column.lineage = undefined;
  }
  if (into.skipData) return;
  if (into.accessMethod === FULL_TEXT) table.isSearchIndex = true;
  const copyOf = (body: ViewBody): Query<never> => {
    const writes = body.rows.fields.flatMap(({ name, shape }) => {
      const column = catalogue.column(table, name);
      return column ? [{ column, value: flatten(shape) }] : [];
    });
    const tables = [table, ...body.query.tables];
    return { ...body.query, operation: 'insert', table, tables, writes, row: undefined };
  };
  // A job runs against the final schema, of which code may define a part.
  const migrated = replay.script.role === 'migration' ? copyOf(first) : undefined;
  catalogue.objects.store({
    kind: table.isSearchIndex ? 'index' : 'copy',
    name: table.name,
    at,
    owner: table,
    queries: () => [table.isSearchIndex ? first.query : (migrated ?? copyOf(analyse()))],
  });
}

export function alterTable(replay: Replay, table: Table, command: AlterTableCmd): void {
  const { catalogue } = replay;
  const { subtype, name = '', def } = command;
  if (subtype === 'AT_AddColumn') {
    const definitions = allOf('ColumnDef', [def]);
    if (definitions.some(({ colname }) => colname?.includes(HOLE))) table.isOpen = true;
    else addColumns(replay, table, definitions);
  }
  if (subtype === 'AT_AddConstraint') {
    for (const constraint of allOf('Constraint', [def])) addConstraint(replay, table, constraint);
  }
  if (subtype === 'AT_DropConstraint') {
    catalogue.objects.constraints.get(table)?.get(name)?.();
    catalogue.objects.constraints.get(table)?.delete(name);
  }
  const column = name === '' ? undefined : ownColumn(table, name);
  if (!column) return;
  if (subtype === 'AT_ColumnDefault') setDefault(column, def);
  if (subtype === 'AT_AlterColumnType') {
    const isChecked = column.type === 'enum' && !catalogue.objects.isEnumType(column.values);
    const type = typeOf(catalogue, allOf('ColumnDef', [def])[0]?.typeName);
    if (!isChecked || type.values) Object.assign(column, type);
  }
  if (subtype === 'AT_DropColumn') {
    if (command.behavior === 'DROP_CASCADE') dropDependants(catalogue, table, column);
    dropColumn(column);
  }
}

export function renameColumn(replay: Replay, table: Table, from: string, to: string): void {
  const column = ownColumn(table, from);
  if (!column) {
    if (table.isOpen) declareColumn(replay, table, to);
    return;
  }
  const replaced = ownColumn(table, to);
  if (replaced && replaced !== column) dropColumn(replaced);
  nameColumn(replay, column, to);
}

/** DDL means a column by its database name; only the case may differ. */
function ownColumn({ columns }: Table, name: string): Column | undefined {
  return (
    columns.find((column) => column.name === name) ??
    columns.find((column) => column.name.toLowerCase() === name.toLowerCase())
  );
}

export function typeOf(catalogue: Catalogue, typeName: TypeName | undefined): UserType {
  const name = stringsOf(typeName?.names).at(-1) ?? '';
  return catalogue.objects.types.get(name) ?? { type: builtInType(name), values: undefined };
}

function declareTable(replay: Replay, foldedName: string): Table {
  const { catalogue, at } = replay;
  const name = foldedName.replace(/[^.]+$/, () => storedName(replay, withoutSchema(foldedName)));
  const table = catalogue.findExactTable(name) ?? catalogue.addTable(name);
  catalogue.objects.views.delete(table);
  table.kind = 'table';
  if (table.language === 'other') table.language = 'sql';
  table.definedAt ??= at;
  return table;
}

function declareColumn(replay: Replay, table: Table, name: string, location?: number): Column {
  const column = ownColumn(table, name) ?? replay.catalogue.addColumn(table, name);
  nameColumn(replay, column, name);
  column.definedAt ??= locateNode(replay, location);
  return column;
}

function nameColumn(replay: Replay, column: Column, name: string): void {
  column.name = storedName(replay, name);
  column.spelling = replay.parsed.spellings.get(name);
}

/** Constraints come second, as one may name a later column. */
function addColumns(replay: Replay, table: Table, definitions: ColumnDef[]): void {
  const declared = definitions.map(({ colname = '', typeName, location, constraints }) => {
    const column = declareColumn(replay, table, colname, location);
    if (typeName) Object.assign(column, typeOf(replay.catalogue, typeName));
    return { column, constraints: allOf('Constraint', constraints) };
  });
  for (const { column, constraints } of declared) {
    for (const constraint of constraints) {
      if (constraint.contype === 'CONSTR_DEFAULT') setDefault(column, constraint.raw_expr);
      else if (constraint.contype === 'CONSTR_GENERATED') {
        generate(replay, column, constraint.raw_expr);
      } else addConstraint(replay, table, constraint, column);
    }
  }
}

function generate(replay: Replay, column: Column, expression: Node | undefined): void {
  column.lineage = flatten(evaluate(rowScope(replay, column.table), expression)).origins;
  // Unlike an index's name, a column's is unique only in its table.
  storeIndex(replay, column.table, `${column.table.name}.${column.name}`, [expression], false);
}

function setDefault(column: Column, expression: Node | undefined): void {
  const literal = literalOf(expression) ?? undefined;
  column.defaultValue = literal === undefined ? undefined : String(literal);
}

function dropColumn(column: Column): void {
  const { table } = column;
  table.columns = table.columns.filter((other) => other !== column);
  table.uniqueKeys = table.uniqueKeys.filter((key) => !key.includes(column));
  column.isDropped = true;
}
