import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { boundNames, hasModifier, isBlockScoped, Kind } from './syntax.js';

type Declaration =
  | ts.VariableStatement
  | ts.FunctionDeclaration
  | ts.ClassDeclaration
  | ts.EnumDeclaration
  | ts.ModuleDeclaration
  | ts.ImportEqualsDeclaration;

const VAR_CONTAINERS = new Set([
  Kind.Block,
  Kind.VariableStatement,
  Kind.IfStatement,
  Kind.ForStatement,
  Kind.ForInStatement,
  Kind.ForOfStatement,
  Kind.WhileStatement,
  Kind.DoStatement,
  Kind.SwitchStatement,
  Kind.CaseBlock,
  Kind.CaseClause,
  Kind.DefaultClause,
  Kind.TryStatement,
  Kind.CatchClause,
  Kind.LabeledStatement,
  Kind.WithStatement,
]);

/** Declares each `var` in a function's body, at any depth of blocks. */
export function hoistVars(context: Context, parent: ts.Node, isNested = false): void {
  if (!context.mayHaveVar) return;
  compiler.forEachChild(parent, (node) => {
    if (compiler.isVariableDeclarationList(node)) {
      if (isBlockScoped(node)) return;
      for (const name of boundNames(node.declarations)) {
        const isNew = !context.scope.own(name);
        const binding = context.declare(name);
        // A nested declaration may run many times, or never.
        binding.isReassigned ||= isNested;
        if (isNested && isNew && !binding.isGlobal) {
          // A loop carries from round to round only what exists before it.
          const target = context.initialise(binding);
          context.frame.definition.body.push({ kind: 'declare', target, ...context.spanOf(node) });
        }
      }
    } else if (compiler.isVariableStatement(node)) {
      if (!isAmbient(node)) hoistVars(context, node, isNested);
    } else if (VAR_CONTAINERS.has(node.kind)) {
      hoistVars(context, node, true);
    }
  });
}

/** Declares the block-scoped names of a list of statements. */
export function hoistDeclarations(context: Context, statements: readonly ts.Statement[]): void {
  for (const statement of statements) {
    if (compiler.isVariableStatement(statement) && !isBlockScoped(statement.declarationList)) {
      continue;
    }
    for (const name of valueNames(statement)) context.declare(name);
  }
}

/** The variables that a statement declares. An anonymous default export is named `default`. */
export function valueNames(statement: ts.Statement): string[] {
  const node = statement as Declaration;
  switch (node.kind) {
    case Kind.VariableStatement:
      return isAmbient(node) ? [] : boundNames(node.declarationList.declarations);
    case Kind.FunctionDeclaration:
      return node.body ? [declaredName(node)] : [];
    case Kind.ClassDeclaration:
    case Kind.EnumDeclaration:
    case Kind.ModuleDeclaration:
      return isAmbient(node) ? [] : [declaredName(node)];
    case Kind.ImportEqualsDeclaration:
      return compiler.isExternalModuleReference(node.moduleReference) ? [] : [node.name.text];
    default:
      return [];
  }
}

export function declaredName(node: { name?: { text: string } }): string {
  return node.name?.text ?? 'default';
}

export function isAmbient(node: Declaration): boolean {
  return hasModifier(node, Kind.DeclareKeyword);
}
