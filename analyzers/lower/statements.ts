import type { ts } from 'ts-morph';
import { markDiscarded } from './calls.js';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import { lowerClassDeclaration, lowerFunctionDeclaration, lowerVariables } from './declarations.js';
import { hoistDeclarations, isAmbient } from './hoisting.js';
import type { Pattern, Statement, SwitchCase } from './ir.js';
import { lowerAliasImport, lowerEnum, lowerNamespace } from './namespaces.js';
import { lowerAssignmentTarget, lowerBindingName } from './patterns.js';
import { lowerExportAssignment } from './surface.js';
import { boundNames, isBlockScoped, Kind } from './syntax.js';
import { lowerAlias, lowerInterface, lowerTypedefs } from './type-declarations.js';

type Loop =
  ts.ForStatement | ts.WhileStatement | ts.DoStatement | ts.ForOfStatement | ts.ForInStatement;

type StatementSyntax =
  | Loop
  | ts.VariableStatement
  | ts.ExpressionStatement
  | ts.ReturnStatement
  | ts.ThrowStatement
  | ts.IfStatement
  | ts.Block
  | ts.TryStatement
  | ts.SwitchStatement
  | ts.BreakOrContinueStatement
  | ts.LabeledStatement
  | ts.WithStatement
  | ts.ClassDeclaration
  | ts.InterfaceDeclaration
  | ts.TypeAliasDeclaration
  | ts.EnumDeclaration
  | ts.ModuleDeclaration
  | ts.ImportEqualsDeclaration
  | ts.ExportAssignment;

/** Lowers the statements of the current scope. */
export function lowerStatements(
  context: Context,
  nodes: readonly ts.Statement[],
  output: Statement[],
): void {
  hoist(context, nodes, output);
  for (const node of nodes) lowerStatement(context, node, output);
}

function hoist(context: Context, nodes: readonly ts.Statement[], output: Statement[]): void {
  hoistDeclarations(context, nodes);
  let overloads: ts.FunctionDeclaration[] = [];
  for (const node of nodes) {
    if (!compiler.isFunctionDeclaration(node)) continue;
    if (overloads[0]?.name?.text !== node.name?.text) overloads = [];
    if (node.body) {
      context.descend(node);
      lowerFunctionDeclaration(context, node, overloads, output);
      context.ascend();
    } else {
      overloads.push(node);
    }
  }
}

function lowerBlock(context: Context, node: ts.Statement, output: Statement[] = []): Statement[] {
  context.inBlock(() => {
    lowerStatements(context, compiler.isBlock(node) ? node.statements : [node], output);
  });
  return output;
}

function lowerStatement(context: Context, node: ts.Statement, output: Statement[]): void {
  context.descend(node);
  if (context.isJavaScript) lowerTypedefs(context, node);
  lowerStatementSyntax(context, node as StatementSyntax, output);
  context.ascend();
}

function lowerStatementSyntax(context: Context, node: StatementSyntax, output: Statement[]): void {
  const start = context.startOf(node);
  const { end } = node;
  switch (node.kind) {
    case Kind.VariableStatement:
      if (!isAmbient(node)) lowerVariables(context, node.declarationList, node, output);
      break;
    case Kind.ExpressionStatement: {
      const value = context.lowerExpression(node.expression, { name: '', documented: [node] });
      markDiscarded(value);
      output.push({ kind: 'expression', value, start, end });
      break;
    }
    case Kind.ReturnStatement: {
      const host = { name: '', documented: [node] };
      const value = node.expression && context.lowerExpression(node.expression, host);
      output.push(value ? { kind: 'return', value, start, end } : { kind: 'return', start, end });
      break;
    }
    case Kind.IfStatement: {
      const test = context.lowerExpression(node.expression);
      const whenTrue = lowerBlock(context, node.thenStatement);
      const whenFalse = node.elseStatement ? lowerBlock(context, node.elseStatement) : [];
      output.push({ kind: 'if', test, whenTrue, whenFalse, start, end });
      break;
    }
    case Kind.ThrowStatement:
      output.push({ kind: 'throw', value: context.lowerExpression(node.expression), start, end });
      break;
    case Kind.TryStatement:
      output.push(lowerTry(context, node));
      break;
    case Kind.ForOfStatement:
    case Kind.ForInStatement:
    case Kind.ForStatement:
    case Kind.WhileStatement:
    case Kind.DoStatement:
      lowerLoop(context, node, [], output);
      break;
    case Kind.BreakStatement:
    case Kind.ContinueStatement: {
      const kind = node.kind === Kind.BreakStatement ? 'break' : 'continue';
      output.push(node.label ? { kind, label: node.label.text, start, end } : { kind, start, end });
      break;
    }
    case Kind.Block:
      lowerBlock(context, node, output);
      break;
    case Kind.SwitchStatement:
      lowerSwitch(context, node, output);
      break;
    case Kind.LabeledStatement:
      lowerLabelled(context, node, output);
      break;
    case Kind.WithStatement: {
      const value = context.lowerExpression(node.expression);
      output.push({ kind: 'expression', value, start, end });
      lowerBlock(context, node.statement, output);
      break;
    }
    case Kind.InterfaceDeclaration:
      lowerInterface(context, node);
      break;
    case Kind.TypeAliasDeclaration:
      lowerAlias(context, node);
      break;
    case Kind.ClassDeclaration:
      if (isAmbient(node)) lowerInterface(context, node);
      else output.push(lowerClassDeclaration(context, node));
      break;
    case Kind.EnumDeclaration:
      lowerEnum(context, node, output);
      break;
    case Kind.ModuleDeclaration:
      lowerNamespace(context, node, output);
      break;
    case Kind.ImportEqualsDeclaration:
      lowerAliasImport(context, node, output);
      break;
    case Kind.ExportAssignment:
      lowerExportAssignment(context, node, output);
      break;
  }
}

