import {
  FALSE_ATOM,
  isExact,
  isNullish,
  isNumber,
  isText,
  isUnknown,
  mayBeNullish,
  STRING_ATOM,
  TRUE_ATOM,
} from '../../values/atoms.js';
import { compareFact, dispatchFact, guardsOf, testFact } from '../../values/facts.js';
import { EMPTY, setOf, union } from '../../values/identity.js';
import { withChecks } from '../../values/labels.js';
import { onlyConstant, onlyString } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Atom, CompareBody, Facts, Label, Primitive, Value } from '../../values/types.js';
import { BOOLEAN, FALSE, make, TRUE } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { factsWhenZero, noneChosen } from './emptiness.js';

const OPPOSITES = { '==': '!=', in: 'not in' } as const;

/** A boolean that tells what holds when it is true and when it is false. */
export function outcome(whenTrue: Facts | undefined, whenFalse: Facts | undefined): Value {
  const certain = whenTrue ? TRUE : FALSE;
  const plain = whenTrue && whenFalse ? BOOLEAN : certain;
  if (!whenTrue?.length && !whenFalse?.length) return plain;
  const guards = new Map<number, Facts>();
  if (whenTrue?.length) guards.set(TRUE_ATOM.id, whenTrue);
  if (whenFalse?.length) guards.set(FALSE_ATOM.id, whenFalse);
  return make({ atoms: plain.atoms, guards });
}

export function isToolName({ labels }: Value): boolean {
  return labels.some((label) => label.kind === 'proposal' && label.source.kind === 'toolName');
}

/** Whether a test of this value is worth remembering. */
export function matters(run: Activation, { labels }: Value): boolean {
  return labels.some((label) => label.kind === 'trust' || (run.isDriven && isEvidence(label)));
}

function isEvidence(label: Label): boolean {
  if (label.kind === 'proposal') return label.source.kind !== 'toolName';
  return label.kind === 'record' || label.kind === 'text' || label.kind === 'caller';
}

/** A value as a fact holds it: no structure, and no facts of its own. */
export function operandOf(value: Value): Value {
  const labels = value.labels.map((label) =>
    label.kind === 'record' && label.checks.length > 0 ? withChecks(label, EMPTY) : label,
  );
  const atoms = value.atoms.map((atom) => (atom.kind === 'constant' ? atom : STRING_ATOM));
  return make({ atoms: setOf(atoms), labels: setOf(labels) });
}

export function testsOf(run: Activation, value: Value, site: Site): [Facts, Facts] {
  const whenZero = union(factsWhenZero(value), noneChosen(value));
  if (!matters(run, value)) return [EMPTY, whenZero];
  const operand = operandOf(value);
  return [[testFact(operand, true, site)], union([testFact(operand, false, site)], whenZero)];
}

/** Equality or membership. */
export function relate(
  run: Activation,
  operator: keyof typeof OPPOSITES,
  left: Value,
  right: Value,
  site: Site,
): [Facts, Facts] {
  if (!matters(run, left) && !matters(run, right)) return [EMPTY, EMPTY];
  const [a, b] = [operandOf(left), operandOf(right)];
  return [[compareFact(operator, a, b, site)], [compareFact(OPPOSITES[operator], a, b, site)]];
}

export function compare(
  run: Activation,
  operator: string,
  left: Value,
  right: Value,
  site: Site,
): Value {
  if (operator.startsWith('<')) return order(run, operator, left, right, site);
  if (operator.startsWith('>')) return order(run, operator.replace('>', '<'), right, left, site);
  const isNegated = operator.startsWith('!');
  const isReversed = left.atoms.every(isExact) && !onlyConstant(right);
  const [subject, other] = isReversed ? [right, left] : [left, right];
  const name = isToolName(subject) ? onlyString(other) : undefined;
  // After `name !== 'x'` returns, the rest of the function is the handler.
  const region = (isNegated ? undefined : run.region) ?? run.frame.callee.site;
  const [equal, unequal] =
    name === undefined
      ? equality(run, subject, other, operator.length === 2, site)
      : [[dispatchFact(name, region)], EMPTY];
  return isNegated ? outcome(unequal, equal) : outcome(equal, unequal);
}

