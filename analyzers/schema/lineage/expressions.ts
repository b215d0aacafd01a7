import type { A_Expr, A_Indirection, CaseExpr, Node, SubLink, TypeCast } from 'libpg-query';
import { builtInType, canHoldText } from '../column-types.js';
import { HOLE, type Shape } from '../model.js';
import { allOf, childrenOf, literalOf, stringsOf } from '../sql/nodes.js';
import { showTrusted, trustColumnOf } from '../trust.js';
import { evaluateCall, objectOf } from './functions.js';
import { rowShape, rowsOfShape } from './rows.js';
import {
  fieldOf,
  filtering,
  resolveHole,
  resolveName,
  resolveWholeRow,
  type Scope,
} from './scope.js';
import {
  asMeasure,
  cell,
  chosenBy,
  combine,
  either,
  elementOf,
  flatten,
  mapOrigins,
  measure,
} from './shapes.js';

const TEXT_OPERATORS = new Set(['||', '->', '->>', '#>', '#>>', '#-', '-']);

/** Works out what an expression holds, and records each column that it names. */
export function evaluate<Param>(scope: Scope<Param>, node: Node | undefined): Shape<Param> {
  if (!node) return cell();
  if ('ColumnRef' in node) {
    const { fields = [] } = node.ColumnRef;
    const path = stringsOf(fields);
    if (path.length === fields.length) return resolveName(scope, path);
    return resolveWholeRow(scope, path.at(-1));
  }
  if ('A_Const' in node) {
    const literal = literalOf(node);
    if (typeof literal !== 'string' || !literal.includes(HOLE)) return cell({ literal });
    return scope.purpose === 'result' ? cell() : resolveHole(scope);
  }
  if ('ParamRef' in node) {
    return scope.argument(scope.parsed.placeholders[(node.ParamRef.number ?? 0) - 1] ?? HOLE);
  }
  if ('FuncCall' in node) return evaluateCall(scope, node.FuncCall);
  if ('A_Expr' in node) return evaluateOperator(scope, node.A_Expr);
  if ('TypeCast' in node) return evaluateCast(scope, node.TypeCast);
  if ('CaseExpr' in node) return evaluateCase(scope, node.CaseExpr);
  if ('SubLink' in node) return evaluateSubquery(scope, node.SubLink);
  if ('A_Indirection' in node) return evaluateIndirection(scope, node.A_Indirection);
  if ('SQLValueFunction' in node) {
    // Postgres has `current_user` for that, while the others allow a column of this name.
    if (node.SQLValueFunction.op === 'SVFOP_USER') return resolveName(scope, ['user']);
    return cell(/USER|ROLE/.test(node.SQLValueFunction.op ?? '') ? { isCaller: true } : {});
  }
  if ('JsonObjectConstructor' in node) {
    const pairs = allOf('JsonKeyValue', node.JsonObjectConstructor.exprs);
    return objectOf(
      evaluateAll(
        scope,
        pairs.flatMap(({ key, value }) => [key, value?.raw_expr]),
      ),
    );
  }
  if ('SelectStmt' in node) return rowShape(scope.walk.rowsOfStatement(scope, node));
  const parts = evaluateAll(scope, childrenOf(node));
  if ('BoolExpr' in node || 'NullTest' in node || 'BooleanTest' in node) return measure(parts);
  if ('A_ArrayExpr' in node) return { kind: 'list', element: either(parts) };
  if ('CoalesceExpr' in node || 'CollateClause' in node || 'NamedArgExpr' in node) {
    return either('CollateClause' in node ? parts.slice(0, 1) : parts);
  }
  return cell(combine(parts));
}

export function evaluateAll<Param>(
  scope: Scope<Param>,
  nodes: readonly (Node | undefined)[] = [],
): Shape<Param>[] {
  return nodes.map((node) => evaluate(scope, node));
}

/** A field of a record or of JSON. Which part of a stored value it is cannot be told. */
export function memberOf<Param>(
  scope: Scope<Param>,
  shape: Shape<Param>,
  key: unknown,
): Shape<Param> {
  if (shape.kind === 'list' && typeof key === 'number') return shape.element;
  const isNamed = shape.kind === 'row' && typeof key === 'string';
  const member = isNamed ? fieldOf(scope, rowsOfShape(shape, ''), key) : undefined;
  if (!member) return isNamed ? cell() : cell(combine([shape]));
  scope.usage.read(member, false);
  return member;
}

