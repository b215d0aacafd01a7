import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { declareValue } from './declarations.js';
import { hoistVars, isAmbient, valueNames } from './hoisting.js';
import type { Expression, Span, Statement, Type } from './ir.js';
import { lowerName } from './names.js';
import { assignment } from './operands.js';
import { dottedPath, hasModifier, Kind, staticName } from './syntax.js';
import { defineType, lowerAlias, lowerInterface } from './type-declarations.js';
import { numberIn } from './types.js';

type Entry = Span & { kind: 'property'; key: string; value: Expression };

export function lowerEnum(context: Context, node: ts.EnumDeclaration, output: Statement[]): void {
  const constants = new Map<string, string | number | undefined>();
  let next: number | undefined = 0;
  const entries = node.members.map((member): Entry => {
    const { initializer } = member;
    const span = context.spanOf(member);
    const key = staticName(member.name) ?? '';
    const constant = initializer ? enumConstant(initializer, constants) : next;
    constants.set(key, constant);
    next = typeof constant === 'number' ? constant + 1 : undefined;
    const value: Expression =
      constant === undefined
        ? { kind: 'unknown', ...span }
        : { kind: 'literal', value: constant, ...span };
    return { kind: 'property', key, value, ...span };
  });
  const types = [...constants.values()].map((value): Type =>
    value === undefined ? { kind: 'number' } : { kind: 'literal', value },
  );
  defineType(context, node.name.text, node, { kind: 'union', types });
  if (!isAmbient(node)) defineObject(context, node, entries, output);
}

function enumConstant(
  node: ts.Expression,
  earlier: ReadonlyMap<string, string | number | undefined>,
): string | number | undefined {
  if (compiler.isStringLiteralLike(node)) return node.text;
  return compiler.isIdentifier(node) ? earlier.get(node.text) : numberIn(node);
}

export function lowerNamespace(
  context: Context,
  node: ts.ModuleDeclaration,
  output: Statement[],
): void {
  if (isAmbient(node)) {
    collectTypes(context, node);
    return;
  }
  const { body } = node;
  const entries = context.inBlock((): Entry[] => {
    if (!body) return [];
    // The body of `namespace a.b {}` is the namespace `b`.
    const statements = compiler.isModuleBlock(body)
      ? body.statements
      : [body as ts.ModuleDeclaration];
    hoistVars(context, body);
    context.lowerStatements(statements, output);
    return statements
      .filter((statement) => statement === body || isExported(statement))
      .flatMap((statement) => {
        const { start, end } = context.spanOf(statement);
        return valueNames(statement).map((key) => {
          return { kind: 'property', key, value: lowerName(context, key, start, end), start, end };
        });
      });
  });
  defineObject(context, node, entries, output);
}

export function isExported(statement: ts.Statement): boolean {
  return compiler.canHaveModifiers(statement) && hasModifier(statement, Kind.ExportKeyword);
}

function collectTypes(context: Context, node: ts.Node): void {
  if (compiler.isInterfaceDeclaration(node) || compiler.isClassDeclaration(node)) {
    lowerInterface(context, node);
  } else if (compiler.isTypeAliasDeclaration(node)) {
    lowerAlias(context, node);
  } else if (compiler.isModuleDeclaration(node) || compiler.isModuleBlock(node)) {
    compiler.forEachChild(node, (child) => {
      collectTypes(context, child);
    });
  }
}

/** A declaration that merges with an earlier function, class, enum or namespace adds to it. */
function defineObject(
  context: Context,
  node: ts.EnumDeclaration | ts.ModuleDeclaration,
  properties: Entry[],
  output: Statement[],
): void {
  const span = context.spanOf(node);
  const binding = context.declare(node.name.text);
  if (!binding.isInitialised) {
    output.push(declareValue(context, binding.name, { kind: 'object', properties, ...span }, span));
    return;
  }
  binding.hasAssignedProperties = true;
  for (const { key, value, start, end } of properties) {
    const object = context.read(binding, start, end);
    context.assignedProperties.add(key);
    output.push(assignment({ kind: 'member', object, key, start, end }, value, { start, end }));
  }
}

/** `import a = b.c` */
export function lowerAliasImport(
  context: Context,
  node: ts.ImportEqualsDeclaration,
  output: Statement[],
): void {
  const [root, ...keys] = dottedPath(node.moduleReference);
  if (root === undefined) return;
  const span = context.spanOf(node);
  const value = keys.reduce<Expression>(
    (object, key) => ({ kind: 'member', object, key, ...span }),
    lowerName(context, root, span.start, span.end),
  );
  output.push(declareValue(context, node.name.text, value, span));
}
