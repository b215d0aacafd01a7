import { CallGraph } from '../graph/call-graph.js';
import { canHoldText } from '../schema/column-types.js';
import type { Column } from '../schema/model.js';
import { byPlace, type Flow, type FlowGroup, flowsTo, isDeclared } from '../text/flows.js';
import { isOtherAuthor, TextState } from '../values/labels.js';
import type { TextLabel } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { namesLogTable } from '../vocabulary/actions.js';
import { namesPointer } from '../vocabulary/identity.js';
import { namesJobTable, namesLocator } from '../vocabulary/text.js';
import type { Store } from './stores.js';

/** Untrusted text that shares a column with somebody else's. */
export interface Mixture extends Flow {
  readonly column: Column;
}

export function mixtures(graph: CallGraph, stores: readonly Store[]): FlowGroup<Mixture>[] {
  return byPlace(
    stores.flatMap((store) => {
      const { column } = store.write;
      return flowsTo(graph, store.occurrence, mixedIn(store))
        .filter(({ label }) => speaksForAuthor(column, label))
        .map((flow) => ({ ...flow, column }));
    }),
  );
}

/** Nobody poses as another in a file's path, or in the details that a program logs for itself. */
function speaksForAuthor({ name, type, table }: Column, label: TextLabel): boolean {
  if (namesLocator(name)) return false;
  const isLog = namesLogTable(table.name) || namesJobTable(table.name);
  return isDeclared(label) || type !== 'json' || !isLog;
}

function mixedIn({ write: { value }, texts, copied }: Store): TextLabel[] {
  const inCode = texts.filter(({ state }) => state & TextState.mixed);
  if (!value.isJoined) return inCode;
  const given = labelsInAll(value.params);
  const isBesideOther = (label: TextLabel): boolean =>
    given.some((other) => isOtherAuthor(other, label)) ||
    value.origins.some(
      ({ column, carries }) =>
        carries === 'value' &&
        canHoldText(column.type) &&
        column !== label.source.column &&
        !namesPointer(column.name),
    );
  return [...inCode, ...copied.filter(isBesideOther)];
}
