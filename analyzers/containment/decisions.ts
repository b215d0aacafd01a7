import { unanswered } from '../values/facts.js';
import { isFromAttacker, TextState } from '../values/labels.js';
import type { Fact, Facts, Label, ProposalLabel, TextLabel } from '../values/types.js';
import { valuesOfFact } from './checks.js';
import type { Case, Fault } from './faults.js';

/** A check that lets an action go ahead reads untrusted text, or asks a model. */
export function decisionFaults({ handler, acts }: Case): Fault[] {
  if (handler.kind === 'structured-output') return [];
  const asked = new Set(
    handler.visits.flatMap(({ effect }) => (effect.kind === 'model' ? effect.site.id : [])),
  );
  return acts.flatMap(({ visit, what }) =>
    enablingFacts(visit.facts)
      .filter((fact) => opinionIn(fact, asked) !== undefined)
      .map((fact): Fault => ({ kind: 'decision', handler, visit, what, fact })),
  );
}

/** The label that makes a fact an opinion. Without `asked`, any model's word is one. */
export function opinionIn(
  fact: Fact,
  asked?: ReadonlySet<number>,
): TextLabel | ProposalLabel | undefined {
  const labels = valuesOfFact(fact).flatMap((value) => value.labels);
  // That there is some text at all says nothing of what it says.
  const isPresence =
    fact.kind === 'test' && !fact.value.atoms.every(({ kind }) => kind === 'constant');
  if (isPresence || isLengthCheck(fact)) return undefined;
  const isAnswer = (label: Label): label is ProposalLabel =>
    label.kind === 'proposal' && (asked?.has(label.source.site.id) ?? label.source.kind !== 'tool');
  // A number that an earlier model read out of a document is a proposal, with rules of its own.
  const isText = (label: Label): label is TextLabel =>
    label.kind === 'text' &&
    isFromAttacker(label) &&
    !(
      label.state & TextState.retold &&
      labels.some((it) => it.kind === 'proposal' && it.derivation !== 'measured')
    );
  return labels.find(isText) ?? labels.find(isAnswer);
}

function isLengthCheck(fact: Fact): boolean {
  if (fact.kind !== 'compare' || !fact.operator.startsWith('<')) return false;
  return valuesOfFact(fact).some(({ labels }) =>
    labels.some((it) => it.kind === 'text' && it.state & TextState.counted),
  );
}

/** The facts that say yes. One that only fails to say no is a screen for abuse. */
function enablingFacts(facts: Facts): Fact[] {
  return facts.flatMap((fact): Fact[] => {
    if (fact.kind === 'either') {
      const [a, b] = fact.arms;
      // In `approved || text.includes('ok')`, the text stands in for a check.
      const standsIn = (arm: Facts, other: Facts): Fact[] =>
        enablingFacts(unanswered(other, arm).length > 0 ? arm : unanswered(arm, other));
      return [...standsIn(a, b), ...standsIn(b, a)];
    }
    if (fact.kind === 'test') return fact.holds ? [fact] : [];
    if (fact.kind !== 'compare') return [];
    const isThreshold = fact.operator.startsWith('<') && fact.right.labels.length > 0;
    return fact.operator === '==' || fact.operator === 'in' || isThreshold ? [fact] : [];
  });
}
