import { append, groupBy } from '../collections.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { isUntrusted } from '../values/labels.js';
import type { ProposalSource, TextLabel } from '../values/types.js';

/** Gives the model calls that may have chosen the values of a proposal. */
export function authorFinder(
  graph: CallGraph,
): (source: ProposalSource) => readonly Occurrence<'model'>[] {
  const calls = graph.all('model');
  const bySite = groupBy(calls, ({ effect }) => effect.site.id);
  const byTool = new Map<number, Occurrence<'model'>[]>();
  for (const call of calls) {
    for (const { tool } of call.effect.tools) {
      if (typeof tool.handler === 'number') append(byTool, tool.handler, call);
    }
  }
  return ({ id, site, kind }) => (kind === 'tool' ? byTool.get(id) : bySite.get(site.id)) ?? [];
}

/** The untrusted text that a call reads, its tools' results included. */
export function textsHeardBy(
  graph: CallGraph,
  { frame, effect }: Occurrence<'model'>,
): TextLabel[] {
  const returned = effect.tools.flatMap(({ tool }) => tool.returns);
  return graph.textsIn(frame, [...effect.texts, ...returned]).filter(isUntrusted);
}
