import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';

export const Kind = compiler.SyntaxKind;

type Wrapper = ts.ParenthesizedExpression | ts.AssertionExpression | ts.NonNullExpression;

export function hasModifier(
  node: { modifiers?: readonly ts.ModifierLike[] },
  kind: ts.ModifierSyntaxKind,
): boolean {
  return node.modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}

/** Removes the parentheses and type syntax around an expression. */
export function unwrap(node: ts.Expression): ts.Expression {
  switch (node.kind) {
    case Kind.ParenthesizedExpression:
    case Kind.AsExpression:
    case Kind.TypeAssertionExpression:
    case Kind.SatisfiesExpression:
    case Kind.NonNullExpression:
      return unwrap((node as Wrapper).expression);
    default:
      return node;
  }
}

/** The key that a property name stands for, unless it is only known at run time. */
export function staticName(name: ts.PropertyName): string | undefined {
  return name.kind === Kind.ComputedPropertyName ? staticKey(name.expression) : name.text;
}

export function staticKey(node: ts.Expression): string | undefined {
  if (compiler.isStringLiteralLike(node) || compiler.isNumericLiteral(node)) return node.text;
  if (!compiler.isPropertyAccessExpression(node) || !isNamed(node.expression, 'Symbol')) {
    return undefined;
  }
  const symbol = node.name.text;
  return symbol === 'iterator' || symbol === 'asyncIterator' ? `@${symbol}` : undefined;
}

export function isNamed(node: ts.Node, name: string): boolean {
  return node.kind === Kind.Identifier && (node as ts.Identifier).text === name;
}

/** The variables that declarations or parameters bind. */
export function boundNames(
  nodes: readonly (ts.VariableDeclaration | ts.ParameterDeclaration | ts.ArrayBindingElement)[],
  names: string[] = [],
): string[] {
  for (const node of nodes) {
    if (node.kind === Kind.OmittedExpression) continue;
    if (node.name.kind === Kind.Identifier) names.push(node.name.text);
    else boundNames(node.name.elements, names);
  }
  return names;
}

/** The names in `a.b.c`; none for any other expression. */
export function dottedPath(node: ts.Node): string[] {
  if (compiler.isIdentifier(node)) return [node.text];
  if (compiler.isQualifiedName(node)) return [...dottedPath(node.left), node.right.text];
  if (!compiler.isPropertyAccessExpression(node)) return [];
  const path = dottedPath(node.expression);
  return path.length > 0 ? [...path, node.name.text] : [];
}

export function isBlockScoped(list: ts.VariableDeclarationList): boolean {
  return (list.flags & compiler.NodeFlags.BlockScoped) !== 0;
}

export function startsWithUseServer(statements: readonly ts.Statement[]): boolean {
  for (const statement of statements) {
    if (
      !compiler.isExpressionStatement(statement) ||
      !compiler.isStringLiteral(statement.expression)
    ) {
      break;
    }
    if (statement.expression.text === 'use server') return true;
  }
  return false;
}

/** The comments in a stretch of text that holds no string, template or regular expression. */
export function commentsIn(trivia: string): RegExpExecArray[] {
  return [...trivia.matchAll(/\/\/.*|\/\*[^]*?\*\//g)];
}
