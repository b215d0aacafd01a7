import type { ts } from 'ts-morph';
import { lowerCall, lowerTaggedTemplate } from './calls.js';
import { lowerClassExpression } from './classes.js';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { type Host, lowerFunction, lowerFunctionExpression } from './functions.js';
import type { Expression, MemberExpression } from './ir.js';
import { declaredType } from './jsdoc.js';
import { lowerJsx } from './jsx.js';
import { isUndeclared, lowerName, lowerSuper, lowerThis, moduleExports } from './names.js';
import { lowerProperty } from './objects.js';
import { lowerArguments } from './operands.js';
import { lowerBinary, lowerDelete, lowerUnary } from './operators.js';
import { lowerTemplateParts, noteDdl } from './strings.js';
import { isNamed, Kind, staticKey } from './syntax.js';
import { lowerType } from './types.js';

type ExpressionSyntax =
  | ts.Identifier
  | ts.PrivateIdentifier
  | ts.AccessExpression
  | ts.CallExpression
  | ts.NewExpression
  | ts.TaggedTemplateExpression
  | ts.StringLiteral
  | ts.TemplateLiteral
  | ts.NumericLiteral
  | ts.BigIntLiteral
  | ts.RegularExpressionLiteral
  | ts.BooleanLiteral
  | ts.NullLiteral
  | ts.ThisExpression
  | ts.SuperExpression
  | ts.OmittedExpression
  | ts.ObjectLiteralExpression
  | ts.ArrayLiteralExpression
  | ts.ArrowFunction
  | ts.FunctionExpression
  | ts.ClassExpression
  | ts.BinaryExpression
  | ts.PrefixUnaryExpression
  | ts.PostfixUnaryExpression
  | ts.TypeOfExpression
  | ts.VoidExpression
  | ts.DeleteExpression
  | ts.ConditionalExpression
  | ts.AwaitExpression
  | ts.YieldExpression
  | ts.ParenthesizedExpression
  | ts.AssertionExpression
  | ts.SatisfiesExpression
  | ts.NonNullExpression
  | ts.ExpressionWithTypeArguments
  | ts.JsxElement
  | ts.JsxSelfClosingElement
  | ts.JsxFragment;

export function lowerExpression(context: Context, node: ts.Expression, host?: Host): Expression {
  context.descend(node);
  const expression = lowerExpressionSyntax(context, node as ExpressionSyntax, host);
  context.ascend();
  return expression;
}

