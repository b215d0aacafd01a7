import type { Condition } from '../schema/model.js';
import { mix, union } from '../values/identity.js';
import type { Site } from '../values/site.js';
import type { Fact, Facts, ProposalLabel, Value } from '../values/types.js';
import type { Act } from './acts.js';
import { foundBy, isMatch, isOrdering, proofIn, showsAbsent } from './checks.js';
import type { Movement } from './movements.js';
import { choicesIn, isSubject } from './proposals.js';

export type Side = 'upper' | 'lower';

export interface Bound {
  readonly by: 'its schema' | 'a check' | 'the condition of the update' | 'a CHECK constraint';
  readonly site: Site;
  readonly check?: Fact;
}

/** How many of the model's numbers may lie between an amount and the trusted one that bounds it. */
const MAX_CHAIN = 3;

/** What keeps an amount from being as large, or as small, as the model likes. */
export function boundOf(
  amount: ProposalLabel,
  { visit, query }: Act,
  movement: Movement,
  side: Side,
): Bound | undefined {
  const { site } = visit.effect;
  if (isBoundedBySchema(amount, side)) return { by: 'its schema', site };
  const check = boundingCheck(amount, visit.facts, side);
  if (check) return { by: 'a check', site: check.site, check };
  if (query?.conditions.some((it) => conditionBounds(it, amount, side))) {
    return { by: 'the condition of the update', site };
  }
  return isConstrained(movement, side) ? { by: 'a CHECK constraint', site } : undefined;
}

export function boundingCheck(amount: ProposalLabel, known: Facts, side: Side): Fact | undefined {
  const facts = union(known, amount.checks);
  // Numbers that are all compared with each other would be asked about without end.
  const answers = new Map<number, boolean>();
  const isBoundedWithin =
    (links: number) =>
    (other: ProposalLabel): boolean => {
      if (isBoundedBySchema(other, side)) return true;
      if (links === 0) return false;
      const key = mix(other.id, links);
      const answer =
        answers.get(key) ?? checkOn(other, facts, side, isBoundedWithin(links - 1)) !== undefined;
      answers.set(key, answer);
      return answer;
    };
  return checkOn(amount, facts, side, isBoundedWithin(MAX_CHAIN));
}

function checkOn(
  amount: ProposalLabel,
  known: Facts,
  side: Side,
  isBounded: (other: ProposalLabel) => boolean,
): Fact | undefined {
  const { subject } = amount;

  const shows = (fact: Fact): boolean => {
    if (!fact.subjects.includes(subject)) return false;
    if (fact.kind === 'vetted') return true;
    const conditions = foundBy(fact).flatMap(({ query }) => query?.conditions ?? []);
    if (conditions.some((it) => conditionBounds(it, amount, side))) return true;
    if (!isOrdering(fact) && !isMatch(fact)) return false;
    const [low, high] = side === 'upper' ? [fact.left, fact.right] : [fact.right, fact.left];
    if (caps([low], [high], subject, isBounded)) return true;
    return isMatch(fact) && caps([high], [low], subject, isBounded);
  };
  return proofIn(union(known, amount.checks), shows, (fact) => showsAbsent(fact, subject));
}

function isBoundedBySchema({ constraint }: ProposalLabel, side: Side): boolean {
  if (!constraint) return false;
  const { type, min, max } = constraint;
  return type === 'enum' || type === 'boolean' || (side === 'upper' ? max : min) !== undefined;
}

/** A floor under a column is a ceiling on what is taken from it. */
function isConstrained({ write }: Movement, side: Side): boolean {
  if (!write) return false;
  const opposite = side === 'upper' ? 'lower' : 'upper';
  return write.column.bounds[write.change === 'decrease' ? opposite : side] !== undefined;
}

/** The choices in `low <= high`. */
export interface Pressures {
  /** Raising one of these makes it fail. */
  readonly held: ProposalLabel[];
  /** Raising one of these makes it pass. */
  readonly slack: ProposalLabel[];
}

export function pressuresOn(low: readonly Value[], high: readonly Value[]): Pressures {
  const falls = ({ derivation }: ProposalLabel): boolean => derivation === 'negated';
  const rises = (label: ProposalLabel): boolean => !falls(label);
  const [lows, highs] = [choicesIn(low), choicesIn(high)];
  return {
    held: [...lows.filter(rises), ...highs.filter(falls)],
    slack: [...highs.filter(rises), ...lows.filter(falls)],
  };
}

/** `low <= high` holds the subject down, and the model cannot make room for it. */
function caps(
  low: readonly Value[],
  high: readonly Value[],
  subject: number,
  isBounded: (label: ProposalLabel) => boolean,
): boolean {
  const { held, slack } = pressuresOn(low, high);
  return (
    held.some((it) => it.subject === subject) &&
    slack.every((it) => it.subject !== subject && isBounded(it))
  );
}

function conditionBounds(
  condition: Condition<Value>,
  { subject }: ProposalLabel,
  side: Side,
): boolean {
  if (condition.kind !== 'compare' || !/^[<>]/.test(condition.operator)) return false;
  const { operator, left, right } = condition;
  const [low, high] =
    operator.startsWith('<') === (side === 'upper') ? [left, right] : [right, left];
  // The sign of a parameter in `balance - $1` is not known, and such a term is there to be a bound.
  const isInTerm = high.origins.length > 0 && high.params.some((it) => isSubject(it, subject));
  return (isInTerm && side === 'upper') || caps(low.params, high.params, subject, () => false);
}
