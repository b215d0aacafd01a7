import { opinionIn } from '../analyzers/containment/questions/decisions.js';
import { describeText } from '../analyzers/text/flows.js';
import type { Fact } from '../analyzers/values/types.js';
import { containmentRule } from './containment-rule.js';

export const noUntrustedDecision = containmentRule({
  name: 'no-untrusted-decision',
  description:
    'A check that lets a privileged action go ahead must not read untrusted text or ask a model.',
  severity: 'error',
  fault: 'decision',
  explain: ({ what, fact }, { handler }) => ({
    problem: `This check rests on ${basisOf(fact)}, and decides whether ${handler} ${what}. Whoever writes the text decides the outcome.`,
    fix: 'Decide from trusted state, and send what cannot be decided that way to a person.',
  }),
});

function basisOf(fact: Fact | undefined): string {
  const opinion = fact && opinionIn(fact);
  return opinion?.kind === 'text' ? describeText(opinion) : "a model's answer";
}
