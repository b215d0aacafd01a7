import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import type { Pattern } from './ir.js';
import { lowerKey } from './operands.js';
import { Kind, unwrap } from './syntax.js';

type ObjectPattern = Extract<Pattern, { kind: 'objectPattern' }>;
type ArrayPattern = Extract<Pattern, { kind: 'arrayPattern' }>;

/** The target of a declaration whose names are already in scope. */
export function lowerBindingName(context: Context, name: ts.BindingName): Pattern {
  if (name.kind === Kind.Identifier) {
    return context.initialise(context.scope.lookUp(name.text) ?? context.declare(name.text));
  }
  context.descend(name);
  const pattern =
    name.kind === Kind.ObjectBindingPattern
      ? lowerObjectBinding(context, name)
      : lowerArrayBinding(context, name);
  context.ascend();
  return pattern;
}

function lowerObjectBinding(context: Context, node: ts.ObjectBindingPattern): Pattern {
  const pattern: ObjectPattern = { kind: 'objectPattern', properties: [] };
  for (const element of node.elements) {
    if (element.dotDotDotToken) {
      pattern.rest = lowerBindingElement(context, element);
    } else {
      // Without a property name, the parser accepts only an identifier.
      const key = lowerKey(context, element.propertyName ?? (element.name as ts.Identifier));
      pattern.properties.push({ key, target: lowerBindingElement(context, element) });
    }
  }
  return pattern;
}

function lowerArrayBinding(context: Context, node: ts.ArrayBindingPattern): Pattern {
  const pattern: ArrayPattern = { kind: 'arrayPattern', items: [] };
  for (const element of node.elements) {
    if (element.kind === Kind.OmittedExpression) pattern.items.push(null);
    else if (element.dotDotDotToken) pattern.rest = lowerBindingElement(context, element);
    else pattern.items.push(lowerBindingElement(context, element));
  }
  return pattern;
}

function lowerBindingElement(context: Context, { name, initializer }: ts.BindingElement): Pattern {
  return withDefault(context, initializer, () => lowerBindingName(context, name));
}

export function withDefault(
  context: Context,
  initializer: ts.Expression | undefined,
  lowerTarget: () => Pattern,
): Pattern {
  if (!initializer) return lowerTarget();
  const fallback = context.lowerExpression(initializer);
  return { kind: 'default', target: lowerTarget(), fallback };
}

export function lowerAssignmentTarget(context: Context, expression: ts.Expression): Pattern {
  context.descend(expression);
  const pattern = lowerUnwrappedTarget(context, unwrap(expression));
  context.ascend();
  return pattern;
}

function lowerUnwrappedTarget(context: Context, node: ts.Expression): Pattern {
  if (compiler.isIdentifier(node)) {
    const binding = context.scope.lookUp(node.text);
    return binding ? context.reassign(binding) : { kind: 'discard' };
  }
  if (compiler.isObjectLiteralExpression(node)) return lowerObjectTarget(context, node);
  if (compiler.isArrayLiteralExpression(node)) return lowerArrayTarget(context, node);
  if (compiler.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken) {
    return withDefault(context, node.right, () => lowerAssignmentTarget(context, node.left));
  }
  const member = context.lowerExpression(node);
  if (member.kind !== 'member') return { kind: 'discard' };
  if (typeof member.key === 'string') context.assignedProperties.add(member.key);
  noteMutation(context, node);
  return member;
}

/** Records that the variable at the root of `a.b.c` has its properties assigned. */
export function noteMutation(context: Context, member: ts.Expression): void {
  let root = unwrap(member);
  while (isAccess(root)) root = unwrap(root.expression);
  const binding = compiler.isIdentifier(root) ? context.scope.lookUp(root.text) : undefined;
  if (binding) binding.hasAssignedProperties = true;
}

export function isAccess(node: ts.Node): node is ts.AccessExpression {
  return node.kind === Kind.PropertyAccessExpression || node.kind === Kind.ElementAccessExpression;
}

function lowerObjectTarget(context: Context, node: ts.ObjectLiteralExpression): Pattern {
  const pattern: ObjectPattern = { kind: 'objectPattern', properties: [] };
  for (const property of node.properties) {
    if (property.kind === Kind.SpreadAssignment) {
      pattern.rest = lowerAssignmentTarget(context, property.expression);
    } else if (property.kind === Kind.PropertyAssignment) {
      const key = lowerKey(context, property.name);
      pattern.properties.push({
        key,
        target: lowerAssignmentTarget(context, property.initializer),
      });
    } else if (property.kind === Kind.ShorthandPropertyAssignment) {
      const { name, objectAssignmentInitializer: fallback } = property;
      const target = withDefault(context, fallback, () => lowerAssignmentTarget(context, name));
      pattern.properties.push({ key: name.text, target });
    }
  }
  return pattern;
}

function lowerArrayTarget(context: Context, node: ts.ArrayLiteralExpression): Pattern {
  const pattern: ArrayPattern = { kind: 'arrayPattern', items: [] };
  for (const item of node.elements) {
    if (compiler.isOmittedExpression(item)) pattern.items.push(null);
    else if (compiler.isSpreadElement(item)) {
      pattern.rest = lowerAssignmentTarget(context, item.expression);
    } else pattern.items.push(lowerAssignmentTarget(context, item));
  }
  return pattern;
}
