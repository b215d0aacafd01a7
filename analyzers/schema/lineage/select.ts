import type { CommonTableExpr, Node, ResTarget, SelectStmt, WithClause } from 'libpg-query';
import { HOLE } from '../model.js';
import { allOf, childrenOf, itemsOf, stringsOf } from '../sql/nodes.js';
import { conditionsOf } from './conditions.js';
import { evaluate, evaluateAll } from './expressions.js';
import { resolveFrom } from './from.js';
import {
  concatRows,
  field,
  type Field,
  notNamedIn,
  renamed,
  type Rows,
  rowsOf,
  rowsOfShape,
  unionOf,
} from './rows.js';
import { filtering, fromSources, possibleRows, resolveStar, type Scope, within } from './scope.js';
import { cell, either, flatten } from './shapes.js';

export function withCommonTables<Param>(
  outer: Scope<Param>,
  clause: WithClause | undefined,
): Scope<Param> {
  return allOf('CommonTableExpr', clause?.ctes).reduce(
    (scope, table) => withTable(scope, table, commonTableRows(scope, table, clause?.recursive)),
    outer,
  );
}

/** The fields of a select list or of `RETURNING`. */
export function rowsOfTargets<Param>(scope: Scope<Param>, list: Node[] | undefined): Rows<Param> {
  const parts = allOf('ResTarget', list).map((target) => {
    const { fields, open } = rowsOfTarget(scope, target);
    return { fields: fields.map((one) => located(one, target.location)), open, conditions: [] };
  });
  return concatRows(parts);
}

function located<Param>(one: Field<Param>, location: number | undefined): Field<Param> {
  const { name, aliases, spelling, shape, column } = one;
  return { name, aliases, spelling, shape, column, location };
}

export function rowsOfSelect<Param>(outer: Scope<Param>, select: SelectStmt): Rows<Param> {
  const scope = withCommonTables(outer, select.withClause);
  if (select.valuesLists) return rowsOfValues(scope, select.valuesLists);
  const from = resolveFrom(scope, select.fromClause);
  const inner = within(scope, from);
  const output = select.larg
    ? rowsOfSetOperation(scope, select)
    : rowsOfTargets(inner, select.targetList);
  // Later clauses may use the output's names. MySQL and SQLite allow that even in WHERE.
  const renames = notNamedIn(from.rows, output.fields);
  const later = filtering(
    within(scope, { ...from, rows: concatRows([from.rows, rowsOf(renames)]) }),
  );
  const byOutput = within(later, fromSources([{ name: '', rows: { ...output, open: [] } }]));
  const conditions = [
    ...from.rows.conditions,
    ...output.conditions,
    ...conditionsOf(scope.catalogue.dialect === 'postgres' ? inner : later, select.whereClause),
    ...conditionsOf(later, select.havingClause),
  ];
  const sorted = [
    ...allOf('SortBy', select.sortClause).map(({ node }) => node),
    ...(select.distinctClause ?? []),
  ];
  for (const key of sorted) evaluate(key && 'ColumnRef' in key ? byOutput : later, key);
  evaluateAll(later, [...(select.groupClause ?? []), ...childrenOf(select.windowClause)]);
  evaluateAll(later, [select.limitCount, select.limitOffset]);
  return { ...output, conditions };
}

function rowsOfSetOperation<Param>(scope: Scope<Param>, select: SelectStmt): Rows<Param> {
  const left = rowsOfSelect(scope, select.larg ?? {});
  const right = rowsOfSelect(scope, select.rarg ?? {});
  return select.op === 'SETOP_EXCEPT' ? left : unionOf(left, right);
}

function rowsOfValues<Param>(scope: Scope<Param>, lists: Node[]): Rows<Param> {
  const rows = lists.map((list) => evaluateAll(scope, itemsOf(list)));
  const fields = (rows[0] ?? []).map((_, index) =>
    field(`column${String(index + 1)}`, either(rows.map((row) => row[index] ?? cell<Param>()))),
  );
  return rowsOf(fields);
}

