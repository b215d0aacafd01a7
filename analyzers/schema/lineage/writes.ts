import type {
  DeleteStmt,
  InsertStmt,
  MergeStmt,
  Node,
  RangeVar,
  ReturningClause,
  UpdateStmt,
} from 'libpg-query';
import { type Column, type Condition, HOLE, type Query, type Shape, type Write } from '../model.js';
import { allOf, itemsOf, stringsOf } from '../sql/nodes.js';
import { WHOLE_ROW } from '../sql/rewrite-query.js';
import { conditionsOf } from './conditions.js';
import { evaluate, evaluateAll } from './expressions.js';
import { resolveFrom, resolveTable } from './from.js';
import { field, type Rows, rowsOf } from './rows.js';
import {
  fieldOf,
  type From,
  fromSources,
  resolveName,
  type Scope,
  type Source,
  within,
} from './scope.js';
import { rowsOfTargets, withCommonTables } from './select.js';
import { cell, combine, flatten } from './shapes.js';

/** Records what a statement writes, and gives the rows that it returns. */
export function rowsOfWrite<Param>(scope: Scope<Param>, node: Node): Rows<Param> {
  if ('InsertStmt' in node) return insert(scope, node.InsertStmt);
  if ('UpdateStmt' in node) return update(scope, node.UpdateStmt);
  if ('DeleteStmt' in node) return remove(scope, node.DeleteStmt);
  return 'MergeStmt' in node ? merge(scope, node.MergeStmt) : rowsOf();
}

function insert<Param>(outer: Scope<Param>, statement: InsertStmt): Rows<Param> {
  const scope = withCommonTables(outer, statement.withClause);
  const { onConflictClause: conflict, selectStmt } = statement;
  const isUpsert = conflict?.action === 'ONCONFLICT_UPDATE';
  const target = targetOf(scope, statement.relation, isUpsert ? 'upsert' : 'insert');
  const isValues = allOf('SelectStmt', [selectStmt])[0]?.valuesLists !== undefined;
  const source = scope.walk.rowsOfStatement(isValues ? writing(scope) : scope, selectStmt);
  const values = source.fields.map(({ shape }) => shape);
  const inserted = insertValues(scope, target, statement.cols, values);
  const inner = within(scope, fromSources([target]));
  for (const { name, expr } of allOf('IndexElem', conflict?.infer?.indexElems)) {
    if (name) resolveName(inner, [name]);
    else evaluate(inner, expr);
  }
  const excluded = { name: 'excluded', rows: inserted };
  const onConflict = within(scope, { sources: [target, excluded], rows: target.rows });
  assign(onConflict, target, conflict?.targetList);
  const conditions = [...source.conditions, ...conditionsOf(onConflict, conflict?.whereClause)];
  return returning(scope, fromSources([target]), statement.returningClause, conditions);
}

function update<Param>(outer: Scope<Param>, statement: UpdateStmt): Rows<Param> {
  const scope = withCommonTables(outer, statement.withClause);
  const target = targetOf(scope, statement.relation, 'update');
  const from = resolveFrom(scope, statement.fromClause, fromSources([target]));
  assign(within(scope, from), target, statement.targetList);
  const conditions = conditionsOf(within(scope, from), statement.whereClause);
  return returning(scope, from, statement.returningClause, conditions);
}

function remove<Param>(outer: Scope<Param>, statement: DeleteStmt): Rows<Param> {
  const scope = withCommonTables(outer, statement.withClause);
  const target = targetOf(scope, statement.relation, 'delete');
  const from = resolveFrom(scope, statement.usingClause, fromSources([target]));
  const conditions = conditionsOf(within(scope, from), statement.whereClause);
  return returning(scope, from, statement.returningClause, conditions);
}

function merge<Param>(outer: Scope<Param>, statement: MergeStmt): Rows<Param> {
  const scope = withCommonTables(outer, statement.withClause);
  const target = targetOf(scope, statement.relation, 'upsert');
  const source = resolveFrom(scope, itemsOf(statement.sourceRelation));
  const from = fromSources([...source.sources, target]);
  const inner = within(scope, from);
  const conditions = conditionsOf(inner, statement.joinCondition);
  for (const clause of allOf('MergeWhenClause', statement.mergeWhenClauses)) {
    const isInsert = clause.commandType === 'CMD_INSERT';
    const visible = isInsert ? within(scope, source) : inner;
    conditionsOf(visible, clause.condition);
    if (isInsert) {
      insertValues(scope, target, clause.targetList, evaluateAll(writing(visible), clause.values));
    } else assign(inner, target, clause.targetList);
  }
  return returning(scope, from, statement.returningClause, conditions);
}

function writing<Param>(scope: Scope<Param>): Scope<Param> {
  return { ...scope, purpose: 'write' };
}

function targetOf<Param>(
  scope: Scope<Param>,
  relation: RangeVar | undefined,
  operation: Query<Param>['operation'],
): Source<Param> {
  const { usage, catalogue } = scope;
  const target = resolveTable({ ...scope, commonTables: new Map() }, relation ?? {});
  if (usage.operation === 'select') usage.operation = operation;
  const view = target.table && catalogue.objects.views.get(target.table);
  usage.target ??= view ? view.query().table : target.table;
  return target;
}

