import { CallGraph } from '../graph/call-graph.js';
import { isUntrusted, TextState } from '../values/labels.js';
import type { TextLabel } from '../values/types.js';
import { byPlace, type Flow, type FlowGroup, flowsTo } from './flows.js';
import { isRetry } from './retries.js';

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
  const isRepeat = (rendering: Rendering): boolean =>
    isRetry(
      rendering,
      renderings.filter(({ language }) => language === rendering.language),
    );
  return withoutEchoes(byPlace(renderings)).filter((group) => !group.every(isRepeat));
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
