import { flatMap } from '../collections.js';
import { EMPTY, has, hashAll, hashText, mix, setOf, union, without } from './identity.js';
import { subjectsOf } from './labels.js';
import type { Site } from './site.js';
import type { Atom, CompareBody, Fact, Facts, Value } from './types.js';

/** How many facts a disjunction may hold before it is forgotten. */
const MAX_DISJUNCTION = 16;

export function compareFact(
  operator: CompareBody['operator'],
  left: Value,
  right: Value,
  site: Site,
): Fact {
  const question = mix(mix(site.id, Math.min(left.id, right.id)), Math.max(left.id, right.id));
  const id = mix(mix(question, hashText(operator)), left.id);
  const subjects = subjectsIn(left, right);
  return { kind: 'compare', id, question, site, subjects, operator, left, right };
}

export function testFact(value: Value, holds: boolean, site: Site): Fact {
  const question = mix(site.id, value.id);
  const subjects = subjectsIn(value);
  return { kind: 'test', id: mix(question, Number(holds)), question, site, subjects, value, holds };
}

export function vettedFact(value: Value, site: Site): Fact {
  const id = mix(mix(site.id, value.id), 2);
  return { kind: 'vetted', id, question: id, site, subjects: subjectsIn(value), value };
}

export function approvedFact(site: Site): Fact {
  return { kind: 'approved', id: site.id, question: site.id, site, subjects: EMPTY };
}

export function dispatchFact(name: string, site: Site): Fact {
  const id = mix(site.id, hashText(name));
  return { kind: 'dispatch', id, question: id, site, subjects: EMPTY, name };
}

function subjectsIn(...values: Value[]): number[] {
  return [...new Set(flatMap(values, (value) => flatMap(value.labels, subjectsOf)))];
}

/** What holds where two paths meet: what both know, and that one of their differences holds. */
export function meet(a: Facts, b: Facts): Facts {
  if (a === b) return a;
  if (a.length === 0 || b.length === 0) return EMPTY;
  const shared = a.filter((fact) => has(b, fact));
  if (shared.length === a.length) return a;
  if (shared.length === b.length) return b;
  const either = eitherFact(without(a, shared), without(b, shared));
  return either ? union(shared, [either]) : shared;
}

function eitherFact(a: Facts, b: Facts): Fact | undefined {
  const [first] = a;
  const both = [...a, ...b];
  const weight = weightOf(both);
  if (!first) return undefined;
  if (weight > MAX_DISJUNCTION) {
    const lighten = both.some(isAside) ? withoutAsides : tiesAmong;
    const [left, right] = [lighten(a), lighten(b)];
    const isLighter = right.length > 0 && weightOf([...left, ...right]) < weight;
    return isLighter ? eitherFact(left, right) : undefined;
  }
  if (unanswered(a, b).length === 0 && unanswered(b, a).length === 0) return undefined;
  if (weight > both.length && coverEveryCase([...pathsOf(a), ...pathsOf(b)])) return undefined;
  const id = mix(hashAll(1, a), hashAll(2, b));
  const subjects = [...new Set(flatMap(both, (fact) => fact.subjects))];
  return { kind: 'either', id, question: id, site: first.site, subjects, arms: [a, b], weight };
}

/** Each way in which the facts can hold, with no disjunction left in it. */
function pathsOf(facts: Facts): Fact[][] {
  let paths: Fact[][] = [[]];
  for (const fact of facts) {
    const ways = fact.kind === 'either' ? flatMap(fact.arms, pathsOf) : [[fact]];
    paths = flatMap(paths, (path) => ways.map((way) => [...path, ...way]));
  }
  return paths;
}

/** One of the paths is taken whatever the answers are, as with `a && b` and its opposite. */
function coverEveryCase(paths: Fact[][]): boolean {
  if (paths.some((path) => path.length === 0)) return true;
  const fact = paths[0]?.[0];
  if (!fact) return false;
  const isAsked = (other: Fact): boolean => other.question === fact.question;
  return [false, true].every((holds) =>
    coverEveryCase(
      paths
        .filter((path) => path.every((it) => !isAsked(it) || (it.id === fact.id) === holds))
        .map((path) => path.filter((it) => !isAsked(it))),
    ),
  );
}

/** A disjunction about no choice of the model's, which is the first thing to forget. */
function isAside({ kind, subjects }: Fact): boolean {
  return kind === 'either' && subjects.length === 0;
}

function withoutAsides(facts: Facts): Facts {
  return facts.filter((it) => !isAside(it));
}

function weightOf(facts: Facts): number {
  return facts.reduce((sum, fact) => sum + (fact.kind === 'either' ? fact.weight : 1), 0);
}

/** The last to be forgotten: what can tie a record to the session, or excuse it from that. */
function tiesAmong(facts: Facts): Facts {
  return setOf(
    flatMap(facts, (fact) => {
      if (fact.kind === 'either') return meet(tiesAmong(fact.arms[0]), tiesAmong(fact.arms[1]));
      return mayTie(fact) ? fact : [];
    }),
  );
}

function mayTie(fact: Fact): boolean {
  const isAboutChoice = fact.subjects.length > 0;
  if (fact.kind === 'test') {
    // A row was found, or the model left a field out.
    const kind = fact.holds ? 'record' : 'proposal';
    return isAboutChoice && fact.value.labels.some((label) => label.kind === kind);
  }
  if (fact.kind !== 'compare') return true;
  const picksCase = isAboutChoice && fact.right.labels.length === 0;
  return (fact.operator === '==' || fact.operator === 'in') && !picksCase;
}

/** The facts of one arm that are not just the opposite of one in the other. */
export function unanswered(arm: Facts, other: Facts): Facts {
  return arm.filter(
    (fact) =>
      fact.kind !== 'dispatch' && !other.some((opposite) => opposite.question === fact.question),
  );
}

/** What holds when the value is any of the atoms that pass the filter. */
export function guardsOf(value: Value, filter: (atom: Atom) => boolean = () => true): Facts {
  if (!value.guards) return EMPTY;
  let facts: Facts | undefined;
  for (const atom of value.atoms) {
    if (!filter(atom)) continue;
    const own = value.guards.get(atom.id) ?? EMPTY;
    facts = facts ? meet(facts, own) : own;
  }
  return facts ?? EMPTY;
}
