import { nodesOf } from '../../lower/walk.js';
import type { Column, Condition } from '../../schema/model.js';
import { isExact } from '../../values/atoms.js';
import { has } from '../../values/identity.js';
import { elementsOf, isList, onlyConstant, stringsOf } from '../../values/read.js';
import { CLAIM, constantsOf } from '../../values/selections.js';
import type { Site } from '../../values/site.js';
import type { Fact, Primitive, RecordLabel, Selection, Value } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import { namesStatus } from '../../vocabulary/facts.js';
import { namesPointer } from '../../vocabulary/identity.js';
import { namesKeyStore, namesLock, namesNonce, namesRunningState } from '../../vocabulary/money.js';
import { type Act, actsAmong } from '../acts.js';
import { decisiveFacts, isAffirmed, isMatch, isOrdering, valuesOfFact } from '../checks.js';
import type { Inquiry } from '../faults.js';
import type { Visit } from '../handlers.js';
import { givesAway } from '../movements.js';
import { choicesIn, fieldNameOf, recordsIn } from '../proposals.js';

interface Limit {
  readonly site: Site;
  readonly note: string;
}

/** Which values of a column pass a check: just these, or all but these. */
interface Passing {
  readonly values: readonly Primitive[];
  readonly areAllowed: boolean;
}

/** Can a payout or stock movement be repeated, as nothing that it checks is changed by it? */
export function askAggregates(inquiry: Inquiry): void {
  const payouts = inquiry.acts.filter(({ movements }) => movements.some(givesAway));
  const changes = payouts.length > 0 ? actsAmong(inquiry.handler.visits) : [];
  for (const act of payouts) {
    const released = keysReleased(act, inquiry.handler.visits);
    const limit = keyOf(act) ?? checkOf(act, changes, released) ?? databaseLimitOf(act, changes);
    if (limit) inquiry.accept({ kind: 'aggregate', ...limit });
    else inquiry.report('aggregate', act);
  }
}

function keyOf({ action, visit }: Act): Limit | undefined {
  if (!isFixedByRecord(action?.idempotencyKeys ?? [])) return undefined;
  return { site: visit.effect.site, note: 'has an idempotency key that is made from the record' };
}

/** The same on every call for one record, whatever else the model proposes. */
function isFixedByRecord(values: readonly Value[]): boolean {
  const labels = labelsInAll(values);
  const names = choicesIn(values).map(fieldNameOf);
  return (
    labels.length > 0 &&
    labels.every(({ kind }) => kind !== 'fresh') &&
    names.every((name) => namesPointer(name) && !namesNonce(name))
  );
}

function checkOf({ visit, movements }: Act, changes: Act[], released: Value[]): Limit | undefined {
  const amounts = movements.flatMap((it) => it.amounts);
  const facts = decisiveFacts([...visit.facts, ...choicesIn(amounts).flatMap((it) => it.checks)]);
  const check = facts.find((fact) =>
    recordsIn(valuesOfFact(fact)).some((record) => isSpent(record, fact, changes, released)),
  );
  if (check) return { site: check.site, note: 'reads what earlier calls have changed' };

  // Paying what is left cannot be repeated either.
  const isRemainder = recordsIn(amounts)
    .filter(({ column }) => !column || !movements.some(({ write }) => write?.column === column))
    .some((record) => isRunning(record, changes));
  if (!isRemainder) return undefined;
  return { site: visit.effect.site, note: 'takes its amount from a running balance' };
}

/** Whether a check of this record can come out differently once the action has been done. */
function isSpent(record: RecordLabel, fact: Fact, changes: Act[], released: Value[]): boolean {
  if (isRunning(record, changes, passingOf(fact)) || isNotListed(record, fact)) return true;
  const { query, name } = record.selection;
  if (name === CLAIM) return winsClaim(record.selection, fact, released);
  if (!query) {
    const isUnmarked = fact.kind === 'test' && !fact.holds && namesKeyStore(name);
    return (
      isUnmarked ||
      namesRunningState(name) ||
      (changes.length > 1 && namesStatus(record.name ?? ''))
    );
  }
  const tables = record.column ? [record.column.table] : query.tables;
  const written = changes.flatMap((it) => it.query ?? []);
  const isRemoved = written.some((it) => it.operation === 'delete' && it.table === query.table);
  const isGrown =
    tables.some((table) => namesRunningState(table.name)) ||
    written.some((it) => it.operation !== 'update' && it.table && tables.includes(it.table));
  const isRow = record.name === undefined || record.derivation === 'count';
  // More rows cannot undo a check that there is one.
  const wantsRow = isRow && fact.kind === 'test' && fact.holds;
  return isRemoved || (isGrown && !wantsRow) || isUndone(query.conditions, changes);
}

