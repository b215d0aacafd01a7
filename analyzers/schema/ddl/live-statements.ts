import type { Catalogue } from '../catalogue.js';
import { type Lasting, lasting } from '../lineage/lasting.js';
import { invoke } from '../lineage/routines.js';
import { cell } from '../lineage/shapes.js';
import { newScope, queriesOf } from '../lineage/statement.js';
import type { Column, Query, Statement } from '../model.js';
import type { Routine, StoredStatement } from './objects.js';

const analysed = new WeakMap<Routine | StoredStatement, Lasting<never>>();

/** What reads or writes columns inside the database or beside it, after the last migration. */
export function liveStatements(catalogue: Catalogue): Statement[] {
  const { views, routines, stored } = catalogue.objects;
  const kept = (key: Routine | StoredStatement, analyse: () => Query<never>[]): Query<never>[] => {
    const known = analysed.get(key);
    const current = known?.isCurrent() ? known : lasting(catalogue, analyse);
    analysed.set(key, current);
    return current.queries;
  };
  const ofViews = [...views.values()].map((view): StoredStatement => ({
    kind: 'view',
    name: view.table.name,
    at: view.definition.at,
    owner: view.table,
    queries: () => [view.query()],
  }));
  const ofRoutines = [...routines.values()]
    .flatMap((overloads) => [...overloads.values()])
    .map((routine): StoredStatement => ({
      kind: 'function',
      name: routine.name,
      at: routine.at,
      queries: () => kept(routine, () => queriesOfRoutine(catalogue, routine)),
    }));
  // A publication may take in every table, even one that is yet to be named.
  const others = [...stored.values()].map((one) =>
    one.kind === 'export' ? one : { ...one, queries: () => kept(one, one.queries) },
  );
  return [...ofViews, ...ofRoutines, ...others]
    .filter(({ owner }) => !owner || catalogue.isLive(owner))
    .flatMap(({ queries, kind, name, at }) =>
      queries().map((query) => ({ query: withoutDropped(catalogue, query), kind, name, at })),
    )
    .filter(({ query, kind }) => {
      const touches = query.reads.length + (kind === 'copy' ? 0 : query.writes.length);
      return touches > 0 || kind === 'view' || query.gap !== undefined;
    });
}

function queriesOfRoutine(catalogue: Catalogue, routine: Routine): Query<never>[] {
  const scope = newScope<never>(catalogue);
  const row = cell<never>();
  // Which row a trigger's function is given is only known at the trigger.
  const variables = routine.returnType === 'trigger' ? ['new', 'old'] : [];
  const rows = invoke(
    scope,
    { ...routine, locals: () => [...routine.locals(), ...variables] },
    () => row,
  );
  return queriesOf({ usage: scope.usage, rows });
}

function withoutDropped(catalogue: Catalogue, query: Query<never>): Query<never> {
  const isLive = ({ column }: { column: Column }): boolean =>
    !column.isDropped && catalogue.isLive(column.table);
  return { ...query, reads: query.reads.filter(isLive), writes: query.writes.filter(isLive) };
}
