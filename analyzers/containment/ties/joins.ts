import type { Condition, Operand, Origin, Query, Table } from '../../schema/model.js';
import { subjectsOf } from '../../values/labels.js';
import { isKey } from '../../values/queries.js';
import { paramsOf } from '../../values/selections.js';
import type { Value } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import { namesDescription } from '../../vocabulary/identity.js';

export type Test = Extract<Condition<Value>, { kind: 'compare' }>;

/** Uses of tables, and the subjects of the choices that they are compared with. */
export type Joined = ReadonlySet<symbol | number | undefined>;

const NON_MATCHES = new Set(['!=', '<', '<=', '>', '>=']);

/** Every comparison, those in alternatives too. */
export function testsIn(conditions: readonly Condition<Value>[]): Test[] {
  return conditions.flatMap((it) => (it.kind === 'any' ? it.alternatives.flatMap(testsIn) : it));
}

export function originsOf({ left, right }: Test): Origin[] {
  return [...left.origins, ...right.origins];
}

/** Its conditions tell which uses of its tables have nothing to do with each other. */
export function showsJoins({ conditions, hasUnseenJoins }: Query<Value>): boolean {
  return !hasUnseenJoins && testsIn(conditions).every(isResolved);
}

/** The uses of tables that are matched with this one, directly or by way of the same choice. */
export function joinedTo(alias: symbol | undefined, conditions: Condition<Value>[]): Joined {
  const joins = testsIn(conditions)
    .filter(couldJoin)
    .map((test) => [...aliasesOf(test), ...labelsInAll(paramsOf([test])).flatMap(subjectsOf)]);
  return reachedFrom(alias, joins);
}

/** One use of a table, and the other uses of it that are joined to that one by a key. */
export function selfJoinedTo(alias: symbol, table: Table, tests: readonly Test[]): Joined {
  const isOwnKey = (it: Origin): boolean =>
    it.alias !== undefined && it.column.table === table && isKey(it.column);
  const joins = tests.filter((it) => isEquality(it) && originsOf(it).every(isOwnKey));
  return reachedFrom(alias, joins.map(aliasesOf));
}

export function isEquality({ operator }: Test): boolean {
  return operator === '=' || operator === 'in';
}

function aliasesOf(test: Test): (symbol | undefined)[] {
  return originsOf(test).map(({ alias }) => alias);
}

function reachedFrom<Item>(start: Item, groups: Item[][]): Set<Item> {
  const reached = new Set([start]);
  for (const known of reached) {
    for (const other of groups.filter((it) => it.includes(known)).flat()) reached.add(other);
  }
  return reached;
}

/** Two rows with the same status are still strangers. */
function couldJoin(test: Test): boolean {
  return (
    !NON_MATCHES.has(test.operator) &&
    originsOf(test).some(({ column }) => isKey(column) || !namesDescription(column.name))
  );
}

/** A name that the schema does not place comes out blank, or in the nearest table. */
function isResolved(test: Test): boolean {
  const aliases = aliasesOf(test);
  if (aliases.includes(undefined)) return false;
  if (!isEquality(test)) return true;
  return test.right.origins.length > 0 ? new Set(aliases).size > 1 : !isBlank(test.right);
}

function isBlank({ params, literal, isCaller }: Operand<Value>): boolean {
  return params.length === 0 && literal === undefined && !isCaller;
}
