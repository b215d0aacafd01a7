import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import type { Type, TypeMember } from './ir.js';
import { dottedPath, Kind, staticName } from './syntax.js';
import { tagFrom } from './tags.js';

type TypeSyntax =
  | ts.KeywordTypeNode
  | ts.TypeReferenceNode
  | ts.ExpressionWithTypeArguments
  | ts.ImportTypeNode
  | ts.TypeQueryNode
  | ts.TypeLiteralNode
  | ts.MappedTypeNode
  | ts.ArrayTypeNode
  | ts.TupleTypeNode
  | ts.UnionTypeNode
  | ts.IntersectionTypeNode
  | ts.ConditionalTypeNode
  | ts.IndexedAccessTypeNode
  | ts.FunctionTypeNode
  | ts.ConstructorTypeNode
  | ts.LiteralTypeNode
  | ts.TemplateLiteralTypeNode
  | ts.TypePredicateNode
  | ts.TypeOperatorNode
  | ts.ParenthesizedTypeNode
  | ts.NamedTupleMember
  | ts.OptionalTypeNode
  | ts.RestTypeNode
  | ts.JSDocTypeExpression
  | ts.JSDocNullableType
  | ts.JSDocNonNullableType
  | ts.JSDocOptionalType
  | ts.JSDocVariadicType
  | ts.JSDocFunctionType
  | ts.JSDocAllType
  | ts.JSDocTypeLiteral;

export function lowerType(context: Context, node: ts.TypeNode | undefined): Type {
  if (!node) return { kind: 'unknown' };
  context.descend(node);
  const type = lowerTypeSyntax(context, node as TypeSyntax);
  context.ascend();
  return type;
}

export function lowerTypes(context: Context, nodes: readonly ts.TypeNode[] = []): Type[] {
  return nodes.map((node) => lowerType(context, node));
}

function lowerTypeSyntax(context: Context, node: TypeSyntax): Type {
  switch (node.kind) {
    case Kind.TypeReference:
      return lowerReference(context, dottedPath(node.typeName), node.typeArguments);
    case Kind.StringKeyword:
    case Kind.TemplateLiteralType:
      return { kind: 'string' };
    case Kind.NumberKeyword:
    case Kind.BigIntKeyword:
      return { kind: 'number' };
    case Kind.BooleanKeyword:
      return { kind: 'boolean' };
    case Kind.LiteralType:
      return lowerLiteralType(node.literal);
    case Kind.UnionType:
      return { kind: 'union', types: lowerTypes(context, node.types) };
    case Kind.TypeLiteral:
      return lowerMembers(context, node.members);
    case Kind.ArrayType:
      return { kind: 'array', element: lowerType(context, node.elementType) };
    case Kind.UndefinedKeyword:
    case Kind.VoidKeyword:
    case Kind.NeverKeyword:
      return { kind: 'nullish' };
    case Kind.AnyKeyword:
    case Kind.JSDocAllType:
      return { kind: 'any' };
    case Kind.FunctionType:
    case Kind.ConstructorType:
    case Kind.JSDocFunctionType:
      return lowerSignature(context, node);
    case Kind.IntersectionType:
      return { kind: 'intersection', types: lowerTypes(context, node.types) };
    case Kind.ExpressionWithTypeArguments:
      return lowerReference(context, dottedPath(node.expression), node.typeArguments);
    case Kind.TypeQuery:
      return { kind: 'typeof', path: dottedPath(node.exprName) };
    case Kind.ImportType:
      return lowerImportType(context, node);
    case Kind.TupleType:
      return { kind: 'tuple', items: lowerTypes(context, node.elements) };
    case Kind.IndexedAccessType:
      return lowerIndexedType(context, node);
    case Kind.MappedType:
      return { kind: 'object', members: [], index: lowerType(context, node.type) };
    case Kind.ConditionalType:
      return { kind: 'union', types: lowerTypes(context, [node.trueType, node.falseType]) };
    case Kind.TypePredicate:
      return { kind: node.assertsModifier ? 'nullish' : 'boolean' };
    case Kind.TypeOperator:
      if (node.operator === Kind.ReadonlyKeyword) return lowerType(context, node.type);
      return { kind: node.operator === Kind.KeyOfKeyword ? 'string' : 'unknown' };
    case Kind.RestType:
      return { kind: 'indexed', object: lowerType(context, node.type), key: 0 };
    case Kind.ParenthesizedType:
    case Kind.NamedTupleMember:
    case Kind.OptionalType:
    case Kind.JSDocTypeExpression:
    case Kind.JSDocNullableType:
    case Kind.JSDocNonNullableType:
    case Kind.JSDocOptionalType:
      return lowerType(context, node.type);
    case Kind.JSDocVariadicType:
      return { kind: 'array', element: lowerType(context, node.type) };
    case Kind.JSDocTypeLiteral:
      return lowerJsDocObject(context, node);
    default:
      return { kind: 'unknown' };
  }
}

