import { distinct, groupBy } from '../collections.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { stepAt } from '../graph/traces.js';
import type { Step } from '../location.js';
import type { Expression } from '../lower/ir.js';
import { nodesOf } from '../lower/walk.js';
import { memoise } from '../memoise.js';
import type { Column, Table } from '../schema/model.js';
import { compareSites, encloses, type Site, siteOf } from '../values/site.js';
import { Containment } from './containment.js';
import type { Fault } from './faults.js';
import { isKey, type Match, matchesIn } from './ownership-model.js';
import { choicesIn } from './proposals.js';

/** Finds code elsewhere that ties a row of the same table to its owner. */
export function siblingFinder(
  graph: CallGraph,
  { ownership, assessments }: Containment,
): (fault: Fault) => Step[] {
  const queriesOn = groupBy(graph.all('query'), ({ effect }) => effect.query.table);
  const accepted = assessments
    .flatMap((it) => it.accepted)
    .filter(({ kind }) => kind === 'ownership');
  const checksOn = memoise((table: Table): Site[] => {
    const owners = table.columns.filter((column) => ownership.isOwnerColumn(column));
    const queries = queriesOn.get(table) ?? [];
    return [
      ...accepted
        .filter((it) => it.table === table)
        .map(({ proof }) => ('effect' in proof ? proof.effect.site : proof.site)),
      ...queries.flatMap((query) => comparisonsAfter(graph, query, owners)).sort(compareSites),
      ...queries
        .filter((query) => isScopedLookup(query, owners))
        .map(({ effect }) => effect.site)
        .sort(compareSites),
    ];
  });
  return ({ table, handler, visit }) => {
    const own = [handler.site, ...(visit ? [visit.handler.site, visit.effect.site] : [])];
    const sibling = table && checksOn(table).find((site) => !own.some((it) => encloses(it, site)));
    return sibling
      ? [stepAt(sibling, `this code checks who owns the row of \`${table.name}\``)]
      : [];
  };
}

function isScopedLookup({ effect }: Occurrence<'query'>, owners: Column[]): boolean {
  const matches = matchesIn(effect.query.conditions);
  const isOwner = ({ column, value }: Match): boolean =>
    owners.includes(column) && choicesIn(value.params).length === 0;
  return (
    matches.some(isOwner) && matches.some(({ column }) => !owners.includes(column) && isKey(column))
  );
}

/** Checks are only followed where a model drives, so those of ordinary routes are read off the code. */
function comparisonsAfter(
  graph: CallGraph,
  { frame, effect }: Occurrence<'query'>,
  owners: Column[],
): Site[] {
  if (effect.query.operation !== 'select') return [];
  const names = owners.flatMap(({ name, aliases }) => [name, ...aliases]);
  const isOwner = (side: Expression): boolean =>
    side.kind === 'member' && typeof side.key === 'string' && names.includes(side.key);
  const frames = [frame, ...graph.callersOf(frame).map((caller) => caller.frame)].filter(
    ({ isDriven }) => !isDriven,
  );
  return distinct(frames, ({ callee }) => callee.def).flatMap(({ callee: { def, site } }) =>
    nodesOf(def)
      .filter(
        (node) =>
          node.kind === 'binary' &&
          node.operator === '!==' &&
          [node.left, node.right].some(isOwner),
      )
      .map((node) => siteOf(site.file, node)),
  );
}
