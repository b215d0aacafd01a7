import { canHoldText } from '../flow/program/columns.js';
import { isOtherAuthor } from '../flow/operations/text.js';
import { CallGraph } from '../graph/call-graph.js';
import type { Column } from '../schema/model.js';
import { byPlace, type Flow, type FlowGroup, flowsTo } from '../text/flows.js';
import { TextState } from '../values/labels.js';
import type { TextLabel } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { namesPointer } from '../vocabulary/identity.js';
import type { Store } from './stores.js';

/** Untrusted text that shares a column with somebody else's. */
export interface Mixture extends Flow {
  readonly column: Column;
}

export function mixtures(graph: CallGraph, stores: readonly Store[]): FlowGroup<Mixture>[] {
  return byPlace(
    stores.flatMap((store) =>
      flowsTo(graph, store.occurrence, mixedIn(store)).map((flow) => ({
        ...flow,
        column: store.write.column,
      })),
    ),
  );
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
        canHoldText(column) &&
        column !== label.source.column &&
        !namesPointer(column.name),
    );
  return [...inCode, ...copied.filter(isBesideOther)];
}
