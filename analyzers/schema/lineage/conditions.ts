import type { A_Expr, Node, SubLink } from 'libpg-query';
import type { Comparison, Condition, Shape } from '../model.js';
import { itemsOf, type Literal, literalOf, stringsOf } from '../sql/nodes.js';
import { evaluate, evaluateAll } from './expressions.js';
import { rowsOfRoutineCall } from './functions.js';
import { anyOf, rowShape } from './rows.js';
import { filtering, type Scope } from './scope.js';
import { cell, combine, flatten } from './shapes.js';

const OPERATORS: Partial<Record<string, Comparison>> = {
  '=': '=',
  '<>': '!=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '~~': 'like',
  '~~*': 'like',
};
type Mapping = Partial<Record<Comparison, Comparison>>;
const NEGATED: Mapping = { '=': '!=', '!=': '=', '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const MIRRORED: Mapping = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** What is known of a row for which `node` is true, or false if `holds` is false. */
export function conditionsOf<Param>(
  outer: Scope<Param>,
  node: Node | undefined,
  holds = true,
): Condition<Param>[] {
  if (!node) return [];
  const scope = filtering(outer);
  if ('BoolExpr' in node) {
    const { boolop, args = [] } = node.BoolExpr;
    if (boolop === 'NOT_EXPR') return conditionsOf(scope, args[0], !holds);
    // `OR false` adds no alternative, and `AND true` no condition.
    const neutral = boolop === 'AND_EXPR';
    const isChoice = holds && boolop === 'OR_EXPR';
    const parts = args
      .filter((arg) => literalOf(arg) !== neutral)
      .map(
        (arg) => (isChoice ? truismOf<Param>(arg) : undefined) ?? conditionsOf(scope, arg, holds),
      );
    return neutral === holds ? parts.flat() : anyOf(parts);
  }
  if ('A_Expr' in node) return operatorConditions(scope, node.A_Expr, holds);
  if ('SubLink' in node && node.SubLink.subLinkType !== 'EXPR_SUBLINK') {
    return subqueryConditions(scope, node.SubLink, holds);
  }
  if ('NullTest' in node) {
    const isNull = (node.NullTest.nulltesttype === 'IS_NULL') === holds;
    return compareTo(evaluate(scope, node.NullTest.arg), isNull ? '=' : '!=', null);
  }
  if ('BooleanTest' in node) {
    const { arg, booltesttype: test = '' } = node.BooleanTest;
    if (!test.endsWith('UNKNOWN')) {
      const isTrue = test === 'IS_TRUE' || test === 'IS_NOT_FALSE';
      return conditionsOf(scope, arg, isTrue === holds);
    }
  }
  const called = 'FuncCall' in node ? rowsOfRoutineCall(scope, node.FuncCall) : undefined;
  if (called) {
    return [...(holds ? called.conditions : []), ...compare(rowShape(called), 'other', cell())];
  }
  const value = evaluate(scope, node);
  return 'ColumnRef' in node ? compareTo(value, '=', holds) : compare(value, 'other', cell());
}

/** `1 = 1`, which as an alternative must not pass for one that could not be read. */
function truismOf<Param>(node: Node): Condition<Param>[] | undefined {
  if (!('A_Expr' in node)) return undefined;
  const { kind, name, lexpr, rexpr } = node.A_Expr;
  const literal = literalOf(lexpr);
  const isEquality = kind === 'AEXPR_OP' && stringsOf(name).at(-1) === '=';
  if (!isEquality || literal === undefined || literal !== literalOf(rexpr)) return undefined;
  const side = flatten(cell<Param>({ literal }));
  return [{ kind: 'compare', operator: '=', left: side, right: side }];
}

export function compare<Param>(
  leftShape: Shape<Param>,
  operator: Comparison,
  rightShape: Shape<Param>,
): Condition<Param>[] {
  const [left, right] = [flatten(leftShape), flatten(rightShape)];
  const { origins, params, isCaller } = combine([leftShape, rightShape]);
  if (origins.length + params.length === 0 && !isCaller) return [];
  if (left.origins.length > 0 || right.origins.length === 0) {
    return [{ kind: 'compare', operator, left, right }];
  }
  return [{ kind: 'compare', operator: MIRRORED[operator] ?? operator, left: right, right: left }];
}

function compareTo<Param>(
  value: Shape<Param>,
  operator: Comparison,
  literal: Literal,
): Condition<Param>[] {
  return compare(value, operator, cell({ literal }));
}

function comparisonOf(name: string, holds: boolean): Comparison {
  const operator = OPERATORS[name] ?? 'other';
  return holds ? operator : (NEGATED[operator] ?? 'other');
}

function operatorConditions<Param>(
  scope: Scope<Param>,
  { kind, name, lexpr, rexpr }: A_Expr,
  holds: boolean,
): Condition<Param>[] {
  const symbol = stringsOf(name).at(-1) ?? '';
  if (lexpr && rexpr && 'RowExpr' in lexpr && 'RowExpr' in rexpr && symbol === '=' && holds) {
    const rights = evaluateAll(scope, rexpr.RowExpr.args);
    const lefts = evaluateAll(scope, lexpr.RowExpr.args);
    return lefts.flatMap((left, index) => compare(left, '=', rights[index] ?? cell()));
  }
  const left = evaluate(scope, lexpr);
  const items = evaluateAll(scope, listOf(rexpr));
  const right = items.length === 1 && items[0] ? items[0] : cell(combine(items));
  if (kind === 'AEXPR_BETWEEN' || kind === 'AEXPR_NOT_BETWEEN') {
    const [low = right, high = right] = items;
    if ((kind === 'AEXPR_BETWEEN') !== holds) {
      return anyOf([compare(left, '<', low), compare(left, '>', high)]);
    }
    return [...compare(left, '>=', low), ...compare(left, '<=', high)];
  }
  const operator = comparisonOf(symbol, kind === 'AEXPR_DISTINCT' ? !holds : holds);
  if (kind === 'AEXPR_IN' || kind === 'AEXPR_OP_ANY' || kind === 'AEXPR_OP_ALL') {
    const isEvery = kind === 'AEXPR_IN' ? operator === '!=' : (kind === 'AEXPR_OP_ALL') === holds;
    const each = items.map((item) => compare(left, operator, item));
    if (isEvery) return each.flat();
    const areLiterals = items.every((item) => flatten(item).literal !== undefined);
    const isArrayLiteral = kind !== 'AEXPR_IN' && literalOf(rexpr) !== undefined;
    if (areLiterals && !isArrayLiteral) return anyOf(each);
    return compare(left, operator === '=' ? 'in' : 'other', cell(combine(items)));
  }
  return compare(left, kind === 'AEXPR_NULLIF' ? 'other' : operator, right);
}

function listOf(node: Node | undefined): Node[] {
  const array = node && 'TypeCast' in node ? node.TypeCast.arg : node;
  return array && 'A_ArrayExpr' in array ? (array.A_ArrayExpr.elements ?? []) : itemsOf(node);
}

function subqueryConditions<Param>(
  scope: Scope<Param>,
  { subLinkType, testexpr, subselect, operName }: SubLink,
  holds: boolean,
): Condition<Param>[] {
  const tested = evaluate(scope, testexpr);
  const rows = scope.walk.rowsOfStatement(scope, subselect);
  const isIn = subLinkType === 'ANY_SUBLINK' && (stringsOf(operName)[0] ?? '=') === '=';
  if (holds && subLinkType === 'EXISTS_SUBLINK') return rows.conditions;
  const result = cell(flatten(rowShape(rows)));
  if (holds && isIn) return [...compare(tested, 'in', result), ...rows.conditions];
  // Nothing holds of the subquery's rows, but the check does depend on them.
  const looked = rows.conditions.flatMap((condition) =>
    condition.kind === 'compare' ? [cell<Param>({ origins: condition.left.origins })] : [],
  );
  return compare(cell(combine([tested, result, ...looked])), 'other', cell());
}