function equality(
  run: Activation,
  subject: Value,
  other: Value,
  isLoose: boolean,
  site: Site,
): [Facts | undefined, Facts | undefined] {
  const only = onlyConstant(other);
  if (!only) return relate(run, '==', subject, other, site);
  const mayEqual = (atom: Atom): boolean => couldBe(atom, only.value, isLoose);
  const mayDiffer = (atom: Atom): boolean => !surelyIs(atom, only.value, isLoose);
  const [equal, unequal] = factsOfConstant(run, subject, other, only.value, site);
  return [
    subject.atoms.some(mayEqual) ? union(equal, guardsOf(subject, mayEqual)) : undefined,
    subject.atoms.some(mayDiffer) ? union(unequal, guardsOf(subject, mayDiffer)) : undefined,
  ];
}

function factsOfConstant(
  run: Activation,
  subject: Value,
  other: Value,
  constant: Primitive,
  site: Site,
): [Facts, Facts] {
  if (typeof constant === 'string' || typeof constant === 'number') {
    const [equal, unequal] = relate(run, '==', subject, other, site);
    return [constant === 0 ? union(equal, factsWhenZero(subject)) : equal, unequal];
  }
  const [truthy, falsy] = testsOf(run, subject, site);
  return constant ? [truthy, falsy] : [falsy, truthy];
}

export function couldBe(atom: Atom, constant: Primitive, isLoose: boolean): boolean {
  if (constant === undefined || constant === null) {
    return isLoose || !isNullish(atom) ? mayBeNullish(atom) : surelyIs(atom, constant, false);
  }
  if (isExact(atom)) {
    return atom.value === constant || (isLoose && typeof atom.value !== typeof constant);
  }
  if (isText(atom)) return isLoose || typeof constant === 'string';
  if (isNumber(atom)) return isLoose || typeof constant === 'number';
  return isUnknown(atom) || atom.kind === 'library';
}

export function surelyIs(atom: Atom, constant: Primitive, isLoose: boolean): boolean {
  if (isLoose && isNullish(atom)) return constant === undefined || constant === null;
  return isExact(atom) && atom.value === constant;
}

function order(run: Activation, operator: string, low: Value, high: Value, site: Site): Value {
  const [a, b] = [onlyConstant(low)?.value, onlyConstant(high)?.value];
  const isStrict = operator === '<';
  if (typeof a === 'number' && typeof b === 'number') {
    return a < b || (a === b && !isStrict) ? TRUE : FALSE;
  }
  // `length < 1` holds of zero alone, and `0 < length` fails of zero alone.
  const whenLess = b === (isStrict ? 1 : 0) ? factsWhenZero(low) : EMPTY;
  const whenNot = a === (isStrict ? 0 : 1) ? factsWhenZero(high) : EMPTY;
  if (!matters(run, low) && !matters(run, high)) return outcome(whenLess, whenNot);
  const fact = (kind: CompareBody['operator'], left: Value, right: Value): Facts => [
    compareFact(kind, operandOf(left), operandOf(right), site),
  ];
  return outcome(
    union(fact(isStrict ? '<' : '<=', low, high), whenLess),
    union(fact(isStrict ? '<=' : '<', high, low), whenNot),
  );
}

export function typeNameOf(atom: Atom): string | undefined {
  if (atom.kind === 'constant') return typeof atom.value;
  if (atom.kind === 'function' || atom.kind === 'class') return 'function';
  if (atom.kind === 'opaque') {
    return atom.type === 'string' || atom.type === 'number' ? atom.type : undefined;
  }
  return atom.kind === 'library' ? undefined : 'object';
}

export function isComparison(operator: string): boolean {
  return /^(?:[!=]==?|[<>]=?)$/.test(operator);
}
