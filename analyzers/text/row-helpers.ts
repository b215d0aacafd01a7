import type { Occurrence } from '../graph/call-graph.js';
import type { Table } from '../schema/model.js';
import type { Value } from '../values/types.js';
import { childrenOf } from '../values/value.js';
import type { Flow } from './flows.js';

/** A row may be an argument, a prop or a member of a list among the props. */
const MAX_NESTING = 2;

/** A helper that is handed a whole row picks the column itself, so the fix goes in the helper. */
export function inRowsHelper(flow: Flow): Flow {
  const { path, site } = flow.handoff;
  const table = flow.label.source.column?.table;
  if (!table) return flow;
  const place = path.findLastIndex(({ effect }) => effect.site.id === site.id);
  const last = path.findLastIndex((step) => handsOverRow(step, table));
  const inside = place >= 0 && last >= place ? path[last + 1] : undefined;
  return inside ? { ...flow, handoff: { path, site: inside.effect.site } } : flow;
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
