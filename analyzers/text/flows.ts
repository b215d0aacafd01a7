import { distinct, groupBy } from '../collections.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { type Handoff, handoffsOf } from '../graph/handoffs.js';
import { mix } from '../values/identity.js';
import { rankOfSource } from '../values/label-bounds.js';
import { carriesText, isUntrusted, TextState } from '../values/labels.js';
import { compareSites } from '../values/site.js';
import type { Label, TextLabel } from '../values/types.js';
import { atPickOf } from './row-helpers.js';

/** One way in which the text of one source gets to an effect. */
export interface Flow {
  readonly label: TextLabel;
  readonly handoff: Handoff;
}

/** The flows that one fix would stop, with a declared one first if there is any. */
export type FlowGroup<Member extends Flow = Flow> = readonly [Member, ...Member[]];

/** The ways by which the wanted text among an effect's labels gets there. */
export function flowsTo(
  graph: CallGraph,
  end: Occurrence,
  labels: readonly Label[],
  isWanted: (label: TextLabel) => boolean = isUntrusted,
): Flow[] {
  const wanted = graph
    .arrivalsIn(end.frame, labels)
    .flatMap(({ label, calls }) => (carriesText(label) && isWanted(label) ? { label, calls } : []));
  const ways = distinct(wanted, ({ label, calls }) =>
    mix(label.source.id, calls[0]?.effect.site.id ?? 0),
  );
  return ways.flatMap(({ label, calls }) =>
    handoffsOf(graph, end, label.source.id, calls).map((handoff) => ({
      label,
      handoff: atPickOf(label.source.column, handoff),
    })),
  );
}

export function byPlace<Member extends Flow>(flows: readonly Member[]): FlowGroup<Member>[] {
  return [...groupBy(flows.toSorted(compareFlows), ({ handoff }) => handoff.site.id).values()];
}

/** Declared text first, then text that no model retold, then the shortest way. */
export function compareFlows(a: Flow, b: Flow): number {
  const isRetold = ({ label }: Flow): boolean => (label.state & TextState.retold) !== 0;
  return (
    Number(isDeclared(b.label)) - Number(isDeclared(a.label)) ||
    Number(isRetold(a)) - Number(isRetold(b)) ||
    rankOfSource(a.label) - rankOfSource(b.label) ||
    a.handoff.path.length - b.handoff.path.length ||
    compareSites(a.label.source.site, b.label.source.site)
  );
}

export function isDeclared({ source }: TextLabel): boolean {
  return source.grade === 'declared';
}

export function describeText({ source, state }: TextLabel): string {
  return state & TextState.retold ? `a model's retelling of ${source.what}` : source.what;
}
