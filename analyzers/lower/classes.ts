import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import {
  addDecorators,
  type Closure,
  defineFunction,
  fillFunction,
  type Host,
  lowerFunction,
  valueParameters,
} from './functions.js';
import { hoistVars } from './hoisting.js';
import type { ClassDef, Expression, Key, Member, Span, Statement } from './ir.js';
import { declaredType } from './jsdoc.js';
import { lowerName, lowerSuper, lowerThis, thisBinding } from './names.js';
import { accessorKind } from './objects.js';
import { assignment, lowerKey } from './operands.js';
import { Scope } from './scopes.js';
import { hasModifier, Kind, staticName, unwrap } from './syntax.js';
import { tagFrom } from './tags.js';
import { lowerHeritage } from './type-declarations.js';
import { lowerType, withConstraints } from './types.js';

type ClassValue = Extract<Expression, { kind: 'class' }>;
type MemberSyntax = ts.PropertyDeclaration | ts.MethodDeclaration | ts.AccessorDeclaration;

const PARAMETER_PROPERTY_MODIFIERS = [
  Kind.PublicKeyword,
  Kind.ProtectedKeyword,
  Kind.PrivateKeyword,
  Kind.ReadonlyKeyword,
  Kind.OverrideKeyword,
] as const;

export function lowerClassExpression(
  context: Context,
  node: ts.ClassExpression,
  host: Host | undefined,
): Expression {
  const { name } = node;
  if (!name) return lowerClass(context, node, host);
  return context.inBlock(() => {
    const binding = context.declare(name.text);
    const value = lowerClass(context, node, host);
    if (binding.uses.length === 0) return value;
    return { kind: 'assign', target: context.initialise(binding), value, ...context.spanOf(node) };
  });
}

export function lowerClass(
  context: Context,
  node: ts.ClassLikeDeclaration,
  host: Host | undefined,
): ClassValue {
  return withConstraints(context, node.typeParameters, () => {
    const span = context.spanOf(node);
    const name = node.name?.text ?? host?.name ?? '';
    const heritage = lowerHeritage(context, node);
    const definition: ClassDef = { name, constructorFunction: -1, members: [], heritage, ...span };
    const index = context.classes.push(definition) - 1;
    tagFrom(context, definition, [node, ...(host?.documented ?? [])]);
    addDecorators(context, definition, node);

    const value: ClassValue = { kind: 'class', class: index, closures: [], ...span };
    const parent = node.heritageClauses?.find(({ token }) => token === Kind.ExtendsKeyword);
    if (parent?.types[0]) value.parent = context.lowerExpression(parent.types[0]);

    const constructor = lowerConstructor(context, node, value, definition.members);
    definition.constructorFunction = constructor.function;
    value.closures.push(constructor);
    for (const member of node.members) {
      if (isMember(member)) definition.members.push(lowerMember(context, member, value));
    }
    const statics = lowerStatics(context, node, index);
    if (statics) value.statics = statics;
    return value;
  });
}

/** An overload signature is not a member; an abstract method is one that has no function. */
function isMember(node: ts.ClassElement): node is MemberSyntax {
  if (compiler.isPropertyDeclaration(node)) return true;
  if (!compiler.isMethodDeclaration(node) && !compiler.isAccessor(node)) return false;
  return node.body !== undefined || hasModifier(node, Kind.AbstractKeyword);
}

function isStatic(node: MemberSyntax | ts.ParameterDeclaration): boolean {
  return hasModifier(node, Kind.StaticKeyword);
}

function functionOf(node: MemberSyntax): ts.FunctionLikeDeclaration | undefined {
  if (!compiler.isPropertyDeclaration(node)) return node.body && node;
  if (!node.initializer || isStatic(node) || staticName(node.name) === undefined) return undefined;
  const value = unwrap(node.initializer);
  return compiler.isArrowFunction(value) || compiler.isFunctionExpression(value)
    ? value
    : undefined;
}

function describeMember(
  context: Context,
  node: MemberSyntax | ts.ParameterDeclaration,
  name: string,
): Member {
  return {
    name,
    kind: accessorKind(node) ?? (compiler.isMethodDeclaration(node) ? 'method' : 'field'),
    isStatic: isStatic(node),
    isPrivate: name.startsWith('#') || hasModifier(node, Kind.PrivateKeyword),
    ...context.spanOf(node),
  };
}

