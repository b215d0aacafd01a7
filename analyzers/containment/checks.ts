import { distinct, flatMap } from '../collections.js';
import { TRUE_ATOM } from '../values/atoms.js';
import { unanswered } from '../values/facts.js';
import { EMPTY, has, hashAll, mix, union, without } from '../values/identity.js';
import { onlyConstant } from '../values/read.js';
import type { CompareBody, Fact, Facts, RecordLabel, Selection, Value } from '../values/types.js';

export type Comparison = Fact & CompareBody;

/** Of more paths than this, only what they all know is kept. */
const MAX_PATHS = 8;

type FactTest = (fact: Fact) => boolean;

/** The first fact that shows something on every path. `isExcused` lets an arm of a choice off. */
export function proofIn(facts: Facts, shows: FactTest, isExcused: FactTest): Fact | undefined {
  for (const fact of facts) {
    if (fact.kind !== 'either') {
      if (shows(fact)) return fact;
      continue;
    }
    const proofs = fact.arms.map((arm) => proofIn(arm, shows, isExcused));
    const proof = proofs.find((it) => it !== undefined);
    const isCovered = (arm: Facts, index: number): boolean =>
      (proofs[index] ?? proofIn(arm, isExcused, isExcused)) !== undefined;
    if (proof && fact.arms.every(isCovered)) return proof;
  }
  return undefined;
}

/** Every fact that holds on some path. */
export function flattenFacts(facts: Facts): Fact[] {
  return flatMap(facts, (fact) =>
    fact.kind === 'either' ? flatMap(fact.arms, flattenFacts) : [fact],
  );
}

/** As `flattenFacts`, but of `a || b` it leaves out that `a` failed on the way to `b`. */
export function decisiveFacts(facts: Facts): Fact[] {
  return flatMap(facts, (fact) => {
    if (fact.kind !== 'either') return fact;
    const [a, b] = fact.arms;
    return [...decisiveIn(a, b), ...decisiveIn(b, a)];
  });
}

function decisiveIn(arm: Facts, other: Facts): Fact[] {
  const own = unanswered(arm, other);
  return decisiveFacts(own.length > 0 ? own : arm);
}

/** What holds on any of several paths: what they all know, and that the rest of one of them does. */
export function sharedFacts(paths: readonly Facts[]): Facts {
  const [first = EMPTY] = paths;
  if (paths.length < 2) return first;
  const common = first.filter((fact) => paths.every((it) => has(it, fact)));
  const rests = distinct(paths, (it) => hashAll(0, it)).map((it) => without(it, common));
  return rests.length > MAX_PATHS ? common : union(common, rests.reduce(oneOrOther));
}

/** Unlike the interpreter's disjunctions, it is kept whatever its size. */
function oneOrOther(a: Facts, b: Facts): Facts {
  const [first] = a;
  if (!first || b.length === 0) return EMPTY;
  const id = mix(hashAll(1, a), hashAll(2, b));
  const subjects = [...new Set([...a, ...b].flatMap((it) => it.subjects))];
  const weight = a.length + b.length;
  return [{ kind: 'either', id, question: id, site: first.site, subjects, arms: [a, b], weight }];
}

export function valuesOfFact(fact: Fact): Value[] {
  if (fact.kind === 'compare') return [fact.left, fact.right];
  return fact.kind === 'test' || fact.kind === 'vetted' ? [fact.value] : [];
}

export function sidesOf({ left, right }: CompareBody): [Value, Value][] {
  return [
    [left, right],
    [right, left],
  ];
}

/** One side is the other, or is among it. */
export function isMatch(fact: Fact): fact is Comparison & { operator: '==' | 'in' } {
  return fact.kind === 'compare' && (fact.operator === '==' || fact.operator === 'in');
}

/** The left side is the smaller. */
export function isOrdering(fact: Fact): fact is Comparison & { operator: '<' | '<=' } {
  return fact.kind === 'compare' && (fact.operator === '<' || fact.operator === '<=');
}

/** It says that something is so, and does not just rule something out. */
export function isAffirmed(fact: Fact): boolean {
  return fact.kind === 'test' ? fact.holds : isMatch(fact);
}

/** The model left the field out, so there is nothing to check. */
export function showsAbsent(fact: Fact, subject: number): boolean {
  if (fact.kind !== 'test' || fact.holds) return false;
  const { atoms, labels } = fact.value;
  // That `id.startsWith('x')` is false leaves an id to check.
  const isFlag = atoms.includes(TRUE_ATOM);
  return labels.some(
    (it) =>
      it.kind === 'proposal' && it.subject === subject && !(isFlag && it.derivation === 'measured'),
  );
}

/** The field picks no row, so there is nothing to check. */
export function showsNoRecord(fact: Fact, subject: number): boolean {
  if (fact.kind !== 'test' || fact.holds) return false;
  return ownRecordsOf(fact.value).some(
    ({ name, selection }) => name === undefined && selection.subjects.includes(subject),
  );
}

/** The selections that a fact shows to have matched a row. */
export function foundBy(fact: Fact): Selection[] {
  return presentRecords(fact).map(({ selection }) => selection);
}

function presentRecords(fact: Fact): RecordLabel[] {
  if (fact.kind === 'test') return fact.holds ? ownRecordsOf(fact.value) : [];
  if (fact.kind !== 'compare') return [];
  return flatMap(sidesOf(fact), ([side, other]) =>
    ownRecordsOf(side).filter(({ derivation }) =>
      derivation === 'count' ? showsSome(fact, side, other) : isMatch(fact) || isOrdering(fact),
    ),
  );
}

function ownRecordsOf({ labels }: Value): RecordLabel[] {
  return labels.filter((it) => it.kind === 'record');
}

function showsSome({ operator, right }: CompareBody, count: Value, other: Value): boolean {
  const number = onlyConstant(other)?.value;
  if (typeof number !== 'number') return operator === '==';
  if (operator === '==') return number > 0;
  if (operator === '!=') return number <= 0;
  return count === right && (operator === '<' ? number >= 0 : number > 0);
}
