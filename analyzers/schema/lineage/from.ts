import type { Alias, JoinExpr, Node, RangeFunction, RangeVar } from 'libpg-query';
import { flatMap } from '../../collections.js';
import { type Condition, HOLE, type Table } from '../model.js';
import { findNamed } from '../names.js';
import { allOf, childrenOf, itemsOf, nameOf, stringsOf } from '../sql/nodes.js';
import { compare, conditionsOf } from './conditions.js';
import { evaluate, evaluateAll } from './expressions.js';
import { rowsOfRoutineCall } from './functions.js';
import {
  concatRows,
  field,
  type Field,
  renamed,
  type Rows,
  rowsOf,
  rowsOfShape,
  tableRows,
  withNewAliases,
} from './rows.js';
import { fieldOf, type From, fromSources, type Scope, type Source, within } from './scope.js';
import { cell, combine, either } from './shapes.js';
import { rowsOfAnyMatch } from './unknown-tables.js';

/** Each item sees those before it, as a lateral one may. */
export function resolveFrom<Param>(
  scope: Scope<Param>,
  items: readonly Node[] = [],
  start: From<Param> = fromSources([]),
): From<Param> {
  return items.reduce((before, item) => beside(before, resolveItem(scope, item, before)), start);
}

export function resolveTable<Param>(scope: Scope<Param>, relation: RangeVar): Source<Param> {
  const name = nameOf(relation);
  const called = relation.relname ?? '';
  const common = scope.commonTables.get(name);
  if (common) return aliased({ name: called, rows: withNewAliases(common) }, relation.alias);
  if (name.includes(HOLE)) {
    return aliased({ name: called, rows: unknownTableRows(scope, name) }, relation.alias);
  }
  const bound = scope.bindings?.get(name);
  const table = bound?.table ?? scope.catalogue.table(name);
  const alias = Symbol();
  const whole = rowsOfTable(scope, table, alias);
  const names = bound?.columnNames;
  if (scope.bindings && !bound) {
    const columnNames = new Map(whole.fields.map((one) => [one.column, one.name]));
    scope.bindings.set(name, { table, columnNames: table.isOpen ? undefined : columnNames });
  }
  const fields = names
    ? flatMap(whole.fields, (one) => {
        const name = names.get(one.column);
        return name === undefined ? [] : { ...one, name };
      })
    : whole.fields;
  return aliased({ name: called, rows: { ...whole, fields }, whole, table, alias }, relation.alias);
}

export function rowsOfTable<Param>(
  { catalogue, usage }: Scope<Param>,
  table: Table,
  alias?: symbol,
): Rows<Param> {
  const view = catalogue.objects.views.get(table)?.asSource();
  if (!view) {
    usage.tables.add(table);
    usage.followsSchema ||= table.isOpen;
    return tableRows(table, alias);
  }
  usage.views.add(table);
  usage.followsSchema ||= view.followsSchema;
  usage.include(view.filters);
  return withNewAliases(view.rows);
}

function unknownTableRows<Param>(scope: Scope<Param>, name: string): Rows<Param> {
  const knownEnd = name.slice(name.lastIndexOf('.') + 1);
  // Only the schema is unknown.
  if (!knownEnd.includes(HOLE)) return rowsOfTable(scope, scope.catalogue.table(knownEnd));
  scope.usage.gap ??= 'the name of a table is not known';
  return rowsOfAnyMatch(scope.catalogue, name);
}

function resolveItem<Param>(scope: Scope<Param>, item: Node, before: From<Param>): From<Param> {
  const lateral = within(scope, before);
  if ('RangeVar' in item) return fromSources([resolveTable(scope, item.RangeVar)]);
  if ('JoinExpr' in item) return resolveJoin(scope, item.JoinExpr, before);
  if ('RangeTableSample' in item) {
    return resolveFrom(scope, itemsOf(item.RangeTableSample.relation));
  }
  if ('RangeFunction' in item) return fromSources([functionSource(lateral, item.RangeFunction)]);
  if ('RangeSubselect' in item) {
    const { subquery, alias, lateral: isLateral } = item.RangeSubselect;
    const rows = scope.walk.rowsOfStatement(isLateral ? lateral : scope, subquery);
    return fromSources([aliased({ name: '', rows }, alias)]);
  }
  if (!('JsonTable' in item)) {
    scope.usage.gap ??= 'a kind of FROM item is not understood';
    evaluateAll(lateral, childrenOf(item));
    return fromSources([]);
  }
  const { context_item: document, columns, alias } = item.JsonTable;
  const value = cell(combine(evaluateAll(lateral, childrenOf(document))));
  const rows = rowsOf(jsonColumnNames(columns).map((name) => field(name, value)));
  return fromSources([aliased({ name: '', rows }, alias)]);
}

