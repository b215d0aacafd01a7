import type { CopyStmt, Node } from 'libpg-query';
import type { Catalogue } from '../catalogue.js';
import { type Bind, HOLE, type Query } from '../model.js';
import { stringsOf } from '../sql/nodes.js';
import type { Parsed } from '../sql/parse.js';
import { startsWith } from '../sql/tokens.js';
import { conditionsOf } from './conditions.js';
import { evaluateAll } from './expressions.js';
import { resolveTable } from './from.js';
import { rowsOfRoutineCall } from './functions.js';
import { guessRows } from './guess.js';
import { field, type Rows, rowShape, rowsOf } from './rows.js';
import {
  type Analysis,
  fromSources,
  resolveName,
  resolveStar,
  type Scope,
  type Walk,
  within,
} from './scope.js';
import { rowsOfSelect } from './select.js';
import { cell, flatten } from './shapes.js';
import { Usage } from './usage.js';
import { rowsOfWrite } from './writes.js';

const NO_SQL: Parsed = {
  tokens: [],
  nodes: [],
  placeholders: [],
  spellings: new Map(),
  tokenAt: () => undefined,
};

const WALK: Walk = { analyseParsed, rowsOfStatement, conditionsOf, evaluateAll };

export function newScope<Param>(
  catalogue: Catalogue,
  parsed: Parsed = NO_SQL,
  bind: Bind<Param> = (): Param[] => [],
): Scope<Param> {
  return {
    walk: WALK,
    catalogue,
    parsed,
    usage: new Usage(),
    argument: (placeholder) => cell({ params: bind(placeholder) }),
    bind,
    levels: [],
    commonTables: new Map(),
    variables: new Map(),
    callers: [],
    purpose: 'result',
  };
}

/** Analyses `scope.parsed` on its own, whatever statement the scope came from. */
export function analyseParsed<Param>(outer: Scope<Param>): Analysis<Param>[] {
  const isPartial =
    outer.callers.length > 0 || outer.parsed.tokens.some(({ text }) => text.includes(HOLE));
  const analyse = (rowsOfPart: (scope: Scope<Param>) => Rows<Param>): Analysis<Param> => {
    const usage = new Usage<Param>();
    usage.hasUnseenJoins = isPartial;
    const commonTables = new Map<string, Rows<Param>>();
    return {
      usage,
      rows: rowsOfPart({ ...outer, usage, levels: [], commonTables, purpose: 'result' }),
    };
  };
  const { nodes, error } = outer.parsed;
  if (error !== undefined) return [analyse(guessRows)];
  if (nodes.length === 0) return [analyse(nothing)];
  try {
    return nodes.map((node) => analyse((scope) => rowsOfNode(scope, node)));
  } catch (overflow) {
    // The parser accepts deeper nesting than the stack can walk.
    if (!(overflow instanceof RangeError)) throw overflow;
    const parsed = { ...outer.parsed, error: 'it is nested too deeply' };
    return [analyse((scope) => guessRows({ ...scope, parsed }))];
  }
}

export function queriesOf<Param>({ usage, rows }: Analysis<Param>): Query<Param>[] {
  const hasRow = rows.fields.length + rows.open.length > 0;
  return [...usage.calls, usage.toQuery(hasRow ? rowShape(rows) : undefined, rows.conditions)];
}

/** Whether the statement reads or writes rows, going by its first word. */
export function isQuery({ tokens }: Pick<Parsed, 'tokens'>): boolean {
  const starts = 'select|insert|update|delete|merge|with|replace|values|table|copy|call|(';
  return startsWith(tokens, starts) || (tokens[0]?.text.includes(HOLE) ?? false);
}

export function rowsOfNode<Param>(scope: Scope<Param>, node: Node | undefined): Rows<Param> {
  if (!node) return nothing(scope);
  if ('CopyStmt' in node) return rowsOfCopy(scope, node.CopyStmt);
  if ('DeclareCursorStmt' in node) return rowsOfNode(scope, node.DeclareCursorStmt.query);
  if ('PrepareStmt' in node) return rowsOfNode(scope, node.PrepareStmt.query);
  if ('CreateTableAsStmt' in node) return rowsOfNode(scope, node.CreateTableAsStmt.query);
  if ('CallStmt' in node) {
    const rows = rowsOfRoutineCall(scope, node.CallStmt.funccall ?? {});
    if (!rows) scope.usage.gap ??= 'the procedure that it calls is not in the schema';
    return rows ?? nothing(scope);
  }
  if ('TruncateStmt' in node) {
    for (const relation of node.TruncateStmt.relations ?? []) {
      if ('RangeVar' in relation) resolveTable(scope, relation.RangeVar);
    }
    scope.usage.operation = 'delete';
    return rowsOf();
  }
  const kinds = ['SelectStmt', 'InsertStmt', 'UpdateStmt', 'DeleteStmt', 'MergeStmt'];
  return kinds.some((kind) => kind in node) ? rowsOfStatement(scope, node) : nothing(scope);
}

/** The named columns of the innermost `FROM`, or all of them when none is named. */
export function rowsOfColumns<Param>(scope: Scope<Param>, names: readonly string[]): Rows<Param> {
  if (names.length === 0) return resolveStar(scope);
  return rowsOf(names.map((name) => field(name, resolveName(scope, [name]))));
}

function nothing<Param>({ usage }: Scope<Param>): Rows<Param> {
  usage.operation = 'other';
  return rowsOf();
}

function rowsOfCopy<Param>(scope: Scope<Param>, copy: CopyStmt): Rows<Param> {
  if (!copy.relation) return rowsOfStatement(scope, copy.query);
  const source = resolveTable(scope, copy.relation);
  const names = stringsOf(copy.attlist);
  if (!copy.is_from) return rowsOfColumns(within(scope, fromSources([source])), names);
  const { usage, catalogue } = scope;
  const { table } = source;
  usage.operation = 'insert';
  const listed = names.flatMap((name) =>
    table ? catalogue.columnEvenIfUndeclared(table, name) : [],
  );
  for (const column of names.length > 0 ? listed : (table?.columns ?? [])) {
    usage.writes.push({ column, value: flatten(cell()) });
  }
  return rowsOf();
}

function rowsOfStatement<Param>(scope: Scope<Param>, node: Node | undefined): Rows<Param> {
  if (!node) return rowsOf();
  return 'SelectStmt' in node ? rowsOfSelect(scope, node.SelectStmt) : rowsOfWrite(scope, node);
}
