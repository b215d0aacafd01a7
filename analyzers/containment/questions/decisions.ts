import { TRUE_ATOM } from '../../values/atoms.js';
import { unanswered } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { has } from '../../values/identity.js';
import { isFromAttacker, TextState } from '../../values/labels.js';
import { isConstant, onlyConstant, stringsOf } from '../../values/read.js';
import { constantsOf } from '../../values/selections.js';
import type { Fact, Facts, Label, ProposalLabel, TextLabel, Value } from '../../values/types.js';
import { namesEscalation, namesHarmlessness, namesRefusal } from '../../vocabulary/facts.js';
import type { Act } from '../acts.js';
import { isAffirmed, isOrdering, sidesOf, valuesOfFact } from '../checks.js';
import type { Inquiry } from '../faults.js';
import { choicesIn, fieldNameOf, recordsIn } from '../proposals.js';

/** Does a check that lets an action go ahead read untrusted text, or ask a model? */
export function askDecisions(inquiry: Inquiry): void {
  const { handler, acts } = inquiry;
  if (handler.kind === 'structured-output') return;
  const asked = new Set(
    handler.visits.flatMap(({ effect }) => (effect.kind === 'model' ? effect.site.id : [])),
  );
  for (const act of acts.filter((it) => !handsToPerson(it))) {
    for (const fact of enablingFacts(act.visit.facts)) {
      const opinion = opinionIn(fact, asked);
      if (!opinion || isEverydayRead(opinion, act)) continue;
      inquiry.report('decision', act, { fact });
    }
  }
}

/** The label that makes a fact an opinion. Without `asked`, any model's word is one. */
export function opinionIn(
  fact: Fact,
  asked?: ReadonlySet<number>,
): TextLabel | ProposalLabel | undefined {
  if (isPresenceCheck(fact) || isChangeCheck(fact)) return undefined;
  const labels = valuesOfFact(fact).flatMap((value) => value.labels);
  // A number that an earlier model read out of a document is a proposal, with rules of its own.
  const isProposal = labels.some((it) => it.kind === 'proposal' && it.derivation !== 'measured');
  const ignored = TextState.counted | (isProposal ? TextState.retold : 0);
  const isText = (label: Label): label is TextLabel =>
    label.kind === 'text' && isFromAttacker(label) && !(label.state & ignored);
  const isAnswer = (label: Label): label is ProposalLabel =>
    label.kind === 'proposal' && (asked?.has(label.source.site.id) ?? label.source.kind !== 'tool');
  const isLength = labels.some((it) => it.kind === 'text' && it.state & TextState.counted);
  return (
    labels.find(isText) ?? (isLength || isStoresScore(fact) ? undefined : labels.find(isAnswer))
  );
}

/** A distance that a query works out from an embedding of a model's words is not its answer. */
function isStoresScore(fact: Fact): boolean {
  if (!isOrdering(fact)) return false;
  const isScore = ({ labels }: Value): boolean =>
    labels.some((it) => it.kind === 'record' && it.derivation === 'exact') &&
    labels.every((it) => it.kind !== 'proposal' || it.derivation === 'measured');
  return valuesOfFact(fact).every(
    (it) => isScore(it) || !(it.holds & (Holds.proposal | Holds.text)),
  );
}

/** Any tool branches on stored text. If that is only inferred, it takes an authoriser to matter. */
function isEverydayRead(opinion: Label, { visit }: Act): boolean {
  if (opinion.kind !== 'text' || visit.handler.kind === 'authoriser') return false;
  return opinion.source.grade === 'inferred' && opinion.source.column !== undefined;
}

/** That there is some text at all says nothing of what it says. */
function isPresenceCheck(fact: Fact): boolean {
  if (fact.kind !== 'test' || isTally(fact.value)) return false;
  const { atoms, labels } = fact.value;
  // `row.isCleared || /cleared/.test(text)` may be anything, but its text has become a flag.
  const hasFlag =
    atoms.includes(TRUE_ATOM) &&
    labels.some((it) => it.kind === 'text' && it.state & TextState.measured);
  return !hasFlag && !atoms.every(({ kind }) => kind === 'constant');
}

