import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import type { Argument, Expression, Property, Span } from './ir.js';
import { Kind } from './syntax.js';

export function lowerJsx(
  context: Context,
  node: ts.JsxElement | ts.JsxSelfClosingElement | ts.JsxFragment,
  { start, end }: Span,
): Expression {
  if (node.kind === Kind.JsxFragment) {
    return { kind: 'jsx', tag: '', props: [], children: lowerChildren(context, node), start, end };
  }
  const opening = node.kind === Kind.JsxElement ? node.openingElement : node;
  const tag = lowerTag(context, opening.tagName);
  const props = opening.attributes.properties.map((prop) => lowerAttribute(context, prop));
  const children = node.kind === Kind.JsxElement ? lowerChildren(context, node) : [];
  return { kind: 'jsx', tag, props, children, start, end };
}

function lowerTag(context: Context, node: ts.JsxTagNameExpression): string | Expression {
  if (node.kind === Kind.JsxNamespacedName) return nameOf(node);
  const isIntrinsic = node.kind === Kind.Identifier && /^[a-z]|-/.test(node.text);
  return isIntrinsic ? node.text : context.lowerExpression(node);
}

function nameOf(node: ts.JsxAttributeName): string {
  return node.kind === Kind.Identifier ? node.text : `${node.namespace.text}:${node.name.text}`;
}

function lowerAttribute(context: Context, node: ts.JsxAttributeLike): Property {
  if (node.kind === Kind.JsxSpreadAttribute) {
    return { kind: 'spread', value: context.lowerExpression(node.expression) };
  }
  const { initializer, end } = node;
  const start = context.startOf(node);
  const key = nameOf(node.name);
  const given =
    initializer && compiler.isJsxExpression(initializer) ? initializer.expression : initializer;
  const value: Expression = given
    ? context.lowerExpression(given, { name: key, documented: [] })
    : { kind: 'literal', value: true, start, end };
  return { kind: 'property', key, value, start, end };
}

function lowerChildren(context: Context, node: ts.JsxElement | ts.JsxFragment): Argument[] {
  const children: Argument[] = [];
  for (const child of node.children) {
    if (child.kind === Kind.JsxText) continue;
    if (child.kind !== Kind.JsxExpression) {
      children.push(context.lowerExpression(child));
    } else if (child.expression) {
      const value = context.lowerExpression(child.expression);
      children.push(child.dotDotDotToken ? { kind: 'spread', value } : value);
    }
  }
  return children;
}