function evaluateOperator<Param>(scope: Scope<Param>, expression: A_Expr): Shape<Param> {
  const left = evaluate(scope, expression.lexpr);
  const right = evaluate(scope, expression.rexpr);
  if (expression.kind === 'AEXPR_NULLIF') return chosenBy([right], [left]);
  const operator = stringsOf(expression.name).at(-1) ?? '';
  if (expression.kind !== 'AEXPR_OP' || !TEXT_OPERATORS.has(operator)) {
    return measure([left, right]);
  }
  const key = literalOf(expression.rexpr);
  if (operator === '->') return memberOf(scope, left, key);
  if (operator === '->>') return cell(combine([memberOf(scope, left, key)]));
  if (operator === '||') {
    const isStructured = left.kind !== 'cell' && right.kind !== 'cell';
    return isStructured
      ? either([left, right])
      : cell({ ...combine([left, right]), isJoined: true });
  }
  if (operator !== '-') return chosenBy([right], [cell(combine([left]))]);
  // `-` also takes a key out of JSON.
  if (left.kind === 'row') {
    return { ...left, fields: new Map([...left.fields].filter(([name]) => name !== key)) };
  }
  const isJson =
    typeof key === 'string' ||
    left.kind === 'list' ||
    left.value.origins.some(({ column }) => column.type === 'json');
  return isJson ? chosenBy([right], [left]) : measure([left, right]);
}

function evaluateCast<Param>(scope: Scope<Param>, { arg, typeName }: TypeCast): Shape<Param> {
  const value = evaluate(scope, arg);
  const name = stringsOf(typeName?.names).at(-1) ?? '';
  const type = scope.catalogue.objects.types.get(name)?.type ?? builtInType(name);
  if (type === 'text' && !typeName?.arrayBounds) return cell(flatten(value));
  if (canHoldText(type) || type === 'binary') return value;
  return mapOrigins(value, (origin) => (origin.column.type === type ? origin : asMeasure(origin)));
}

function evaluateCase<Param>(
  scope: Scope<Param>,
  { arg, args, defresult }: CaseExpr,
): Shape<Param> {
  const branches = allOf('CaseWhen', args);
  const tests = branches.map(({ expr }) => expr);
  const choosers = evaluateAll(filtering(scope), [arg, ...tests]);
  const results = evaluateAll(scope, [...branches.map(({ result }) => result), defresult]);
  return chosenBy(
    choosers,
    arg ? results : results.map((result, index) => inBranch(scope, result, tests, index)),
  );
}

/** A branch is taken when its own test holds, and none before it does. */
function inBranch<Param>(
  scope: Scope<Param>,
  result: Shape<Param>,
  tests: readonly (Node | undefined)[],
  branch: number,
): Shape<Param> {
  if (!flatten(result).origins.some(({ column }) => trustColumnOf(column))) return result;
  const known = tests
    .slice(0, branch + 1)
    .flatMap((test, index) => scope.walk.conditionsOf(scope, test, index === branch));
  return mapOrigins(result, (origin) =>
    showTrusted(
      known,
      origin.column,
      ({ literal }) => (literal ? [literal] : undefined),
      origin.alias,
    )
      ? { ...origin, isTrusted: true }
      : origin,
  );
}

function evaluateSubquery<Param>(scope: Scope<Param>, link: SubLink): Shape<Param> {
  const isValue = link.subLinkType === 'EXPR_SUBLINK' || link.subLinkType === 'ARRAY_SUBLINK';
  const isWholeQuery = scope.usage.tables.size === 0 && scope.usage.operation === 'select';
  const { fields, conditions } = scope.walk.rowsOfStatement(
    isValue ? scope : filtering(scope),
    link.subselect,
  );
  // `SELECT EXISTS (…)` counts the rows of its subquery.
  if (isWholeQuery && link.subLinkType === 'EXISTS_SUBLINK') {
    scope.usage.conditions.push(...conditions);
    return cell({ isAggregate: true });
  }
  scope.usage.hasUnseenJoins = true;
  const shapes = fields.map(({ shape }) => shape);
  if (!isValue) return measure([evaluate(scope, link.testexpr), ...shapes]);
  const value = either(shapes);
  return link.subLinkType === 'ARRAY_SUBLINK' ? { kind: 'list', element: value } : value;
}

function evaluateIndirection<Param>(scope: Scope<Param>, node: A_Indirection): Shape<Param> {
  let shape = evaluate(scope, node.arg);
  for (const step of node.indirection ?? []) {
    if ('String' in step) shape = memberOf(scope, shape, step.String.sval);
    if (!('A_Indices' in step)) continue;
    const { lidx, uidx, is_slice: isSlice } = step.A_Indices;
    evaluateAll(filtering(scope), [lidx, uidx]);
    if (shape.kind === 'row') shape = memberOf(scope, shape, literalOf(uidx));
    else if (!isSlice) shape = elementOf(shape);
  }
  return shape;
}
