import type { CallExpression, Expression } from '../../lower/ir.js';
import { elementOf, isList } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { hasShape, NEVER } from '../../values/value.js';
import { keysOf } from '../syntax/objects.js';

/** A test that a value is one of some others: the same value, an item of a list or a key. */
export interface Listing {
  readonly subject: Expression;
  readonly allowed: Expression;
  /** Any one of the values that `allowed` admits. */
  readonly among: (allowed: Value) => Value;
  /** 0 when the test is true of a listed value, and 1 when it is false. */
  readonly side: 0 | 1;
}

/** How `indexOf` is compared to tell whether it found anything. */
const INDEX_TESTS = new Map<string, Listing['side']>([
  ['!== -1', 0],
  ['!= -1', 0],
  ['> -1', 0],
  ['>= 0', 0],
  ['=== -1', 1],
  ['== -1', 1],
  ['< 0', 1],
]);

export function listingIn(test: Expression): Listing | undefined {
  if (test.kind === 'call') return listingInCall(test);
  if (test.kind !== 'binary') return undefined;
  const { left, right, operator } = test;
  if (operator === 'in') return { subject: left, allowed: right, among: anyKey, side: 0 };
  if (left.kind === 'call') return listingInIndex(left, `${operator} ${numberIn(right)}`);
  if (!operator.startsWith('==') && !operator.startsWith('!=')) return undefined;
  const [subject, allowed] = left.kind === 'literal' ? [right, left] : [left, right];
  return { subject, allowed, among: itself, side: operator.startsWith('!') ? 1 : 0 };
}

function listingInCall({ callee, args: [first, second] }: CallExpression): Listing | undefined {
  if (callee.kind !== 'member' || !first || first.kind === 'spread') return undefined;
  switch (callee.key) {
    case 'includes':
    case 'has':
      return { subject: first, allowed: callee.object, among: anyItem, side: 0 };
    case 'hasOwnProperty':
      return { subject: first, allowed: callee.object, among: anyKey, side: 0 };
    case 'hasOwn':
      if (!second || second.kind === 'spread') return undefined;
      return { subject: second, allowed: first, among: anyKey, side: 0 };
    default:
      return undefined;
  }
}

function listingInIndex(
  { callee, args: [subject] }: CallExpression,
  comparison: string,
): Listing | undefined {
  if (callee.kind !== 'member' || callee.key !== 'indexOf') return undefined;
  const side = INDEX_TESTS.get(comparison);
  if (side === undefined || !subject || subject.kind === 'spread') return undefined;
  return { subject, allowed: callee.object, among: anyItem, side };
}

function numberIn(node: Expression): number {
  if (node.kind === 'unary' && node.operator === '-') return -numberIn(node.operand);
  return node.kind === 'literal' ? Number(node.value) : NaN;
}

function itself(value: Value): Value {
  return value;
}

function anyItem(list: Value): Value {
  return isList(list) && !hasShape(list, 'map') ? elementOf(list) : NEVER;
}

function anyKey(table: Value): Value {
  return elementOf(keysOf(table));
}
