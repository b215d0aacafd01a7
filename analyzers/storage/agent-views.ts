import { distinct } from '../collections.js';
import { Containment } from '../containment/containment.js';
import type { Visit } from '../containment/handlers.js';
import type { Location } from '../location.js';
import { Databases } from '../schema/databases.js';
import { type Column, returnsText, type Table } from '../schema/model.js';
import { isFilteredToTrusted } from '../values/selections.js';

const SUFFIX = '_agent_safe';

/** A tool reads a labelled column although its table has a view without it. */
export interface Detour {
  readonly visit: Visit;
  readonly column: Column;
  readonly view: Table;
}

/** A view for agents that gives them a labelled column. */
export interface Leak {
  readonly at: Location;
  readonly column: Column;
  readonly view: string;
}

function isAgentView(name: string): boolean {
  return name.toLowerCase().endsWith(SUFFIX);
}

export function detoursAroundViews({ assessments }: Containment, databases: Databases): Detour[] {
  const views = agentViewsByTable(databases);
  const visits = assessments
    .filter(({ handler }) => handler.kind === 'tool')
    .flatMap(({ handler }) => handler.visits);
  const detours = visits.flatMap((visit) => {
    const { effect } = visit;
    if (effect.kind !== 'query' || !effect.query.row) return [];
    return effect.query.reads.filter(returnsText).flatMap(({ column, via }) => {
      const view = views.get(column.table);
      return view && databases.isLabelled(column) && !via.some(isAgentView)
        ? { visit, column, view }
        : [];
    });
  });
  return distinct(detours, ({ visit }) => visit.effect.site.id);
}

/** A view serves the table that it is named after, or else those that it is made from. */
function agentViewsByTable({ all }: Databases): Map<Table, Table> {
  const views = new Map<Table, Table>();
  for (const view of all.flatMap((it) => it.tables())) {
    if (!isAgentView(view.name)) continue;
    const tableName = view.name.slice(0, -SUFFIX.length);
    const namesakes = all
      .filter((it) => it.isLive(view))
      .flatMap((it) => it.findTable(tableName) ?? []);
    const bases = view.columns.flatMap(({ lineage = [] }) =>
      lineage.map(({ column }) => column.table),
    );
    for (const table of namesakes.length > 0 ? namesakes : bases) views.set(table, view);
  }
  return views;
}

export function leakingViews(databases: Databases): Leak[] {
  return databases.statements.flatMap(({ kind, name = '', query, at }) => {
    const read = query.reads.find((it) => returnsText(it) && databases.isLabelled(it.column));
    const isFiltered = read && isFilteredToTrusted(query, read.column);
    return kind === 'view' && isAgentView(name) && read && !isFiltered
      ? { at, column: read.column, view: name }
      : [];
  });
}
