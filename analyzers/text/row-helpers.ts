import type { Frame } from '../flow/effects.js';
import type { Occurrence } from '../graph/call-graph.js';
import type { Handoff } from '../graph/handoffs.js';
import type { FunctionDef } from '../lower/ir.js';
import { nodesOf } from '../lower/walk.js';
import type { Column, Table } from '../schema/model.js';
import type { Value } from '../values/types.js';
import { childrenOf } from '../values/value.js';

/** A row may be an argument, a prop or a member of a list among the props. */
const MAX_NESTING = 2;

/** How many calls down a helper may pick the column. */
const MAX_CALLS = 2;

/** An edit keeps a function, and gives it a new body. */
const keysByBody = new WeakMap<FunctionDef['body'], Set<unknown>>();

/**
 * The fix goes where the column is picked. That is inside a shared helper when it is handed the
 * whole row and names the column itself, as a wrapper for any kind of row does not.
 */
export function atPickOf(column: Column | undefined, handoff: Handoff): Handoff {
  if (!column) return handoff;
  const { path, site } = handoff;
  const place = path.findLastIndex(({ effect }) => effect.site.id === site.id);
  const picker = path.findLastIndex(
    (step, index) =>
      index >= place && handsOverRow(step, column.table) && picks(path[index + 1]?.frame, column),
  );
  const inside = place >= 0 && picker >= 0 ? path[picker + 1] : undefined;
  return inside ? { path, site: inside.effect.site } : handoff;
}

function picks(frame: Frame | undefined, column: Column, depth = 0): boolean {
  if (!frame) return false;
  const keys = keysReadIn(frame.callee.def);
  if ([column.name, ...column.aliases].some((it) => keys.has(it))) return true;
  return (
    depth < MAX_CALLS &&
    frame.effects.some((it) => it.kind === 'call' && picks(it.frame, column, depth + 1))
  );
}

/** A destructured field is taken to give its variable its name. */
function keysReadIn(def: FunctionDef): Set<unknown> {
  const known = keysByBody.get(def.body);
  if (known) return known;
  const members = nodesOf(def).flatMap((it) => (it.kind === 'member' ? it.key : []));
  const keys = new Set([...members, ...def.slots]);
  keysByBody.set(def.body, keys);
  return keys;
}

function handsOverRow({ effect }: Occurrence, table: Table): boolean {
  if (effect.kind !== 'call') return false;
  const holdsRow = (value: Value, depth: number): boolean =>
    isRowOf(table, value) ||
    (depth < MAX_NESTING && childrenOf(value).some((it) => holdsRow(it, depth + 1)));
  return (effect.given ?? effect.frame).args.some((it) => holdsRow(it, 0));
}

function isRowOf({ columns, isOpen }: Table, { fields }: Value): boolean {
  if (!fields || isOpen) return false;
  return columns.every(
    ({ name, aliases, isDropped }) =>
      isDropped === true || [name, ...aliases].some((it) => fields.has(it)),
  );
}