/** Gives the row that is inserted. */
function insertValues<Param>(
  scope: Scope<Param>,
  target: Source<Param>,
  columns: Node[] | undefined,
  values: Shape<Param>[],
): Rows<Param> {
  const listed = allOf('ResTarget', columns).map(({ name = HOLE }) => name);
  const isPositional = listed.length === 0 && target.table?.isOpen === false;
  const names = isPositional ? target.rows.fields.map(({ name }) => name) : listed;
  // Names and values only line up as far as the first hole.
  const firstHole = names.findIndex((name) => name.includes(HOLE));
  const known = firstHole < 0 ? names : names.slice(0, firstHole);
  const hasHole = scope.parsed.tokens.some(({ kind }) => kind === 'hole');
  const isExpanded =
    values.length > 0 && values.length < names.length && (hasHole || !isPositional);
  const everything = cell(combine(values));
  if (isExpanded && isPositional) {
    write(scope, target, HOLE, everything);
    return rowsOf();
  }
  const fields = known.flatMap((name, index) => {
    const value = isExpanded ? everything : values[index];
    return value ? [field(name, value)] : [];
  });
  for (const { name, shape } of fields) write(scope, target, name, shape);
  if (values.length > known.length || firstHole >= 0) {
    write(scope, target, HOLE, cell(combine(values.slice(known.length))));
  }
  return rowsOf(fields);
}

function assign<Param>(scope: Scope<Param>, target: Source<Param>, list: Node[] | undefined): void {
  for (const { name = HOLE, indirection, val } of allOf('ResTarget', list)) {
    if (name === WHOLE_ROW) continue;
    // MySQL says `SET orders.total = …`.
    const [member] = stringsOf(indirection);
    const owner = scope.levels[0]?.sources.find((source) => source.name === name);
    const [source, column] = owner && member ? [owner, member] : [target, name];
    const value = assignedValue(writing(scope), val);
    const written = write(scope, source, column, value);
    const change = written && changeOf(scope, val, written.column);
    if (change) written.change = change;
  }
}

function assignedValue<Param>(scope: Scope<Param>, node: Node | undefined): Shape<Param> {
  if (!node || !('MultiAssignRef' in node)) return evaluate(scope, node);
  const { source, colno = 1 } = node.MultiAssignRef;
  if (source && 'RowExpr' in source) return evaluate(scope, source.RowExpr.args?.[colno - 1]);
  const { fields } = scope.walk.rowsOfStatement(scope, allOf('SubLink', [source])[0]?.subselect);
  return fields[colno - 1]?.shape ?? cell();
}

function changeOf<Param>(
  scope: Scope<Param>,
  node: Node | undefined,
  column: Column,
): Write<Param>['change'] {
  if (!node) return undefined;
  // `GREATEST(stock - $1, 0)`
  const [clamp] = [...allOf('MinMaxExpr', [node]), ...allOf('FuncCall', [node])];
  if (clamp) return clamp.args?.map((arg) => changeOf(scope, arg, column)).find(Boolean);
  if (!('A_Expr' in node)) return undefined;
  const { name, lexpr, rexpr } = node.A_Expr;
  const hasOldValue = (side: Node | undefined): boolean =>
    flatten(evaluate(writing(scope), side)).origins.some((origin) => origin.column === column);
  const [operator] = stringsOf(name);
  if (operator === '-' && hasOldValue(lexpr)) return 'decrease';
  return operator === '+' && (hasOldValue(lexpr) || hasOldValue(rexpr)) ? 'increase' : undefined;
}

function write<Param>(
  scope: Scope<Param>,
  { table, rows }: Source<Param>,
  name: string,
  shape: Shape<Param>,
): Write<Param> | undefined {
  const { usage, catalogue } = scope;
  const value = flatten(shape);
  let column: Column | undefined;
  if (table && !name.includes(HOLE)) {
    column = catalogue.objects.views.has(table)
      ? flatten(fieldOf(scope, rows, name) ?? cell()).origins[0]?.column
      : catalogue.columnEvenIfUndeclared(table, name);
  }
  if (!column) {
    usage.opaqueWrites.push(...value.params.filter((param) => !usage.opaqueWrites.includes(param)));
    if (value.origins.length > 0) usage.gap ??= 'the columns that are written are not known';
    return undefined;
  }
  const written = { column, value };
  usage.writes.push(written);
  return written;
}

/** A returned column holds what was just written to it, as well as what it held. */
function returning<Param>(
  scope: Scope<Param>,
  from: From<Param>,
  clause: ReturningClause | undefined,
  own: Condition<Param>[],
): Rows<Param> {
  const { usage } = scope;
  const conditions = [...from.rows.conditions, ...own];
  usage.conditions.push(...conditions);
  const versions = ['old', 'new'].map((name) => ({ name, rows: from.rows }));
  const inner = within(scope, { ...from, sources: [...from.sources, ...versions] });
  const rows = rowsOfTargets(inner, clause?.exprs);
  const withWritten = (shape: Shape<Param>): Shape<Param> => {
    if (shape.kind === 'list') return { ...shape, element: withWritten(shape.element) };
    if (shape.kind === 'row') {
      return {
        ...shape,
        fields: new Map([...shape.fields].map(([key, one]) => [key, withWritten(one)])),
      };
    }
    const written = usage.writes.filter(({ column }) =>
      shape.value.origins.some((origin) => origin.column === column && origin.carries === 'value'),
    );
    return written.length === 0
      ? shape
      : cell(combine([shape, ...written.map(({ value }) => cell(value))]));
  };
  const fields = rows.fields.map((one) => ({ ...one, shape: withWritten(one.shape) }));
  return { fields, open: rows.open, conditions };
}