/** Only the first call for a record gets its key. A lock is given back, and stops no repeat. */
function winsClaim({ args }: Selection, fact: Fact, released: Value[]): boolean {
  const isLock = args.some(
    (key) => stringsOf(key).some(namesLock) || released.some((it) => it.id === key.id),
  );
  return isSuccess(fact) && isFixedByRecord(args) && !isLock;
}

/** The keys that do not outlast the act. One that is given back only on a failure stays. */
function keysReleased({ visit: act }: Act, visits: readonly Visit[]): Value[] {
  const position = visits.findIndex(({ effect }) => effect === act.effect);
  const isOnItsWay = ({ facts }: Visit): boolean => facts.every((it) => has(act.facts, it));
  return visits
    .flatMap((visit, index) => {
      const { effect } = visit;
      if (effect.kind !== 'action' || effect.form !== 'release') return [];
      const isFailure = isInCatch(visit) || (index < position && !isOnItsWay(visit));
      return isFailure ? [] : effect.args;
    })
    .flatMap((keys) => (isList(keys) ? elementsOf(keys) : [keys]));
}

function isInCatch(visit: Visit): boolean {
  return [...visit.calls, visit].some(({ frame, effect: { site } }) =>
    nodesOf(frame.callee.def)
      .flatMap((node) => (node.kind === 'try' ? (node.handler?.body ?? []) : []))
      .some(({ start, end }) => start <= site.start && site.end <= end),
  );
}

/** A store answers `'OK'` or 1 when it has set a key, and null or 0 when it has not. */
function isSuccess(fact: Fact): boolean {
  if (fact.kind !== 'compare') return isAffirmed(fact);
  return fact.operator === (onlyConstant(fact.right)?.value === 0 ? '!=' : '==');
}

/** `!paid.has(order.id)`: a list that is kept of what has been done. */
function isNotListed({ name = '' }: RecordLabel, fact: Fact): boolean {
  const isAbsent = fact.kind === 'compare' && fact.operator === 'not in';
  return isAbsent && namesPointer(name) && !onlyConstant(fact.right);
}

function isRunning(record: RecordLabel, changes: Act[], passing?: Passing): boolean {
  const { name = '', selection } = record;
  const column =
    record.column ??
    selection.query?.table?.columns.find((it) => [it.name, ...it.aliases].includes(name));
  return namesRunningState(name) || (column !== undefined && isChanged(column, changes, passing));
}

function passingOf(fact: Fact): Passing | undefined {
  if (fact.kind !== 'compare' || isOrdering(fact) || !fact.right.atoms.every(isExact)) {
    return undefined;
  }
  return { values: fact.right.atoms.map(({ value }) => value), areAllowed: isMatch(fact) };
}

/** Some act gives the column a value that may no longer pass. */
function isChanged(column: Column, changes: Act[], passing?: Passing): boolean {
  const passes = (value: Primitive): boolean =>
    passing?.values.includes(value) === passing?.areAllowed;
  return changes
    .flatMap(({ query }) => (query && query.operation !== 'insert' ? query.writes : []))
    .filter((write) => write.column === column)
    .some(({ value }) => !passing || !constantsOf(value)?.every(passes));
}

/** A filter reads a column that some act changes. */
function isUndone(conditions: readonly Condition<Value>[], changes: Act[]): boolean {
  return conditions.some((condition) =>
    condition.kind === 'any'
      ? isUndone(condition.alternatives.flat(), changes)
      : [...condition.left.origins, ...condition.right.origins].some(({ column }) =>
          isChanged(column, changes),
        ),
  );
}

/** The database refuses a repeat, of this act or of one that must succeed before it. */
function databaseLimitOf(act: Act, changes: Act[]): Limit | undefined {
  const { query, visit } = act;
  if (query && isUndone(query.conditions, changes)) {
    return { site: visit.effect.site, note: 'is conditional on a column that it changes' };
  }
  const position = changes.findIndex((it) => it.visit.effect === visit.effect);
  const refusing = changes.slice(0, position + 1).find((it) => isUnique(it) || isChecked(it));
  if (!refusing) return undefined;
  return { site: refusing.visit.effect.site, note: 'is limited by a constraint in the database' };
}

function isUnique({ query }: Act): boolean {
  if (query?.operation !== 'insert' || !query.table) return false;
  const isFixed = (column: Column): boolean =>
    isFixedByRecord(query.writes.find((it) => it.column === column)?.value.params ?? []);
  return query.table.uniqueKeys.some((key) => key.every(isFixed));
}

function isChecked({ query }: Act): boolean {
  return (query?.writes ?? []).some(
    ({ change, column }) => change && column.bounds[change === 'increase' ? 'upper' : 'lower'],
  );
}
