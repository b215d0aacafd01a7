import type { Expression } from '../../lower/ir.js';
import { constantAtom, isText, isUnknown } from '../../values/atoms.js';
import { guardsOf } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { setOf, union } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { deriveAll } from '../../values/labels.js';
import { fieldOf, isOpen, onlyConstant, onlyString } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Atom, Value } from '../../values/types.js';
import { BOOLEAN, constant, FALSE, make, STRING, TRUE, UNDEFINED } from '../../values/value.js';
import type { Activation } from '../activation.js';
import {
  compare,
  isComparison,
  outcome,
  relate,
  surelyIs,
  typeNameOf,
} from '../conditions/comparisons.js';
import { negate } from '../conditions/conditions.js';
import { isInstanceOf } from '../conditions/narrowing.js';
import { numberFrom } from '../operations/measures.js';
import { coerce, textWith } from '../operations/text.js';

type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

const NUMERIC = new Set(['+', '-', '~']);

export function evaluateUnary(run: Activation, node: ExpressionOf<'unary'>): Value {
  const value = run.evaluate(node.operand);
  if (NUMERIC.has(node.operator)) coerce(run, value, 'conversion', run.site(node.operand));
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
  if (operator === 'instanceof') return instanceOf(run, left, right);
  if (operator === 'in') return hasKey(run, right, left, run.site(node));
  if ((left.holds | right.holds) & Holds.wrapper && convertsOperands(operator, left, right)) {
    coerce(run, join(left, right), 'conversion', run.site(node));
  }
  if (isComparison(operator)) {
    return compare(run, operator, left, right, run.site(node));
  }
  const isOpposed = operator === '-' || operator === '/';
  const second = isOpposed ? deriveAll(right.labels, 'negated') : right.labels;
  return numberFrom(union(left.labels, second));
}

function convertsOperands(operator: string, left: Value, right: Value): boolean {
  if (operator === '===' || operator === '!==') return false;
  const isLoose = operator === '==' || operator === '!=';
  return !isLoose || [left, right].some(({ atoms }) => atoms.every(isText));
}

/** `key in object`, which tells the kinds of a result apart, or tests a key against a table. */
export function hasKey(run: Activation, object: Value, key: Value, site: Site): Value {
  const name = onlyString(key);
  if (name === undefined) return isAmong(run, key, textWith(object.labels), site);
  const field = fieldOf(object, name);
  const isThere = (atom: Atom): boolean => !surelyIs(atom, undefined, false);
  const isMissing = (atom: Atom): boolean => !isThere(atom) || (isUnknown(atom) && isOpen(object));
  return outcome(guardsOf(field, isThere), guardsOf(field, isMissing));
}

export function isAmong(run: Activation, member: Value, allowed: Value, site: Site): Value {
  return outcome(...relate(run, 'in', member, allowed, site));
}

function instanceOf(run: Activation, value: Value, type: Value): Value {
  const verdicts = value.atoms.map((atom) => isInstanceOf(run, atom, type));
  if (verdicts.every((it) => it === true)) return TRUE;
  return verdicts.every((it) => it === false) ? FALSE : BOOLEAN;
}