function lowerLabelled(context: Context, node: ts.LabeledStatement, output: Statement[]): void {
  const labels: string[] = [];
  let inner: ts.Statement = node;
  while (compiler.isLabeledStatement(inner)) {
    labels.push(inner.label.text);
    inner = inner.statement;
  }
  if (compiler.isIterationStatement(inner, false)) {
    lowerLoop(context, inner as Loop, labels, output);
  } else {
    const body = lowerBlock(context, node.statement);
    output.push({ kind: 'labelled', label: node.label.text, body, ...context.spanOf(node) });
  }
}

function lowerLoop(context: Context, node: Loop, labels: string[], output: Statement[]): void {
  const isEach = node.kind === Kind.ForOfStatement || node.kind === Kind.ForInStatement;
  context.inBlock(() => {
    output.push(
      isEach ? lowerEach(context, node, labels) : lowerTestedLoop(context, node, labels, output),
    );
  });
}

function lowerTestedLoop(
  context: Context,
  node: ts.ForStatement | ts.WhileStatement | ts.DoStatement,
  labels: string[],
  before: Statement[],
): Statement {
  const isFor = node.kind === Kind.ForStatement;
  if (isFor && node.initializer) lowerInitialiser(context, node.initializer, before);
  const condition = isFor ? node.condition : node.expression;
  const test = condition && context.lowerExpression(condition);
  const loop: Statement = {
    kind: 'loop',
    labels,
    testsLast: node.kind === Kind.DoStatement,
    body: lowerBlock(context, node.statement),
    ...context.spanOf(node),
  };
  if (test) loop.test = test;
  if (isFor && node.incrementor) loop.update = context.lowerExpression(node.incrementor);
  return loop;
}

function lowerInitialiser(context: Context, node: ts.ForInitializer, output: Statement[]): void {
  if (compiler.isVariableDeclarationList(node)) {
    declareLoopVariables(context, node);
    lowerVariables(context, node, node, output);
  } else {
    const value = context.lowerExpression(node);
    output.push({ kind: 'expression', value, ...context.spanOf(node) });
  }
}

function declareLoopVariables(context: Context, list: ts.VariableDeclarationList): void {
  if (isBlockScoped(list)) for (const name of boundNames(list.declarations)) context.declare(name);
}

function lowerEach(context: Context, node: ts.ForInOrOfStatement, labels: string[]): Statement {
  const source = context.lowerExpression(node.expression);
  const target = lowerLoopTarget(context, node.initializer);
  const body = lowerBlock(context, node.statement);
  const each = { kind: 'each', labels, target, source, body, ...context.spanOf(node) } as const;
  if (node.kind === Kind.ForInStatement) return { ...each, over: 'keys' };
  return { ...each, over: node.awaitModifier ? 'awaited' : 'values' };
}

function lowerLoopTarget(context: Context, node: ts.ForInitializer): Pattern {
  if (!compiler.isVariableDeclarationList(node)) return lowerAssignmentTarget(context, node);
  declareLoopVariables(context, node);
  const [declaration] = node.declarations;
  return declaration ? lowerBindingName(context, declaration.name) : { kind: 'discard' };
}

function lowerSwitch(context: Context, node: ts.SwitchStatement, output: Statement[]): void {
  const value = context.lowerExpression(node.expression);
  const { clauses } = node.caseBlock;
  const cases = context.inBlock(() => {
    const statements = clauses.flatMap((clause) => clause.statements);
    hoist(context, statements, output);
    return clauses.map((clause) => lowerCase(context, clause));
  });
  output.push({ kind: 'switch', value, cases, ...context.spanOf(node) });
}

function lowerCase(context: Context, node: ts.CaseOrDefaultClause): SwitchCase {
  const lowered: SwitchCase = { body: [], ...context.spanOf(node) };
  if (node.kind === Kind.CaseClause) lowered.test = context.lowerExpression(node.expression);
  for (const statement of node.statements) lowerStatement(context, statement, lowered.body);
  return lowered;
}

function lowerTry(context: Context, node: ts.TryStatement): Statement {
  const { tryBlock, catchClause, finallyBlock } = node;
  const body = lowerBlock(context, tryBlock);
  const statement: Statement = { kind: 'try', body, ...context.spanOf(node) };
  if (catchClause) {
    statement.handler = context.inBlock(() => {
      const caught = catchClause.variableDeclaration;
      if (!caught) return { body: lowerBlock(context, catchClause.block) };
      for (const name of boundNames([caught])) context.declare(name);
      const target = lowerBindingName(context, caught.name);
      return { target, body: lowerBlock(context, catchClause.block) };
    });
  }
  if (finallyBlock) statement.finalizer = lowerBlock(context, finallyBlock);
  return statement;
}
