import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import type { Host } from './functions.js';
import type { CallExpression, Expression, Span } from './ir.js';
import { isUndeclared } from './names.js';
import { lowerArguments } from './operands.js';
import { lowerTemplateParts } from './strings.js';
import { isNamed, Kind } from './syntax.js';
import { lowerTypes } from './types.js';

/** Methods that only gather the results of the calls in a list. */
const BATCH_METHODS = new Set(['all', 'allSettled', '$transaction', 'batch']);

export function lowerCall(
  context: Context,
  node: ts.CallExpression | ts.NewExpression,
  span: Span,
  host: Host | undefined,
): Expression {
  const { start, end } = span;
  const isDynamic = node.expression.kind === Kind.ImportKeyword;
  const first = node.arguments?.[0];
  if (first && (isDynamic || isRequire(context, node.expression))) {
    const specifier = compiler.isStringLiteralLike(first)
      ? first.text
      : context.lowerExpression(first);
    if (typeof specifier === 'string') context.dependencies.add(specifier);
    return { kind: 'require', specifier, isDynamic, start, end };
  }

  const callee = context.lowerExpression(node.expression);
  const args = lowerArguments(context, node.arguments ?? [], host && throughWrapper(context, host));
  const call: CallExpression = { kind: 'call', callee, args, start, end };
  if (node.kind === Kind.NewExpression) call.isNew = true;
  if (node.typeArguments) call.typeArgs = lowerTypes(context, node.typeArguments);
  return call;
}

function isRequire(context: Context, callee: ts.Expression): boolean {
  return isNamed(callee, 'require') && isUndeclared(context, 'require');
}

/** Inside a function, `const allowed = rows.filter(…)` names a result and not the callback. */
function throughWrapper(context: Context, host: Host): Host {
  if (context.frame === context.topLevel.frame || host.name === '') return host;
  return { name: '', documented: host.documented, parameters: (host.parameters ??= []) };
}

export function lowerTaggedTemplate(
  context: Context,
  node: ts.TaggedTemplateExpression,
  span: Span,
): Expression {
  const callee = context.lowerExpression(node.tag);
  const template = context.spanOf(node.template);
  const { strings, values } = lowerTemplateParts(context, node.template, template);
  const items = strings.map((value): Expression => ({ kind: 'literal', value, ...template }));
  const args: Expression[] = [{ kind: 'array', items, ...template }, ...values];
  const call: CallExpression = { kind: 'call', callee, args, isTagged: true, ...span };
  if (node.typeArguments) call.typeArgs = lowerTypes(context, node.typeArguments);
  return call;
}

export function markDiscarded(value: Expression): void {
  if (value.kind === 'await' || value.kind === 'cast') {
    markDiscarded(value.value);
  } else if (value.kind === 'unary' && value.operator === 'void') {
    markDiscarded(value.operand);
  } else if (value.kind === 'call') {
    value.isDiscarded = true;
    const { callee } = value;
    if (callee.kind !== 'member' || typeof callee.key !== 'string') return;
    if (callee.key === 'catch') markDiscarded(callee.object);
    const [batch] = value.args;
    if (batch?.kind !== 'array' || !BATCH_METHODS.has(callee.key)) return;
    for (const item of batch.items) if (item.kind !== 'spread') markDiscarded(item);
  }
}
