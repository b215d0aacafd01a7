import { flatMap } from '../collections.js';
import { isUntrustedLabel } from '../schema/trust.js';
import { namesPointer } from '../vocabulary/identity.js';
import { isExact } from './atoms.js';
import { Holds } from './holds.js';
import { EMPTY, union, without } from './identity.js';
import { isChosen, subjectsOf, TextState, withChecks, withState } from './labels.js';
import { isConstant } from './read.js';
import { labelMapper } from './transform.js';
import type { Fact, Facts, Label, Value } from './types.js';
import { assemble, remake } from './value.js';

const MAX_CHECKS = 8;

/** Notes on a value that these facts hold whenever it is the one at hand. */
export function guarded(value: Value, facts: Facts): Value {
  if (facts.length === 0) return value;
  const marked = guardAtoms(value, facts);
  // The fields of a result such as `{ ok, order }` are what the caller tests.
  const fields = value.fields && guardFields(value.fields, facts);
  const items = value.items?.map((item) => guardAtoms(item, facts));
  return fields || items ? remake(marked, { fields, items }) : marked;
}

function guardFields(fields: ReadonlyMap<string, Value>, facts: Facts): Map<string, Value> {
  const marked = new Map<string, Value>();
  for (const [key, child] of fields) marked.set(key, guardAtoms(child, facts));
  return marked;
}

function guardAtoms(value: Value, facts: Facts): Value {
  const { atoms, labels, fields, element, items, fixed } = value;
  const guards = new Map<number, Facts>();
  for (const { id } of atoms) guards.set(id, union(value.guards?.get(id) ?? EMPTY, facts));
  return assemble(atoms, labels, fields, guards, element, items, fixed);
}

/** Takes off the guards that are now known anyway. */
export function unguarded(value: Value, known: Facts): Value {
  if (!value.guards || known.length === 0) return value;
  const guards = new Map<number, Facts>();
  for (const [id, facts] of value.guards) {
    const left = without(facts, known);
    if (left.length > 0) guards.set(id, left);
  }
  return remake(value, { guards: guards.size > 0 ? guards : undefined });
}

/** Writes facts into the labels that they are about, so that they outlive their branch. */
export function baker(facts: Facts): (value: Value) => Value {
  if (facts.length === 0) return unchanged;
  const checks = facts.filter(isCheck);
  const trust = trustMarker(facts);
  if (checks.length === 0) return trust ?? unchanged;
  const bake = labelMapper(Holds.proposal, (label) => {
    if (label.kind !== 'proposal' && label.kind !== 'record') return label;
    const subjects = subjectsOf(label);
    if (label.checks.length >= MAX_CHECKS) return label;
    const about = checks.filter((fact) => fact.subjects.some((it) => subjects.includes(it)));
    const all = union(label.checks, about);
    return all === label.checks ? label : withChecks(label, all);
  });
  return trust ? (value) => trust(bake(value)) : bake;
}

function unchanged(value: Value): Value {
  return value;
}

/** Only facts that can make a value safer are worth keeping. */
function isCheck(fact: Fact): boolean {
  if (fact.subjects.length === 0) return false;
  switch (fact.kind) {
    case 'compare':
      if (fact.operator === '!=') return showsRow(fact.left);
      return (
        fact.operator !== 'not in' &&
        (bearsOn(fact.left, fact.right) || bearsOn(fact.right, fact.left))
      );
    case 'test':
      return fact.holds && showsRow(fact.value);
    case 'either':
      return fact.arms.some((arm) => arm.some(isCheck));
    default:
      return true;
  }
}

/** Its presence shows that a query found a row. */
function showsRow({ labels }: Value): boolean {
  return labels.some(
    (label) =>
      label.kind === 'record' &&
      (label.name === undefined || namesPointer(label.name) || label.name === 'count'),
  );
}

/** A choice is pinned or bounded by anything, while a row is only tied by what is not constant. */
function bearsOn(side: Value, other: Value): boolean {
  const isChoice = (label: Label): boolean =>
    isChosen(label) && (label.derivation === 'exact' || label.derivation === 'negated');
  const isRow = (label: Label): boolean =>
    label.kind === 'record' && label.selection.subjects.length > 0;
  return (
    side.labels.some(isChoice) || showsRow(side) || (side.labels.some(isRow) && !isConstant(other))
  );
}

/** Marks the text of the rows whose label these facts show to be a trusted one. */
export function trustMarker(facts: Facts): ((value: Value) => Value) | undefined {
  const trusted = flatMap(facts, trustedSources);
  if (trusted.length === 0) return undefined;
  return labelMapper(Holds.text, (label) =>
    label.kind === 'text' && trusted.includes(label.source.id)
      ? withState(label, TextState.trusted)
      : label,
  );
}

function trustedSources(fact: Fact): number[] {
  if (fact.kind === 'either') {
    const [a, b] = fact.arms;
    return flatMap(a, trustedSources).filter((id) => flatMap(b, trustedSources).includes(id));
  }
  if (fact.kind !== 'compare' || fact.operator === '<' || fact.operator === '<=') return [];
  const described = flatMap(fact.left.labels, (it) => (it.kind === 'trust' ? it.describes : []));
  if (described.length === 0 || !fact.right.atoms.every(isExact)) return [];
  const namesUntrusted = fact.right.atoms.some(({ value }) => isUntrustedLabel(value));
  const namesLabel = fact.right.atoms.every(({ value }) => value !== null && value !== undefined);
  const isAffirmed = fact.operator === '==' || fact.operator === 'in';
  return namesLabel && isAffirmed !== namesUntrusted ? described : [];
}
