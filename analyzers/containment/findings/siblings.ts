import { distinct, groupBy } from '../../collections.js';
import type { CallGraph, Occurrence } from '../../graph/call-graph.js';
import { stepAt } from '../../graph/traces.js';
import type { Step } from '../../location.js';
import type { Expression } from '../../lower/ir.js';
import { type Node, nodesOf } from '../../lower/walk.js';
import { memoise } from '../../memoise.js';
import { quoted } from '../../prose.js';
import type { Column, Table } from '../../schema/model.js';
import { isKey, matchesIn } from '../../values/queries.js';
import { compareSites, encloses, type Site, siteOf } from '../../values/site.js';
import type { Containment } from '../containment.js';
import type { Fault } from '../faults.js';
import { choicesIn } from '../proposals.js';
import { homeOf } from './groups.js';

/** Finds code elsewhere that ties a row of the same table to its owner. */
export function siblingFinder(
  graph: CallGraph,
  { ownership, assessments }: Containment,
): (fault: Fault) => Step[] {
  const queriesOn = groupBy(graph.all('query'), ({ effect }) => effect.query.table);
  const ties = assessments.flatMap((it) => it.accepted).filter((it) => it.kind === 'ownership');

  const checksOn = memoise((table: Table): Site[] => {
    const owners = table.columns.filter((column) => ownership.isOwnerColumn(column));
    const queries = queriesOn.get(table) ?? [];
    const inHandlers = ties.filter((it) => it.table === table).map(({ site }) => site);
    const compared = queries.flatMap((query) => comparisonsAfter(graph, query, owners));
    const scoped = queries.filter((it) => isScopedLookup(it, owners)).map((it) => it.effect.site);
    return [inHandlers, compared, scoped].flatMap((sites) => sites.sort(compareSites));
  });

  return (fault) => {
    const { table, handler, visit } = fault;
    if (!table) return [];
    const own = [handler.site, homeOf(fault).site, visit?.effect.site ?? handler.site];
    const sibling = checksOn(table).find((site) => !own.some((it) => encloses(it, site)));
    const note = `this code checks who owns the row of ${quoted(table.name)}`;
    return sibling ? [stepAt(sibling, note)] : [];
  };
}

function isScopedLookup({ effect }: Occurrence<'query'>, owners: Column[]): boolean {
  const matches = matchesIn(effect.query.conditions);
  const byOwner = matches.filter(({ column }) => owners.includes(column));
  return (
    byOwner.some(({ value }) => choicesIn(value.params).length === 0) &&
    matches.some(({ column }) => !owners.includes(column) && isKey(column))
  );
}

/** Checks are only followed where a model drives, so an ordinary route's are read off the code. */
function comparisonsAfter(
  graph: CallGraph,
  { frame, effect }: Occurrence<'query'>,
  owners: Column[],
): Site[] {
  if (effect.query.operation !== 'select') return [];
  const names = owners.flatMap(({ name, aliases }) => [name, ...aliases]);
  const isOwner = (side: Expression): boolean =>
    side.kind === 'member' && typeof side.key === 'string' && names.includes(side.key);
  const comparesOwner = (node: Node): boolean =>
    node.kind === 'binary' && node.operator === '!==' && [node.left, node.right].some(isOwner);

  const frames = [frame, ...graph.callersOf(frame).map((caller) => caller.frame)];
  const functions = frames.filter(({ isDriven }) => !isDriven).map(({ callee }) => callee);
  return distinct(functions, ({ def }) => def).flatMap(({ def, site }) =>
    nodesOf(def)
      .filter(comparesOwner)
      .map((node) => siteOf(site.file, node)),
  );
}