function lowerReference(context: Context, path: string[], args?: readonly ts.TypeNode[]): Type {
  const [first] = path;
  if (!first) return { kind: 'unknown' };
  const parameter = path.length === 1 ? context.typeParameters.get(first) : undefined;
  return parameter ?? { kind: 'named', path, args: lowerTypes(context, args) };
}

function lowerLiteralType(literal: ts.LiteralTypeNode['literal']): Type {
  if (compiler.isStringLiteralLike(literal)) return { kind: 'literal', value: literal.text };
  if (literal.kind === Kind.NullKeyword) return { kind: 'nullish' };
  if (literal.kind === Kind.TrueKeyword) return { kind: 'literal', value: true };
  if (literal.kind === Kind.FalseKeyword) return { kind: 'literal', value: false };
  const value = numberIn(literal);
  return value === undefined ? { kind: 'number' } : { kind: 'literal', value };
}

/** The value of `1` or `-1`, where JSON can hold it. */
export function numberIn(node: ts.Node): number | undefined {
  if (compiler.isPrefixUnaryExpression(node) && node.operator === Kind.MinusToken) {
    const magnitude = numberIn(node.operand);
    return magnitude && -magnitude;
  }
  const value = compiler.isNumericLiteral(node) ? Number(node.text) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

function lowerImportType(context: Context, node: ts.ImportTypeNode): Type {
  const { argument, qualifier } = node;
  if (!compiler.isLiteralTypeNode(argument) || !compiler.isStringLiteral(argument.literal)) {
    return { kind: 'unknown' };
  }
  const specifier = argument.literal.text;
  context.dependencies.add(specifier);
  const path = qualifier ? dottedPath(qualifier) : [];
  return { kind: 'imported', specifier, path, args: lowerTypes(context, node.typeArguments) };
}

function lowerIndexedType(context: Context, node: ts.IndexedAccessTypeNode): Type {
  const index = lowerType(context, node.indexType);
  const key = index.kind === 'literal' ? index.value : index.kind === 'number' && 0;
  return typeof key === 'boolean'
    ? { kind: 'unknown' }
    : { kind: 'indexed', object: lowerType(context, node.objectType), key };
}

function lowerSignature(context: Context, node: ts.SignatureDeclarationBase): Type {
  const returns = withConstraints(context, node.typeParameters, () =>
    lowerType(context, node.type),
  );
  return { kind: 'function', returns };
}

export function lowerMembers(
  context: Context,
  nodes: readonly (ts.TypeElement | ts.ClassElement)[],
): Type {
  const object: Type = { kind: 'object', members: [] };
  let callable: Type | undefined;
  for (const node of nodes) {
    const name = node.name && staticName(node.name);
    if (name !== undefined) {
      if (node.kind === Kind.SetAccessor) continue;
      const type = lowerMemberType(context, node);
      const member: TypeMember = { name, type, start: context.startOf(node), end: node.end };
      tagFrom(context, member, [node]);
      object.members.push(member);
    } else if (compiler.isIndexSignatureDeclaration(node)) {
      object.index = lowerType(context, node.type);
    } else if (compiler.isCallSignatureDeclaration(node)) {
      callable ??= lowerSignature(context, node);
    }
  }
  return callable ? { kind: 'intersection', types: [object, callable] } : object;
}

function lowerMemberType(context: Context, node: ts.Node & { type?: ts.TypeNode }): Type {
  return compiler.isMethodSignature(node) || compiler.isMethodDeclaration(node)
    ? lowerSignature(context, node)
    : lowerType(context, node.type);
}

function lowerJsDocObject(context: Context, node: ts.JSDocTypeLiteral): Type {
  const members = (node.jsDocPropertyTags ?? []).map(({ name, typeExpression, pos, end }) => ({
    name: compiler.isIdentifier(name) ? name.text : name.right.text,
    type: lowerType(context, typeExpression),
    start: pos,
    end,
  }));
  const object: Type = { kind: 'object', members };
  return node.isArrayType ? { kind: 'array', element: object } : object;
}

type TypeParameters = readonly ts.TypeParameterDeclaration[] | undefined;

/** Within `lower`, each type parameter stands for its constraint. */
export function withConstraints<Result>(
  context: Context,
  parameters: TypeParameters,
  lower: () => Result,
): Result {
  if (!parameters?.length) return lower();
  const outer = context.typeParameters;
  const inner = new Map(outer);
  context.typeParameters = inner;
  // Constraints do not see one another, as they may be circular or double in size at each step.
  for (const { name } of parameters) inner.set(name.text, { kind: 'unknown' });
  const constraints = parameters.map(
    ({ name, constraint }) => [name.text, lowerType(context, constraint)] as const,
  );
  for (const [name, constraint] of constraints) inner.set(name, constraint);
  const result = lower();
  context.typeParameters = outer;
  return result;
}
