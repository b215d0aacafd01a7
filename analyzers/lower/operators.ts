import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import type { Host } from './functions.js';
import type { Expression, MemberExpression, Span } from './ir.js';
import { isAccess, lowerAssignmentTarget, noteMutation } from './patterns.js';
import { dottedPath, Kind, staticKey, unwrap } from './syntax.js';

const UNARY_OPERATORS = {
  [Kind.ExclamationToken]: '!',
  [Kind.MinusToken]: '-',
  [Kind.PlusToken]: '+',
  [Kind.TildeToken]: '~',
} as const;

export function lowerBinary(
  context: Context,
  node: ts.BinaryExpression,
  span: Span,
  host: Host | undefined,
): Expression {
  const { kind } = node.operatorToken;
  const { start, end } = span;
  if (kind === Kind.PlusToken) return { kind: 'sum', operands: flatten(context, node), start, end };
  if (kind === Kind.CommaToken) {
    return { kind: 'sequence', expressions: flatten(context, node), start, end };
  }
  if (kind === Kind.EqualsToken) return lowerAssignment(context, node, span, host);

  const operator = compiler.tokenToString(kind) ?? '';
  if (kind >= Kind.FirstCompoundAssignment && kind <= Kind.LastCompoundAssignment) {
    return lowerUpdate(context, node.left, span, (current) =>
      combine(operator.slice(0, -1), current, context.lowerExpression(node.right), span),
    );
  }
  const left = context.lowerExpression(node.left);
  return combine(operator, left, context.lowerExpression(node.right), span);
}

export function lowerUnary(
  context: Context,
  { operator, operand }: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  span: Span,
): Expression {
  const { start, end } = span;
  if (operator === Kind.PlusPlusToken || operator === Kind.MinusMinusToken) {
    const one: Expression = { kind: 'literal', value: 1, start, end };
    const sign = operator === Kind.PlusPlusToken ? '+' : '-';
    return lowerUpdate(context, operand, span, (current) => combine(sign, current, one, span));
  }
  const value = context.lowerExpression(operand);
  return { kind: 'unary', operator: UNARY_OPERATORS[operator], operand: value, start, end };
}

export function lowerDelete(context: Context, node: ts.DeleteExpression, span: Span): Expression {
  const target = lowerAssignmentTarget(context, node.expression);
  return target.kind === 'member'
    ? { kind: 'delete', target, ...span }
    : { kind: 'unknown', ...span };
}

function combine(operator: string, left: Expression, right: Expression, span: Span): Expression {
  const { start, end } = span;
  if (operator === '+') return { kind: 'sum', operands: [left, right], start, end };
  if (operator === '&&' || operator === '||' || operator === '??') {
    return { kind: 'logical', operator, left, right, start, end };
  }
  return { kind: 'binary', operator, left, right, start, end };
}

/** The operands of a left-nested chain of one operator. */
function flatten(context: Context, chain: ts.BinaryExpression): Expression[] {
  const operands: ts.Expression[] = [];
  let node: ts.Expression = chain;
  while (
    compiler.isBinaryExpression(node) &&
    node.operatorToken.kind === chain.operatorToken.kind
  ) {
    operands.push(node.right);
    node = node.left;
  }
  operands.push(node);
  return operands.reverse().map((operand) => context.lowerExpression(operand));
}

function lowerAssignment(
  context: Context,
  node: ts.BinaryExpression,
  span: Span,
  host: Host | undefined,
): Expression {
  const { left, right } = node;
  const name = compiler.isPropertyAccessExpression(left)
    ? left.name.text
    : (dottedPath(left)[0] ?? '');
  const value = context.lowerExpression(right, { name, documented: host?.documented ?? [] });
  return { kind: 'assign', target: lowerAssignmentTarget(context, left), value, ...span };
}

/** Spells out `a += b`. Parts of the target that do work go to temporaries, to run only once. */
function lowerUpdate(
  context: Context,
  operand: ts.Expression,
  span: Span,
  update: (current: Expression) => Expression,
): Expression {
  const node = unwrap(operand);
  if (!isAccess(node) || isRepeatable(node)) {
    const value = update(context.lowerExpression(node));
    return { kind: 'assign', target: lowerAssignmentTarget(context, node), value, ...span };
  }

  const expressions: Expression[] = [];
  const hold = (part: ts.Expression): (() => Expression) => {
    const value = context.lowerExpression(part);
    const temporary = context.addBinding('', context.frame);
    expressions.push({ kind: 'assign', target: context.initialise(temporary), value, ...span });
    return () => context.read(temporary, value.start, value.end);
  };
  const object = hold(node.expression);
  const key = compiler.isPropertyAccessExpression(node)
    ? node.name.text
    : (staticKey(node.argumentExpression) ?? hold(node.argumentExpression));
  const member = (): MemberExpression => ({
    kind: 'member',
    object: object(),
    key: typeof key === 'string' ? key : key(),
    ...context.spanOf(node),
  });
  if (typeof key === 'string') context.assignedProperties.add(key);
  noteMutation(context, node);
  expressions.push({ kind: 'assign', target: member(), value: update(member()), ...span });
  return { kind: 'sequence', expressions, ...span };
}

function isRepeatable(expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (compiler.isPropertyAccessExpression(node)) return isRepeatable(node.expression);
  if (compiler.isElementAccessExpression(node)) {
    return isRepeatable(node.expression) && isRepeatable(node.argumentExpression);
  }
  return compiler.isToken(node);
}
