import type { Expression } from '../lower/ir.js';
import { constantAtom, isUnknown, NUMBER_ATOM } from '../values/atoms.js';
import { guardsOf } from '../values/facts.js';
import { setOf, union } from '../values/identity.js';
import { deriveAll } from '../values/labels.js';
import { fieldOf, isOpen, onlyConstant, onlyString } from '../values/read.js';
import type { Site } from '../values/site.js';
import type { Atom, Derivation, Label, Value } from '../values/types.js';
import { BOOLEAN, constant, make, NUMBER, STRING, UNDEFINED } from '../values/value.js';
import type { Activation } from './activation.js';
import { compare, outcome, relate, surelyIs, typeNameOf } from './comparisons.js';
import { negate } from './conditions.js';

type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** A number made from other values. It is still whoever chose them, but it is no longer text. */
export function numberFrom(labels: readonly Label[], how: Derivation = 'exact'): Value {
  return labels.length === 0
    ? NUMBER
    : make({ atoms: [NUMBER_ATOM], labels: deriveAll(labels, how) });
}

/** A flag made by reading other values. */
export function flagFrom(labels: readonly Label[]): Value {
  if (labels.length === 0) return BOOLEAN;
  return make({ atoms: BOOLEAN.atoms, labels: deriveAll(labels, 'measured') });
}

export function evaluateUnary(run: Activation, node: ExpressionOf<'unary'>): Value {
  const value = run.evaluate(node.operand);
  switch (node.operator) {
    case '!':
      return negate(run, value, run.site(node.operand));
    case 'void':
      return UNDEFINED;
    case 'typeof': {
      const names = value.atoms.map(typeNameOf);
      return names.includes(undefined) ? STRING : make({ atoms: setOf(names.map(constantAtom)) });
    }
    case '-': {
      const only = onlyConstant(value)?.value;
      return typeof only === 'number' ? constant(-only) : numberFrom(value.labels, 'negated');
    }
    default:
      return numberFrom(value.labels);
  }
}

export function evaluateBinary(run: Activation, node: ExpressionOf<'binary'>): Value {
  const left = run.evaluate(node.left);
  const right = run.evaluate(node.right);
  const { operator } = node;
  if (operator === 'instanceof') return BOOLEAN;
  if (operator === 'in') return hasKey(run, right, left, run.site(node));
  if (/^(?:[!=]==?|[<>]=?)$/.test(operator)) {
    return compare(run, operator, left, right, run.site(node));
  }
  const isOpposed = operator === '-' || operator === '/';
  const second = isOpposed ? deriveAll(right.labels, 'negated') : right.labels;
  return numberFrom(union(left.labels, second));
}

/** `key in object`, which tells the kinds of a result apart, or tests a key against a table. */
export function hasKey(run: Activation, object: Value, key: Value, site: Site): Value {
  const name = onlyString(key);
  if (name === undefined)
    return isAmong(run, key, make({ atoms: STRING.atoms, labels: object.labels }), site);
  const field = fieldOf(object, name);
  const isThere = (atom: Atom): boolean => !surelyIs(atom, undefined, false);
  const isMissing = (atom: Atom): boolean => !isThere(atom) || (isUnknown(atom) && isOpen(object));
  return outcome(guardsOf(field, isThere), guardsOf(field, isMissing));
}

export function isAmong(run: Activation, member: Value, allowed: Value, site: Site): Value {
  return outcome(...relate(run, 'in', member, allowed, site));
}
