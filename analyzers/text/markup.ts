import { CallGraph } from '../graph/call-graph.js';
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
  return byPlace(renderings);
}

function isEncodedFor(language: Rendering['language'], { state }: TextLabel): boolean {
  return (state & ENCODING[language]) === ENCODING[language];
}
