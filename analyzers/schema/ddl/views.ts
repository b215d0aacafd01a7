import type { Node } from 'libpg-query';
import type { Location } from '../../location.js';
import type { Catalogue } from '../catalogue.js';
import { parseText } from '../lineage/analyse.js';
import { guessRows } from '../lineage/guess.js';
import { renamed, rowShape, rowsOf, rowsOfShape } from '../lineage/rows.js';
import type { Binding } from '../lineage/scope.js';
import { cell, flatten } from '../lineage/shapes.js';
import { newScope, rowsOfNode } from '../lineage/statement.js';
import type { Column, Query, Table } from '../model.js';
import type { Parsed } from '../sql/parse.js';
import { locateNode, type Replay } from './context.js';
import { View, type ViewBody, type ViewDefinition } from './view.js';

export function createView(
  replay: Replay,
  name: string,
  query: Node | undefined,
  {
    columnNames = [],
    isLateBound = replay.catalogue.dialect === 'sqlite',
  }: { columnNames?: string[]; isLateBound?: boolean },
): void {
  const { catalogue, parsed, at } = replay;
  // In Postgres and MySQL, names and `*` are fixed when the view is made.
  const bindings = isLateBound ? undefined : new Map<string, Binding>();
  const table = addView(catalogue, name, {
    at,
    analyse: () => analyseView(catalogue, parsed, query, columnNames, bindings),
    locate: (location) => locateNode(replay, location),
  });
  table.language = 'sql';
}

/** A view that code declares. One that a migration made is what the database really has. */
export function defineQueryView(
  catalogue: Catalogue,
  name: string,
  query: string | Query<unknown>,
  at: Location,
): Table {
  const known = catalogue.findExactTable(name);
  if (known?.language === 'sql' && catalogue.objects.views.has(known)) return known;
  const analyse = (): ViewBody => {
    if (typeof query !== 'string') return bodyOfQuery(query);
    const [parsed] = parseText(query, catalogue.dialect);
    return analyseView(catalogue, parsed, parsed?.nodes[0], []);
  };
  return addView(catalogue, name, { at, analyse, locate: () => at });
}

export function analyseView(
  catalogue: Catalogue,
  parsed: Parsed | undefined,
  node: Node | undefined,
  columnNames: string[],
  bindings?: Map<string, Binding>,
): ViewBody {
  const scope = { ...newScope<never>(catalogue, parsed), bindings };
  const { usage } = scope;
  const rows = renamed(parsed?.error ? guessRows(scope) : rowsOfNode(scope, node), columnNames);
  const query = usage.toQuery(rowShape(rows), rows.conditions);
  return {
    rows,
    query,
    views: [...usage.views],
    filtered: usage.filtered,
    followsSchema: usage.followsSchema || !bindings,
  };
}

/** Drops the views that select from a table, or only those that use one of its columns. */
export function dropDependants(catalogue: Catalogue, table: Table, column?: Column): void {
  const { dependants, views } = catalogue.objects;
  for (const dependant of dependants.get(table) ?? []) {
    const body = views.get(dependant)?.current();
    if (!body || ![...body.query.tables, ...body.views].includes(table)) continue;
    if (column && !body.query.reads.some((read) => read.column === column)) continue;
    dropRelation(catalogue, dependant);
    dropDependants(catalogue, dependant);
  }
}

export function dropRelation(catalogue: Catalogue, table: Table): void {
  catalogue.dropTable(table);
  catalogue.objects.views.delete(table);
}

function addView(catalogue: Catalogue, name: string, definition: ViewDefinition): Table {
  const { views, dependants } = catalogue.objects;
  const table = catalogue.findExactTable(name) ?? catalogue.addTable(name);
  table.kind = 'view';
  table.definedAt = definition.at;
  const view = new View(catalogue, table, definition);
  views.set(table, view);
  catalogue.revision++;
  const body = view.current();
  for (const source of [...body.query.tables, ...body.views]) {
    dependants.set(source, (dependants.get(source) ?? new Set<Table>()).add(table));
  }
  return table;
}

/** A view has no placeholders, so only the columns of the query's result are kept. */
function bodyOfQuery(query: Query<unknown>): ViewBody {
  const { fields, open } = query.row ? rowsOfShape(query.row, '') : rowsOf();
  const kept = fields.map((one) => ({
    ...one,
    shape: cell<never>({ origins: flatten(one.shape).origins }),
  }));
  const rows = { fields: kept, open, conditions: [] };
  const filtered = query.reads.filter(({ filterOnly }) => filterOnly).map(({ column }) => column);
  return {
    rows,
    query: { ...query, row: rowShape(rows), conditions: [], writes: [], opaqueWrites: [] },
    views: [],
    filtered: new Set(filtered),
    followsSchema: false,
  };
}
