import { distinct } from '../collections.js';
import { Containment } from '../containment/containment.js';
import type { Visit } from '../containment/handlers.js';
import { isFilteredToTrusted } from '../flow/libraries/selections.js';
import type { Location } from '../location.js';
import { Databases } from '../schema/databases.js';
import type { Column, Read, Table } from '../schema/model.js';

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

export function isAgentView(name: string): boolean {
  return name.toLowerCase().endsWith(SUFFIX);
}

export function detoursAroundViews({ assessments }: Containment, databases: Databases): Detour[] {
  const views = new Map<Table, Table>();
  for (const view of databases.all
    .flatMap((it) => it.tables())
    .filter(({ name }) => isAgentView(name))) {
    const namesake = databases.all.flatMap((it) =>
      it.isLive(view) ? (it.findTable(view.name.slice(0, -SUFFIX.length)) ?? []) : [],
    );
    const bases = view.columns.flatMap(({ lineage = [] }) =>
      lineage.map(({ column }) => column.table),
    );
    for (const table of namesake.length > 0 ? namesake : bases) views.set(table, view);
  }
  const visits = assessments
    .filter(({ handler }) => handler.kind === 'tool')
    .flatMap(({ handler }) => handler.visits);
  const detours = visits.flatMap((visit) =>
    visit.effect.kind !== 'query' || !visit.effect.query.row
      ? []
      : visit.effect.query.reads.flatMap((read) => {
          const { column, via } = read;
          const view = views.get(column.table);
          return view && returnsText(read) && databases.isLabelled(column) && !via.some(isAgentView)
            ? { visit, column, view }
            : [];
        }),
  );
  return distinct(detours, ({ visit }) => visit.effect.site.id);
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

function returnsText({ filterOnly, certainty }: Read): boolean {
  return !filterOnly && certainty === 'certain';
}
