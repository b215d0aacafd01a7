import type { ts } from 'ts-morph';
import type { Context } from './context.js';
import type { Host } from './functions.js';
import type { Argument, Expression, Key, MemberExpression, Span, Statement } from './ir.js';
import { Kind, staticName } from './syntax.js';

export function lowerArguments(
  context: Context,
  nodes: readonly ts.Expression[],
  host?: Host,
): Argument[] {
  return nodes.map((node) =>
    node.kind === Kind.SpreadElement
      ? { kind: 'spread', value: context.lowerExpression((node as ts.SpreadElement).expression) }
      : context.lowerExpression(node, host),
  );
}

export function lowerKey(context: Context, name: ts.PropertyName): Key {
  return staticName(name) ?? context.lowerExpression((name as ts.ComputedPropertyName).expression);
}

export function assignment(target: MemberExpression, value: Expression, span: Span): Statement {
  return { kind: 'expression', value: { kind: 'assign', target, value, ...span }, ...span };
}