function rowsOfTarget<Param>(scope: Scope<Param>, { name, val }: ResTarget): Rows<Param> {
  // `SELECT id ${more}` parses as an alias.
  const suffix = name === HOLE && scope.purpose === 'result' ? [possibleRows(scope)] : [];
  const alias = name === HOLE ? undefined : name;
  if (val && 'ColumnRef' in val) {
    const { fields = [] } = val.ColumnRef;
    const path = stringsOf(fields);
    if (path.length < fields.length) {
      return concatRows([resolveStar(scope, path.at(-1)), ...suffix]);
    }
    if (path.at(-1)?.includes(HOLE) && !alias && scope.purpose === 'result') {
      return possibleRows(scope, path.at(-2));
    }
  }
  const shape = evaluate(scope, val);
  const steps = val && 'A_Indirection' in val ? val.A_Indirection.indirection : [];
  if (allOf('A_Star', steps).length > 0) return rowsOfShape(shape, defaultName(val));
  const folded = alias ?? defaultName(val);
  const spelling = scope.parsed.spellings.get(folded);
  return concatRows([rowsOf([{ name: folded, aliases: [], spelling, shape }]), ...suffix]);
}

const UNNAMED = '?column?';

/** The name that Postgres gives to an output with no alias. */
function defaultName(node: Node | undefined): string {
  if (!node) return UNNAMED;
  if ('ColumnRef' in node) return stringsOf(node.ColumnRef.fields).at(-1) ?? UNNAMED;
  if ('FuncCall' in node) return stringsOf(node.FuncCall.funcname).at(-1) ?? UNNAMED;
  if ('CollateClause' in node) return defaultName(node.CollateClause.arg);
  if ('A_Indirection' in node) {
    return stringsOf(node.A_Indirection.indirection).at(-1) ?? defaultName(node.A_Indirection.arg);
  }
  if ('TypeCast' in node) {
    const inner = defaultName(node.TypeCast.arg);
    return inner === UNNAMED ? (stringsOf(node.TypeCast.typeName?.names).at(-1) ?? inner) : inner;
  }
  if ('CaseExpr' in node) return defaultName(node.CaseExpr.defresult).replace(UNNAMED, 'case');
  if ('SubLink' in node) {
    const { subLinkType = '', subselect } = node.SubLink;
    if (subLinkType !== 'EXPR_SUBLINK') return subLinkType.replace('_SUBLINK', '').toLowerCase();
    const [target] = allOf('ResTarget', allOf('SelectStmt', [subselect])[0]?.targetList);
    return target?.name ?? defaultName(target?.val);
  }
  if ('MinMaxExpr' in node) return node.MinMaxExpr.op === 'IS_LEAST' ? 'least' : 'greatest';
  if ('A_Expr' in node && node.A_Expr.kind === 'AEXPR_NULLIF') return 'nullif';
  if ('SQLValueFunction' in node) {
    return (node.SQLValueFunction.op ?? '').replace('SVFOP_', '').toLowerCase();
  }
  if ('CoalesceExpr' in node) return 'coalesce';
  if ('A_ArrayExpr' in node) return 'array';
  return 'RowExpr' in node ? 'row' : UNNAMED;
}

function withTable<Param>(
  scope: Scope<Param>,
  table: CommonTableExpr,
  rows: Rows<Param>,
): Scope<Param> {
  return { ...scope, commonTables: new Map(scope.commonTables).set(table.ctename ?? '', rows) };
}

function commonTableRows<Param>(
  scope: Scope<Param>,
  table: CommonTableExpr,
  isRecursive = false,
): Rows<Param> {
  const names = stringsOf(table.aliascolnames);
  const [select] = allOf('SelectStmt', [table.ctequery]);
  if (!isRecursive || !select?.larg) {
    return renamed(scope.walk.rowsOfStatement(scope, table.ctequery), names);
  }
  // A value can move one column along with each round.
  let rows = renamed(rowsOfSelect(withCommonTables(scope, select.withClause), select.larg), names);
  for (let size = -1; size < originCount(rows);) {
    size = originCount(rows);
    const round = withTable(scope, table, { ...rows, conditions: [] });
    rows = renamed(rowsOfSelect(round, select), names);
  }
  return rows;
}

function originCount<Param>({ fields }: Rows<Param>): number {
  const origins = fields.flatMap(({ shape }) => flatten(shape).origins);
  return origins.length + origins.filter(({ carries }) => carries === 'value').length;
}
