import { CallGraph } from '../graph/call-graph.js';
import type { Span } from '../lower/ir.js';
import { type Node, nodesOf } from '../lower/walk.js';
import { isUntrusted, TextState } from '../values/labels.js';
import type { TextLabel } from '../values/types.js';
import { byPlace, type Flow, type FlowGroup, flowsTo } from './flows.js';

export interface Rendering extends Flow {
  readonly language: 'html' | 'markdown';
}

const ENCODING = { html: TextState.safeForHtml, markdown: TextState.safeForMarkdown };

/** Untrusted text that is rendered as markup that it was not encoded for. */
export function unsafeRenderings(graph: CallGraph): FlowGroup<Rendering>[] {
  const renderings = graph.all('sink').flatMap((sink) => {
    const { sink: language, labels } = sink.effect;
    if (language !== 'html' && language !== 'markdown') return [];
    const isRaw = (label: TextLabel): boolean =>
      isUntrusted(label) && !isEncodedFor(language, label);
    return flowsTo(graph, sink, labels, isRaw).map((flow) => ({ ...flow, language }));
  });
  return withoutEchoes(byPlace(renderings)).filter(
    (group) => !group.every((it) => isRetry(it, renderings)),
  );
}

/** It sends again, in a `catch`, what the `try` before it has failed to send the same way. */
function isRetry({ label, handoff, language }: Rendering, all: readonly Rendering[]): boolean {
  const { site, path } = handoff;
  const frame = path.find(({ effect }) => effect.site.id === site.id)?.frame;
  const earlier = all.filter(
    (it) =>
      it.label.id === label.id &&
      it.language === language &&
      it.handoff.site.file === site.file &&
      it.handoff.site.end < site.start,
  );
  if (!frame || earlier.length === 0) return false;
  const nodes = nodesOf(frame.callee.def);
  const callee = calleeAt(nodes, site);
  if (callee === undefined) return false;
  const attempts = earlier.filter((it) => calleeAt(nodes, it.handoff.site) === callee);
  return nodes.some(
    (node) =>
      node.kind === 'try' &&
      covers(node.handler?.body ?? [], site) &&
      attempts.some((it) => covers(node.body, it.handoff.site)),
  );
}

/** What is called or assigned to at a place, in a form that is equal where the code is. */
function calleeAt(nodes: readonly Node[], { start, end }: Span): string | undefined {
  const [callee] = nodes
    .filter((node) => node.start === start && node.end === end)
    .flatMap((node): object[] => {
      if (node.kind === 'call') return [node.callee];
      if (node.kind === 'assign') return [node.target];
      return node.kind === 'member' ? [node] : [];
    });
  const withoutSpans = (key: string, value: unknown): unknown =>
    key === 'start' || key === 'end' ? undefined : value;
  return callee && JSON.stringify(callee, withoutSpans);
}

function covers(statements: readonly Span[], { start, end }: Span): boolean {
  return statements.some((it) => it.start <= start && end <= it.end);
}

/** Text that goes on through the place of another finding is stopped by that one's fix. */
function withoutEchoes(groups: FlowGroup<Rendering>[]): FlowGroup<Rendering>[] {
  // In a recursion, each of two places may lie beyond the other, and both must stay.
  return avoiding(groups, avoiding(groups, groups));
}

/** The groups with a flow that does not go on through the place of one of the others. */
function avoiding(
  groups: readonly FlowGroup<Rendering>[],
  others: readonly FlowGroup<Rendering>[],
): FlowGroup<Rendering>[] {
  const places = new Set(others.map(([{ handoff }]) => handoff.site.id));
  const goesThroughOther = ({ handoff: { site, path } }: Rendering): boolean => {
    const sites = path.map(({ effect }) => effect.site.id);
    return sites.slice(sites.lastIndexOf(site.id) + 1).some((it) => places.has(it));
  };
  return groups.filter((group) => !group.every(goesThroughOther));
}

function isEncodedFor(language: Rendering['language'], { state }: TextLabel): boolean {
  return (state & ENCODING[language]) === ENCODING[language];
}