function lowerMember(context: Context, node: MemberSyntax, owner: ClassValue): Member {
  const name = staticName(node.name) ?? node.name.getText(context.source);
  const member = describeMember(context, node, name);
  const host: Host = { name, documented: [node] };
  const type = member.kind === 'field' && declaredType(context, node.type, [node]);
  if (type) member.type = lowerType(context, type);

  const implementation = functionOf(node);
  if (implementation) {
    const closure = lowerFunction(context, implementation, host, owner.class);
    owner.closures.push(closure);
    member.function = closure.function;
    if (member.kind === 'field') member.kind = 'method';
  }
  tagFrom(context, member, host.documented, host.parameters);
  addDecorators(context, member, node);
  return member;
}

function lowerConstructor(
  context: Context,
  node: ts.ClassLikeDeclaration,
  owner: ClassValue,
  members: Member[],
): Closure {
  const written = node.members.filter(compiler.isConstructorDeclaration).find(({ body }) => body);
  const span = context.spanOf(written ?? node);
  const classScope = context.scope;
  return defineFunction(context, { name: 'constructor', span, owner: owner.class }, (frame) => {
    if (written) fillFunction(context, written);
    else if (owner.parent) forwardToParent(context, span);

    const initialisers = written ? lowerParameterProperties(context, written, members) : [];
    // Field initialisers do not see the constructor's variables.
    context.within(new Scope(frame, classScope), () => {
      for (const field of node.members.filter(compiler.isPropertyDeclaration)) {
        if (!isStatic(field) && !functionOf(field)) lowerField(context, field, initialisers);
      }
    });
    const { body } = frame.definition;
    body.splice(body.findIndex(isSuperCall) + 1, 0, ...initialisers);
  });
}

function forwardToParent(context: Context, span: Span): void {
  const { params, body } = context.frame.definition;
  const binding = context.addBinding('args', context.frame);
  params.push({ name: 'args', target: context.initialise(binding), rest: true, ...span });
  const value: Expression = {
    kind: 'call',
    callee: lowerSuper(context, span),
    args: [{ kind: 'spread', value: context.read(binding, span.start, span.end) }],
    isDiscarded: true,
    ...span,
  };
  body.push({ kind: 'expression', value, ...span });
}

function isSuperCall(statement: Statement): boolean {
  return (
    statement.kind === 'expression' &&
    statement.value.kind === 'call' &&
    statement.value.callee.kind === 'super'
  );
}

function lowerParameterProperties(
  context: Context,
  node: ts.ConstructorDeclaration,
  members: Member[],
): Statement[] {
  const parameters = valueParameters(node);
  return context.frame.definition.params.flatMap(({ name, type, tags, start, end }, position) => {
    const parameter = parameters[position];
    if (!parameter || !PARAMETER_PROPERTY_MODIFIERS.some((kind) => hasModifier(parameter, kind))) {
      return [];
    }
    const member = describeMember(context, parameter, name);
    if (type) member.type = type;
    if (tags) member.tags = tags;
    members.push(member);
    return assignToThis(context, name, lowerName(context, name, start, end), { start, end });
  });
}

function lowerField(context: Context, node: ts.PropertyDeclaration, output: Statement[]): void {
  if (!node.initializer) return;
  const key = lowerKey(context, node.name);
  const host = { name: typeof key === 'string' ? key : '', documented: [node] };
  const value = context.lowerExpression(node.initializer, host);
  output.push(assignToThis(context, key, value, context.spanOf(node)));
}

function assignToThis(context: Context, key: Key, value: Expression, span: Span): Statement {
  const object = lowerThis(context, span);
  return assignment({ kind: 'member', object, key, ...span }, value, span);
}

function lowerStatics(
  context: Context,
  node: ts.ClassLikeDeclaration,
  owner: number,
): Closure | undefined {
  const parts = node.members.filter(
    (member): member is ts.PropertyDeclaration | ts.ClassStaticBlockDeclaration =>
      compiler.isClassStaticBlockDeclaration(member) ||
      (compiler.isPropertyDeclaration(member) &&
        isStatic(member) &&
        member.initializer !== undefined),
  );
  if (parts.length === 0) return undefined;
  const header = { name: '', span: context.spanOf(node), owner };
  return defineFunction(context, header, ({ definition }) => {
    // This runs before the class is stored in its variable.
    if (node.name) context.scope.bind(node.name.text, thisBinding(context));
    for (const part of parts) {
      if (compiler.isPropertyDeclaration(part)) {
        lowerField(context, part, definition.body);
        continue;
      }
      context.inBlock(() => {
        hoistVars(context, part.body);
        context.lowerStatements(part.body.statements, definition.body);
      });
    }
  });
}
