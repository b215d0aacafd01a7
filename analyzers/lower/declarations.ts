import type { ts } from 'ts-morph';
import { lowerClass } from './classes.js';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { type Host, lowerFunction } from './functions.js';
import { declaredName } from './hoisting.js';
import type { Expression, Span, Statement, Type } from './ir.js';
import { declaredType } from './jsdoc.js';
import { lowerBindingName } from './patterns.js';
import type { Binding } from './scopes.js';
import { isBlockScoped, Kind } from './syntax.js';
import { tagFrom } from './tags.js';
import { defineType } from './type-declarations.js';
import { lowerType } from './types.js';

type Declare = Extract<Statement, { kind: 'declare' }>;

export function declareValue(
  context: Context,
  name: string,
  value: Expression,
  span: Span,
): Declare {
  return { kind: 'declare', target: context.initialise(context.declare(name)), value, ...span };
}

export function lowerVariables(
  context: Context,
  list: ts.VariableDeclarationList,
  parent: ts.Node,
  output: Statement[],
): void {
  const isConst = (list.flags & compiler.NodeFlags.Const) !== 0;
  for (const node of list.declarations) {
    const { initializer, end } = node;
    if (!initializer && !isBlockScoped(list)) continue;
    const name = node.name.kind === Kind.Identifier ? node.name.text : '';
    const host: Host = { name, documented: [node, parent] };
    const value = initializer && context.lowerExpression(initializer, host);
    const target = lowerBindingName(context, node.name);
    const statement: Declare = { kind: 'declare', target, start: context.startOf(node), end };
    if (value) statement.value = value;
    const type = declaredType(context, node.type, host.documented);
    if (type) statement.type = lowerType(context, type);
    tagFrom(context, statement, host.documented, host.parameters);
    output.push(statement);
    if (isConst) noteFunction(context, context.scope.own(name), statement, output);
  }
}

export function lowerFunctionDeclaration(
  context: Context,
  node: ts.FunctionDeclaration,
  overloads: readonly ts.Node[],
  output: Statement[],
): void {
  const name = declaredName(node);
  const value = lowerFunction(context, node, { name, documented: overloads });
  const statement = declareValue(context, name, value, context.spanOf(node));
  output.push(statement);
  noteFunction(context, context.scope.own(name), statement, output);
}

function noteFunction(
  context: Context,
  binding: Binding | undefined,
  statement: Declare,
  siblings: Statement[],
): void {
  let { value } = statement;
  while (value?.kind === 'cast') value = value.value;
  if (!binding || value?.kind !== 'closure') return;
  binding.function = context.frames[value.function];
  binding.declaration = { statement, siblings };
}

export function lowerClassDeclaration(context: Context, node: ts.ClassDeclaration): Statement {
  const name = declaredName(node);
  const value = lowerClass(context, node, { name, documented: [] });
  const binding = context.declare(name);
  const type: Type = { kind: 'class', class: value.class };
  if (binding.isGlobal) type.slot = binding.slot;
  defineType(context, name, node, type);
  return declareValue(context, name, value, context.spanOf(node));
}
