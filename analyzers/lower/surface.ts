import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { declareValue } from './declarations.js';
import type { Host } from './functions.js';
import { declaredName, valueNames } from './hoisting.js';
import type { Export, Expression, Module, Statement } from './ir.js';
import { jsDocTags } from './jsdoc.js';
import { moduleExports } from './names.js';
import { isExported } from './namespaces.js';
import { assignment } from './operands.js';
import { hasModifier, Kind } from './syntax.js';
import { tagFrom } from './tags.js';

export function collectImports(context: Context): void {
  for (const node of context.source.statements) {
    if (compiler.isImportDeclaration(node)) {
      addImportClause(context, node);
    } else if (compiler.isImportEqualsDeclaration(node)) {
      const reference = node.moduleReference;
      if (!compiler.isExternalModuleReference(reference)) continue;
      addImport(context, node.name.text, dependOn(context, reference.expression), '*');
    }
    for (const tag of jsDocTags(context, [node])) {
      if (compiler.isJSDocImportTag(tag)) addImportClause(context, tag);
    }
  }
}

function addImportClause(context: Context, node: ts.ImportDeclaration | ts.JSDocImportTag): void {
  const specifier = dependOn(context, node.moduleSpecifier);
  const { name, namedBindings } = node.importClause ?? {};
  if (name) addImport(context, name.text, specifier, 'default');
  if (namedBindings?.kind === Kind.NamespaceImport) {
    addImport(context, namedBindings.name.text, specifier, '*');
    return;
  }
  for (const element of namedBindings?.elements ?? []) {
    addImport(context, element.name.text, specifier, (element.propertyName ?? element.name).text);
  }
}

function addImport(context: Context, local: string, specifier: string, name: string): void {
  context.importIndexes.set(local, context.imports.push({ local, specifier, name }) - 1);
}

/** The parser accepts any expression as a specifier. */
function dependOn(context: Context, node: ts.Expression): string {
  if (!compiler.isStringLiteralLike(node)) return '';
  context.dependencies.add(node.text);
  return node.text;
}

export function lowerExportAssignment(
  context: Context,
  node: ts.ExportAssignment,
  output: Statement[],
): void {
  if (defaultExportName(context, node) !== undefined) return;
  const span = context.spanOf(node);
  const host: Host = { name: node.isExportEquals ? '' : 'default', documented: [node] };
  const value = context.lowerExpression(node.expression, host);
  if (node.isExportEquals) {
    output.push(assignment(moduleExports(context, span), value, span));
    return;
  }
  const statement = declareValue(context, 'default', value, span);
  tagFrom(context, statement, host.documented, host.parameters);
  output.push(statement);
}

/** `export default name` exports what the name stands for, which may be a type or an import. */
function defaultExportName(context: Context, node: ts.ExportAssignment): string | undefined {
  if (node.isExportEquals || !compiler.isIdentifier(node.expression)) return undefined;
  const name = node.expression.text;
  return context.topLevel.own(name) || context.importIndexes.has(name) || context.types.has(name)
    ? name
    : undefined;
}

export function collectExports(context: Context): Pick<Module, 'exports' | 'reexports'> {
  // Overloads, and a type and a value of one name, are one export.
  const exports = new Map<string, Export>();
  const reexports: string[] = [];
  const forward = (exported: string, specifier: string, name: string): void => {
    exports.set(exported, { kind: 'forward', exported, specifier, name });
  };
  const exportLocal = (exported: string, local: string): void => {
    const binding = context.topLevel.own(local);
    const imported = context.imports[context.importIndexes.get(local) ?? -1];
    if (binding) exports.set(exported, { kind: 'local', exported, local, slot: binding.slot });
    else if (imported) forward(exported, imported.specifier, imported.name);
    else if (!exports.has(exported)) exports.set(exported, { kind: 'local', exported, local });
  };

  for (const node of context.source.statements) {
    if (compiler.isExportDeclaration(node)) {
      const { exportClause: clause, moduleSpecifier } = node;
      const specifier = moduleSpecifier && dependOn(context, moduleSpecifier);
      if (clause?.kind === Kind.NamedExports) {
        for (const { name, propertyName = name } of clause.elements) {
          if (specifier === undefined) exportLocal(name.text, propertyName.text);
          else forward(name.text, specifier, propertyName.text);
        }
      } else if (specifier !== undefined) {
        if (clause) forward(clause.name.text, specifier, '*');
        else reexports.push(specifier);
      }
    } else if (compiler.isExportAssignment(node)) {
      if (!node.isExportEquals) {
        exportLocal('default', defaultExportName(context, node) ?? 'default');
      }
    } else if (compiler.isVariableStatement(node)) {
      if (isExported(node)) for (const name of valueNames(node)) exportLocal(name, name);
    } else if (isExported(node)) {
      const declaration = node as ts.FunctionDeclaration;
      const local = declaredName(declaration);
      exportLocal(hasModifier(declaration, Kind.DefaultKeyword) ? 'default' : local, local);
    }
  }
  // JavaScript exports every `@typedef`.
  if (context.isJavaScript) {
    for (const [name] of context.types) {
      if (!exports.has(name) && !context.topLevel.own(name)) exportLocal(name, name);
    }
  }
  return { exports: [...exports.values()], reexports };
}

/** `module = { exports: {} }` */
export function commonJsPrologue(slot: number): Statement {
  const span = { start: 0, end: 0 };
  const empty: Expression = { kind: 'object', properties: [], ...span };
  const value: Expression = {
    kind: 'object',
    properties: [{ kind: 'property', key: 'exports', value: empty, ...span }],
    ...span,
  };
  return { kind: 'declare', target: { kind: 'local', slot }, value, ...span };
}
