import type { Condition, Operand } from '../schema/model.js';
import { union } from '../values/identity.js';
import type { Fact, Facts, ProposalLabel, Value } from '../values/types.js';
import type { Act, Movement } from './acts.js';
import { foundBy, proofIn, showsAbsent } from './checks.js';
import { type Proof } from './faults.js';
import type { Visit } from './handlers.js';
import { choicesIn } from './proposals.js';

export type Side = 'upper' | 'lower';

export interface Bound {
  proof: Proof | Visit;
  by: string;
}

const MAX_DEPTH = 3;

/** What keeps an amount from being as large, or as small, as the model likes. */
export function boundOf(
  proposal: ProposalLabel,
  { visit, query }: Act,
  { write }: Movement,
  side: Side,
): Bound | undefined {
  if (isBoundedBySchema(proposal, side)) return { proof: visit, by: 'its schema' };
  const facts = union(visit.facts, proposal.checks);
  const check = checkOf(proposal, facts, side, 0);
  if (check) return { proof: check, by: 'a check' };
  if (query && query.conditions.some((it) => conditionBounds(it, proposal, side)))
    return { proof: visit, by: 'the condition of the update' };
  const isLimited =
    write?.column.bounds[(write.change === 'decrease') === (side === 'upper') ? 'lower' : 'upper'];
  return isLimited ? { proof: visit, by: 'a CHECK constraint' } : undefined;
}

function isBoundedBySchema({ constraint }: ProposalLabel, side: Side): boolean {
  return (
    constraint?.type === 'enum' ||
    constraint?.type === 'boolean' ||
    constraint?.[side === 'upper' ? 'max' : 'min'] !== undefined
  );
}

function checkOf(
  proposal: ProposalLabel,
  facts: Facts,
  side: Side,
  depth: number,
): Fact | undefined {
  const { subject } = proposal;
  const shows = (fact: Fact): boolean => {
    if (!fact.subjects.includes(subject)) return false;
    if (fact.kind === 'vetted') return true;
    if (
      foundBy(fact).some(({ query }) =>
        query?.conditions.some((it) => conditionBounds(it, proposal, side)),
      )
    )
      return true;
    if (fact.kind !== 'compare' || fact.operator === '!=' || fact.operator === 'not in')
      return false;
    const isTrusted = (other: ProposalLabel): boolean =>
      other.subject === subject ||
      isBoundedBySchema(other, side) ||
      (depth < MAX_DEPTH &&
        checkOf(other, union(facts, other.checks), side, depth + 1) !== undefined);
    const [low, high] = side === 'upper' ? [fact.left, fact.right] : [fact.right, fact.left];
    const isOrdered = fact.operator.startsWith('<');
    return (
      limits([low], [high], subject, isTrusted) ||
      (!isOrdered && limits([high], [low], subject, isTrusted))
    );
  };
  return proofIn(facts, shows, (fact) => showsAbsent(fact, subject));
}

/** `low <= high` caps the subject if it pushes `low` up or `high` down, and the model cannot push back. */
function limits(
  low: readonly Value[],
  high: readonly Value[],
  subject: number,
  isTrusted: (label: ProposalLabel) => boolean,
): boolean {
  const isNegated = ({ derivation }: ProposalLabel): boolean => derivation === 'negated';
  const [lows, highs] = [choicesIn(low), choicesIn(high)];
  const capped = [...lows.filter((it) => !isNegated(it)), ...highs.filter(isNegated)];
  const slack = [...highs.filter((it) => !isNegated(it)), ...lows.filter(isNegated)];
  return (
    capped.some((it) => it.subject === subject) &&
    slack.every((it) => it.subject !== subject && isTrusted(it))
  );
}

function conditionBounds(
  condition: Condition<Value>,
  { subject }: ProposalLabel,
  side: Side,
): boolean {
  if (condition.kind !== 'compare' || !/^[<>]/.test(condition.operator)) return false;
  const { operator, left, right } = condition;
  const [low, high]: Operand<Value>[] =
    operator.startsWith('<') === (side === 'upper') ? [left, right] : [right, left];
  if (!low || !high) return false;
  // The sign of a parameter inside `balance - $1` is not known, and such a term is there to be a bound.
  const isInTerm =
    high.origins.length > 0 && choicesIn(high.params).some((it) => it.subject === subject);
  return (isInTerm && side === 'upper') || limits(low.params, high.params, subject, () => false);
}