function jsonColumnNames(columns: Node[] | undefined): string[] {
  return flatMap(
    allOf('JsonTableColumn', columns),
    (one) => one.name ?? jsonColumnNames(one.columns),
  );
}

function functionSource<Param>(scope: Scope<Param>, range: RangeFunction): Source<Param> {
  const calls = flatMap(range.functions ?? [], (entry) => itemsOf(entry).slice(0, 1));
  const functionName = stringsOf(allOf('FuncCall', calls)[0]?.funcname).at(-1) ?? '';
  const name = range.alias?.aliasname ?? functionName;
  const declared = flatMap(allOf('ColumnDef', range.coldeflist), ({ colname }) => colname ?? []);
  const names = [...stringsOf(range.alias?.colnames), ...declared];
  const parts = calls.map((call): Rows<Param> => {
    const rows = 'FuncCall' in call ? rowsOfRoutineCall(scope, call.FuncCall) : undefined;
    if (rows) {
      const fields = rows.fields.map((one) => ({
        ...one,
        aliases: rows.fields.length > 1 ? [] : [name],
      }));
      return renamed({ ...rows, fields }, names);
    }
    const value = evaluate(scope, call);
    if (value.kind === 'row' && names.length === 0) return rowsOfShape(value, name);
    // Any column of a built-in function's rows may hold any part of its arguments.
    const columns = names.length > 0 ? names : builtInColumns(functionName, name);
    const filled = range.ordinality && names.length > 1 ? columns.slice(0, -1) : columns;
    return rowsOf(
      columns.map((column) => field(column, filled.includes(column) ? value : cell<Param>())),
    );
  });
  return { name, rows: concatRows(parts) };
}

function builtInColumns(functionName: string, alias: string): string[] {
  if (/^jsonb?_(?:each|tree)/.test(functionName)) return ['key', 'value'];
  return /^jsonb?_array_elements/.test(functionName) ? ['value', alias] : [alias];
}

function resolveJoin<Param>(scope: Scope<Param>, join: JoinExpr, before: From<Param>): From<Param> {
  if (!join.larg || !join.rarg) return fromSources([]);
  const left = resolveItem(scope, join.larg, before);
  const right = resolveItem(scope, join.rarg, beside(before, left));
  const both = beside(left, right);
  const sharedNames = join.isNatural
    ? left.rows.fields
        .map(({ name }) => name)
        .filter((name) => right.rows.fields.some((one) => one.name === name))
    : stringsOf(join.usingClause);
  const keepsLeft = join.jointype === 'JOIN_LEFT' || join.jointype === 'JOIN_FULL';
  const keepsRight = join.jointype === 'JOIN_RIGHT' || join.jointype === 'JOIN_FULL';
  scope.usage.hasUnseenJoins ||= keepsLeft || keepsRight;
  const tests: Condition<Param>[] = conditionsOf(within(scope, both), join.quals);
  const shared = sharedNames.map((name): Field<Param> => {
    const [first = cell<Param>(), second = cell<Param>()] = [left, right].map(({ rows, sources }) =>
      fieldOf(scope, rows, name, sources),
    );
    scope.usage.read(either([first, second]), join.isNatural ?? false, true);
    tests.push(...compare(first, '=', second));
    // Where rows match, the two sides hold the same value.
    return field(name, either([first, second]));
  });
  const rows: Rows<Param> = {
    fields: [...shared, ...both.rows.fields.filter(({ name }) => !findNamed(shared, name))],
    open: both.rows.open,
    conditions: [
      ...(keepsRight ? [] : left.rows.conditions),
      ...(keepsLeft ? [] : right.rows.conditions),
      ...(keepsLeft || keepsRight ? [] : tests),
    ],
  };
  if (join.alias) return fromSources([aliased({ name: '', rows }, join.alias)]);
  return { sources: both.sources, rows };
}

function beside<Param>(left: From<Param>, right: From<Param>): From<Param> {
  return {
    sources: [...left.sources, ...right.sources],
    rows: concatRows([left.rows, right.rows]),
  };
}

/** A hole after a table's name parses as its alias, but is more likely a clause. */
function aliased<Param>(source: Source<Param>, alias: Alias | undefined): Source<Param> {
  if (!alias?.aliasname || alias.aliasname === HOLE) return source;
  return {
    ...source,
    name: alias.aliasname,
    rows: renamed(source.rows, stringsOf(alias.colnames)),
  };
}