/** The cases are tried in turn, so the common ones come first. */
function lowerExpressionSyntax(
  context: Context,
  node: ExpressionSyntax,
  host: Host | undefined,
): Expression {
  const start = context.startOf(node);
  const { end } = node;
  switch (node.kind) {
    case Kind.Identifier:
      return lowerName(context, node.text, start, end);
    case Kind.PropertyAccessExpression:
    case Kind.ElementAccessExpression:
      return lowerMember(context, node, start, end);
    case Kind.StringLiteral:
    case Kind.NoSubstitutionTemplateLiteral:
      noteDdl(context, node.text, start, end);
      return { kind: 'literal', value: node.text, start, end };
    case Kind.CallExpression:
    case Kind.NewExpression:
      return lowerCall(context, node, { start, end }, host);
    case Kind.BinaryExpression:
      return lowerBinary(context, node, { start, end }, host);
    case Kind.ObjectLiteralExpression: {
      const properties = node.properties.map((property) => lowerProperty(context, property));
      return { kind: 'object', properties, start, end };
    }
    case Kind.NumericLiteral:
      return lowerNumber(node.text, start, end);
    case Kind.ArrowFunction:
      return lowerFunction(context, node, host);
    case Kind.AwaitExpression:
      return { kind: 'await', value: lowerExpression(context, node.expression), start, end };
    case Kind.JsxElement:
    case Kind.JsxSelfClosingElement:
    case Kind.JsxFragment:
      return lowerJsx(context, node, { start, end });
    case Kind.TrueKeyword:
    case Kind.FalseKeyword:
      return { kind: 'literal', value: node.kind === Kind.TrueKeyword, start, end };
    case Kind.NullKeyword:
      return { kind: 'literal', value: null, start, end };
    case Kind.ArrayLiteralExpression:
      return { kind: 'array', items: lowerArguments(context, node.elements), start, end };
    case Kind.PrefixUnaryExpression:
    case Kind.PostfixUnaryExpression:
      return lowerUnary(context, node, { start, end });
    case Kind.TemplateExpression: {
      const { strings, values } = lowerTemplateParts(context, node, { start, end });
      return { kind: 'template', strings, values, start, end };
    }
    case Kind.ConditionalExpression:
      return {
        kind: 'conditional',
        test: lowerExpression(context, node.condition),
        whenTrue: lowerExpression(context, node.whenTrue),
        whenFalse: lowerExpression(context, node.whenFalse),
        start,
        end,
      };
    case Kind.ParenthesizedExpression:
      return lowerCast(context, node, declaredType(context, undefined, [node]), host);
    case Kind.AsExpression:
    case Kind.TypeAssertionExpression:
      return lowerCast(context, node, node.type, host);
    case Kind.NonNullExpression:
    case Kind.SatisfiesExpression:
    case Kind.ExpressionWithTypeArguments:
      return lowerExpression(context, node.expression, host);
    case Kind.ThisKeyword:
      return lowerThis(context, { start, end });
    case Kind.TypeOfExpression:
    case Kind.VoidExpression: {
      const operator = node.kind === Kind.VoidExpression ? 'void' : 'typeof';
      const operand = lowerExpression(context, node.expression);
      return { kind: 'unary', operator, operand, start, end };
    }
    case Kind.RegularExpressionLiteral: {
      const close = node.text.lastIndexOf('/');
      const pattern = node.text.slice(1, close);
      return { kind: 'regex', pattern, flags: node.text.slice(close + 1), start, end };
    }
    case Kind.FunctionExpression:
      return lowerFunctionExpression(context, node, host);
    case Kind.TaggedTemplateExpression:
      return lowerTaggedTemplate(context, node, { start, end });
    case Kind.ClassExpression:
      return lowerClassExpression(context, node, host);
    case Kind.SuperKeyword:
      return lowerSuper(context, { start, end });
    case Kind.DeleteExpression:
      return lowerDelete(context, node, { start, end });
    case Kind.YieldExpression: {
      const value: Expression = node.expression
        ? lowerExpression(context, node.expression)
        : { kind: 'undefined', start, end };
      return { kind: 'yield', value, delegates: node.asteriskToken !== undefined, start, end };
    }
    case Kind.BigIntLiteral:
      return lowerNumber(node.text.slice(0, -1), start, end);
    case Kind.PrivateIdentifier:
      return { kind: 'literal', value: node.text, start, end };
    case Kind.OmittedExpression:
      return { kind: 'undefined', start, end };
    default:
      return { kind: 'unknown', start, end };
  }
}

function lowerNumber(digits: string, start: number, end: number): Expression {
  const value = Number(digits);
  return Number.isFinite(value)
    ? { kind: 'literal', value, start, end }
    : { kind: 'unknown', start, end };
}

function lowerMember(
  context: Context,
  node: ts.AccessExpression,
  start: number,
  end: number,
): MemberExpression {
  const name =
    node.kind === Kind.PropertyAccessExpression
      ? node.name.text
      : staticKey(node.argumentExpression);
  if (name === 'exports' && isNamed(node.expression, 'module') && isUndeclared(context, 'module')) {
    return moduleExports(context, { start, end });
  }
  const object = lowerExpression(context, node.expression);
  const key =
    name ?? lowerExpression(context, (node as ts.ElementAccessExpression).argumentExpression);
  const member: MemberExpression = { kind: 'member', object, key, start, end };
  if (node.flags & compiler.NodeFlags.OptionalChain) member.optional = true;
  return member;
}

function lowerCast(
  context: Context,
  node: ts.AssertionExpression | ts.ParenthesizedExpression,
  type: ts.TypeNode | undefined,
  host: Host | undefined,
): Expression {
  const value = lowerExpression(context, node.expression, host);
  if (
    !type ||
    compiler.isConstTypeReference(compiler.isJSDocTypeExpression(type) ? type.type : type)
  ) {
    return value;
  }
  const start = context.startOf(node);
  return { kind: 'cast', value, type: lowerType(context, type), start, end: node.end };
}
