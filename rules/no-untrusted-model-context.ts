import { distinct } from '../analyzers/collections.js';
import { UNSEEN_TOOL } from '../analyzers/containment/containment.js';
import { CallGraph } from '../analyzers/graph/call-graph.js';
import { startOf, stepAt } from '../analyzers/graph/traces.js';
import { listed, quoted } from '../analyzers/prose.js';
import { unwrapsIn } from '../analyzers/text/coercions.js';
import { traceOfExposure } from '../analyzers/text/exposure-traces.js';
import { describeText, type FlowGroup, isDeclared } from '../analyzers/text/flows.js';
import type { Exposure } from '../analyzers/text/model-contexts.js';
import { locationOf } from '../analyzers/values/site.js';
import type { Rule, Violation } from './rule.js';

const MAX_OTHER_SOURCES = 4;
const FIX =
  'Give the text to a model with no tools, and pass on only constrained fields of its answer.';

export const noUntrustedModelContext: Rule = {
  name: 'no-untrusted-model-context',
  description: 'Untrusted text must not reach a model that holds tools.',
  severity: 'error',
  check: ({ graph, contexts }) => [
    ...contexts.exposures.map((group) => exposureViolation(graph, group)),
    ...unwrapsIn(graph)
      .filter(({ method }) => method === 'forModelContext')
      .map(({ site, wrapper }) => ({
        at: locationOf(site),
        problem:
          '`forModelContext()` always throws: no encoding makes untrusted text safe for a model that holds tools.',
        fix: FIX,
        trace: [
          stepAt(wrapper, 'an `Untrusted` value starts here'),
          stepAt(site, 'unwrapped for a model'),
        ],
      })),
  ],
};

function exposureViolation(graph: CallGraph, group: FlowGroup<Exposure>): Violation {
  const [first] = group;
  const { label, handoff, way, tool } = first;
  const texts = listed([...new Set(group.map((it) => describeText(it.label)))], 2);
  const name = quoted(tool?.handler.name ?? '');
  const ways = {
    prompt: `A model that holds tools reads ${texts}.`,
    result: `The tool ${name} gives the model ${texts}.`,
    description: `The description of the tool ${name} holds ${texts}.`,
  };
  const others = distinct(group, (it) => it.label.source.id).slice(1, MAX_OTHER_SOURCES + 1);
  return {
    at: locationOf(handoff.site),
    problem: `${ways[way]} ${gainOf(group)}`,
    fix: way === 'result' ? 'Return only constrained fields, such as ids, enums and numbers.' : FIX,
    trace: traceOfExposure(graph, first),
    related: others.map(({ label: { source }, handoff }) =>
      stepAt(startOf(graph, source, handoff), `${source.what} also gets there`),
    ),
    inferred: !isDeclared(label),
  };
}

function gainOf(group: FlowGroup<Exposure>): string {
  const acting = [...new Set(group.flatMap((it) => it.acting))];
  if (acting.length > 0) {
    const names = acting.map((it) => (it === UNSEEN_TOOL ? it : quoted(it)));
    return `Whoever wrote it can call ${listed(names)}, unapproved.`;
  }
  const isSeen = group.some(({ readers }) => readers.length > 0);
  return isSeen
    ? 'Whoever wrote it decides which tools are called, and how.'
    : 'The agent that calls it cannot be seen, so whoever wrote the text is assumed to be able to act.';
}
