import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { hoistVars } from './hoisting.js';
import type { ClosureExpression, Expression, Param, Span } from './ir.js';
import { declaredType, jsDocTags, parameterType } from './jsdoc.js';
import { lowerBindingName, withDefault } from './patterns.js';
import { type Frame, Scope } from './scopes.js';
import { boundNames, hasModifier, isNamed, Kind, startsWithUseServer } from './syntax.js';
import { addTags, mentionsOn, subjectOf, tagFrom } from './tags.js';
import { lowerType, withConstraints } from './types.js';

/** The variable, property or export that a value is given to. */
export interface Host {
  name: string;
  /** The nodes whose comments describe the value. */
  documented: readonly ts.Node[];
  /** Filled in with the parameter names of the functions that it is given. */
  parameters?: string[];
}

export type Closure = Span & ClosureExpression;

/** Adds a function to the module, lets `fill` lower into it, and gives a closure of it. */
export function defineFunction(
  context: Context,
  header: { name: string; span: Span; owner?: number | undefined; isArrow?: boolean },
  fill: (frame: Frame) => void,
): Closure {
  const { name, span, owner, isArrow } = header;
  const parent = context.frame;
  const frame = context.addFrame(name, span, parent.index, isArrow ? parent.receiver : undefined);
  if (owner !== undefined) frame.definition.owner = owner;
  const { start, end } = span;
  const node: Closure = { kind: 'closure', function: frame.index, captures: [], start, end };
  frame.sites.push({ node, frame: parent, time: context.now() });
  context.within(new Scope(frame, context.scope), () => {
    fill(frame);
  });
  return node;
}

/** An arrow that is a class's method takes `this` as any method does. */
export function lowerFunction(
  context: Context,
  node: ts.FunctionLikeDeclaration,
  host: Host | undefined,
  owner?: number,
): Closure {
  const ownName = node.kind === Kind.FunctionExpression ? node.name?.text : undefined;
  const header = {
    name: ownName ?? host?.name ?? '',
    span: context.spanOf(node),
    owner,
    isArrow: node.kind === Kind.ArrowFunction && owner === undefined,
  };
  return defineFunction(context, header, () => {
    fillFunction(context, node, host);
  });
}

export function lowerFunctionExpression(
  context: Context,
  node: ts.FunctionExpression,
  host: Host | undefined,
): Expression {
  const { name } = node;
  if (!name) return lowerFunction(context, node, host);
  return context.inBlock(() => {
    const binding = context.declare(name.text);
    const value = lowerFunction(context, node, host);
    if (!binding.isStable) {
      return {
        kind: 'assign',
        target: context.initialise(binding),
        value,
        ...context.spanOf(node),
      };
    }
    binding.function = context.frames[value.function];
    return value;
  });
}

/** Lowers the signature and body of `node` into the current frame. */
export function fillFunction(
  context: Context,
  node: ts.FunctionLikeDeclaration,
  host?: Host,
): void {
  const { definition } = context.frame;
  const documented = host ? [node, ...host.documented] : [node];
  const docTags = jsDocTags(context, documented);
  definition.isAsync = hasModifier(node, Kind.AsyncKeyword);
  definition.isGenerator = node.asteriskToken !== undefined;

  const typeParameters =
    node.typeParameters ??
    docTags.filter(compiler.isJSDocTemplateTag).flatMap((tag) => tag.typeParameters);
  withConstraints(context, typeParameters, () => {
    const parameters = valueParameters(node);
    for (const name of boundNames(parameters)) context.declare(name);
    definition.params = parameters.map((parameter, position) =>
      lowerParameter(context, parameter, parameterType(docTags, parameter, position)),
    );
    const returns = node.type ?? docTags.find(compiler.isJSDocReturnTag)?.typeExpression;
    if (returns) definition.returns = lowerType(context, returns);
    if (context.mayHaveTags) tagFunction(context, parameters, documented, host);
    if (node.body) lowerBody(context, node.body);
  });
}

export function valueParameters(
  node: ts.FunctionLikeDeclaration,
): readonly ts.ParameterDeclaration[] {
  const [first] = node.parameters;
  return first && isNamed(first.name, 'this') ? node.parameters.slice(1) : node.parameters;
}

function lowerParameter(
  context: Context,
  node: ts.ParameterDeclaration,
  documentedType: ts.TypeNode | undefined,
): Param {
  const param: Param = {
    name: node.name.kind === Kind.Identifier ? node.name.text : '',
    target: withDefault(context, node.initializer, () => lowerBindingName(context, node.name)),
    start: context.startOf(node),
    end: node.end,
  };
  if (node.dotDotDotToken) param.rest = true;
  const type = declaredType(context, node.type, [node]) ?? documentedType;
  if (type) param.type = lowerType(context, type);
  tagFrom(context, param, [node]);
  addDecorators(context, param, node);
  return param;
}

function tagFunction(
  context: Context,
  parameters: readonly ts.ParameterDeclaration[],
  documented: readonly ts.Node[],
  host: Host | undefined,
): void {
  const { definition } = context.frame;
  const names = boundNames(parameters);
  if (host) (host.parameters ??= []).push(...names);
  // A comment before `x => …` starts the arrow and its parameter alike, and is the arrow's.
  const [first] = definition.params;
  if (first?.start === definition.start) delete first.tags;

  for (const mention of mentionsOn(context, documented)) {
    const subject = subjectOf(mention, names);
    const target = subject ? taggableParameter(context, subject) : definition;
    if (target) addTags(context, target, [mention]);
  }
}

/** A name inside a destructured parameter has nowhere to hold tags, so it is declared again. */
function taggableParameter(context: Context, name: string): Pick<Param, 'tags'> | undefined {
  const { params, body, start, end } = context.frame.definition;
  const param = params.find((candidate) => candidate.name === name);
  if (param) return param;
  const binding = context.scope.own(name);
  // `@param options` for a destructured parameter names nothing.
  if (!binding) return params.find((candidate) => candidate.name === '');
  const value = context.read(binding, start, end);
  const target = context.reassign(binding);
  const statement = { kind: 'declare' as const, target, value, tags: [], start, end };
  body.push(statement);
  return statement;
}

function lowerBody(context: Context, body: ts.ConciseBody): void {
  const { definition } = context.frame;
  if (compiler.isBlock(body)) {
    if (startsWithUseServer(body.statements)) definition.useServer = true;
    hoistVars(context, body);
    context.lowerStatements(body.statements, definition.body);
  } else {
    const value = context.lowerExpression(body);
    definition.body.push({ kind: 'return', value, start: value.start, end: value.end });
  }
}

export function addDecorators(
  context: Context,
  target: { decorators?: Expression[] },
  node: { modifiers?: readonly ts.ModifierLike[] },
): void {
  const decorators = node.modifiers?.filter(compiler.isDecorator);
  if (!decorators?.length) return;
  target.decorators = context.within(context.topLevel, () =>
    decorators.map(({ expression }) => context.lowerExpression(expression)),
  );
}