/** Nor does comparing stored text with the text that is to replace it. */
function isChangeCheck(fact: Fact): boolean {
  if (fact.kind !== 'compare' || fact.operator !== '==') return false;
  return sidesOf(fact).some(([stored, given]) =>
    recordsIn([stored]).some(({ name }) =>
      choicesIn([given])
        .map(fieldNameOf)
        .includes(name ?? ''),
    ),
  );
}

/** The facts that say yes. One that only fails to say no is a screen for abuse. */
function enablingFacts(facts: Facts, replacesCheck = false): Fact[] {
  return facts.flatMap((fact) => {
    if (fact.kind !== 'either') {
      return saysYes(fact) && (replacesCheck || !findsNoAbuse(fact)) ? fact : [];
    }
    const [a, b] = fact.arms;
    return [...standingIn(a, b), ...standingIn(b, a)];
  });
}

/** In `approved || text.includes('ok')`, the text stands in for a check. */
function standingIn(arm: Facts, other: Facts): Fact[] {
  const isTrustedCheck = (fact: Fact): boolean =>
    isAffirmed(fact) && recordsIn(valuesOfFact(fact)).length > 0 && !readsText(fact);
  const own = unanswered(other, arm).length > 0 ? arm : unanswered(arm, other);
  return enablingFacts(
    own,
    other.some((it) => isTrustedCheck(it) && !has(arm, it)),
  );
}

function readsText(fact: Fact): boolean {
  return valuesOfFact(fact).some(({ holds }) => holds & Holds.text);
}

function saysYes(fact: Fact): boolean {
  if (rulesOutRefusal(fact)) return true;
  if (fact.kind !== 'compare') return isAffirmed(fact);
  const isHighEnough = isOrdering(fact) && fact.right.labels.length > 0;
  const compared = onlyConstant(fact.right)?.value;
  // Of a count of matches, that there are none only fails to say no.
  if (compared === 0 && isTally(fact.left) && !isOrdering(fact)) return fact.operator === '!=';
  const isFound = fact.operator === '!=' && compared === -1;
  return isAffirmed(fact) || isHighEnough || isFound;
}

function isTally({ labels }: Value): boolean {
  return labels.some((it) => it.kind === 'text' && it.state & TextState.tallied);
}

/** Not being denied is being approved. */
function rulesOutRefusal(fact: Fact): boolean {
  if (fact.kind === 'test') return !fact.holds && wordsIn(fact).some(namesRefusal);
  const isUnequal = fact.kind === 'compare' && ['!=', 'not in'].includes(fact.operator);
  return isUnequal && stringsOf(fact.right).some(namesRefusal);
}

/** `screening.isSafe` and `verdict === 'clean'` are screens too, put the other way round. */
function findsNoAbuse(fact: Fact): boolean {
  return wordsIn(fact).some(namesHarmlessness);
}

/** The names of the choices that a fact tests, and the constants that it holds them to. */
function wordsIn(fact: Fact): string[] {
  const values = valuesOfFact(fact);
  return [...choicesIn(values).map(fieldNameOf), ...values.filter(isConstant).flatMap(stringsOf)];
}

/** It holds the case for review, or tells staff at an address that is written in the code. */
function handsToPerson({ action, query, movements }: Act): boolean {
  if (movements.length > 0) return false;
  if (namesEscalation(action?.name ?? query?.table?.name ?? '')) return true;
  if (action) return action.recipients.length > 0 && action.recipients.every(isFixedAddress);
  return (query?.writes ?? []).some(({ column, value }) =>
    [column.name, ...(constantsOf(value) ?? []).map(String)].some(namesEscalation),
  );
}

function isFixedAddress(recipient: Value): boolean {
  return isConstant(recipient) && stringsOf(recipient).every((it) => !it.includes('://'));
}
