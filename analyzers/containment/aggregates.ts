import type { Column, Condition } from '../schema/model.js';
import type { Fact, RecordLabel, Value } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { namesRunningState, namesStatus } from '../vocabulary/actions.js';
import { namesPointer } from '../vocabulary/identity.js';
import { actOf, type Act } from './acts.js';
import { flattenFacts, valuesOfFact } from './checks.js';
import type { Acceptance, Case, Fault } from './faults.js';
import { choicesIn, fieldNameOf, recordsIn } from './proposals.js';

type Limit = Pick<Acceptance, 'proof' | 'note'>;

/** A payout or stock movement can be repeated, as nothing that it checks is changed by it. */
export function aggregateFaults(subject: Case): Fault[] {
  const { handler, acts } = subject;
  const changes = handler.visits.flatMap((visit) => actOf(visit) ?? []);
  return acts
    .filter(({ movements }) => movements.some(({ moves }) => moves !== 'charge'))
    .flatMap((act): Fault[] => {
      const limit = keyOf(act) ?? checkOf(act, changes) ?? databaseLimitOf(act, changes);
      if (limit) subject.accept({ kind: 'aggregate', ...limit });
      return limit ? [] : [{ kind: 'aggregate', handler, visit: act.visit, what: act.what }];
    });
}

function keyOf({ action, visit }: Act): Limit | undefined {
  const keys = action?.idempotencyKeys ?? [];
  const labels = labelsInAll(keys);
  const isFree = choicesIn(keys).some(
    (it) => !namesPointer(fieldNameOf(it)) || /request|idempot|nonce|call/i.test(fieldNameOf(it)),
  );
  const isFromRecord = labels.length > 0 && !labels.some(({ kind }) => kind === 'fresh') && !isFree;
  return isFromRecord
    ? { proof: visit, note: 'has an idempotency key that is made from the record' }
    : undefined;
}

function checkOf({ visit, movements }: Act, changes: Act[]): Limit | undefined {
  const amounts = movements.flatMap((it) => it.amounts);
  const facts = flattenFacts([
    ...visit.facts,
    ...choicesIn(amounts).flatMap(({ checks }) => checks),
  ]);
  const proof = facts.find((fact) =>
    recordsIn(valuesOfFact(fact)).some((it) => isSpent(it, fact, changes)),
  );
  if (proof) return { proof, note: 'reads what earlier calls have changed' };
  // Paying what is left cannot be repeated either.
  const isRemainder = recordsIn(amounts).some(
    (it) => isChanged(it, changes) || namesRunningState(it.name ?? ''),
  );
  return isRemainder
    ? { proof: visit, note: 'takes its amount from a running balance' }
    : undefined;
}

/** Whether a check of this record can come out differently once the action has been done. */
function isSpent(record: RecordLabel, fact: Fact, changes: Act[]): boolean {
  if (isChanged(record, changes) || namesRunningState(record.name ?? '')) return true;
  const { query, name } = record.selection;
  if (!query)
    return namesRunningState(name) || (changes.length > 1 && namesStatus(record.name ?? ''));
  const isRow = record.name === undefined || record.derivation === 'count';
  const isNegative = fact.kind !== 'test' || !fact.holds;
  const tables = record.column ? [record.column.table] : query.tables;
  const isGrown = changes.some(
    (it) => it.query?.table && tables.includes(it.query.table) && it.query.operation !== 'update',
  );
  const isRemoved = changes.some(
    (it) => it.query?.operation === 'delete' && it.query.table === query.table,
  );
  const isOfPayouts = tables.some(({ name }) => namesRunningState(name));
  if (isRemoved || ((isGrown || isOfPayouts) && (isNegative || !isRow))) return true;
  return columnsIn(query.conditions).some((column) => isWritten(column, changes));
}

function isChanged({ column, name, selection }: RecordLabel, changes: Act[]): boolean {
  const known =
    column ??
    selection.query?.table?.columns.find(
      (it) => it.name === name || it.aliases.includes(name ?? ''),
    );
  return known !== undefined && isWritten(known, changes);
}

function isWritten(column: Column, changes: Act[]): boolean {
  return changes.some(
    ({ query }) =>
      query?.operation !== 'insert' && query?.writes.some((it) => it.column === column),
  );
}

function columnsIn(conditions: readonly Condition<Value>[]): Column[] {
  return conditions.flatMap((it) =>
    it.kind === 'any'
      ? it.alternatives.flatMap(columnsIn)
      : [...it.left.origins, ...it.right.origins].map(({ column }) => column),
  );
}

/** The database refuses a repeat, of this act or of one that must succeed before it. */
function databaseLimitOf(act: Act, changes: Act[]): Limit | undefined {
  const earlier = changes.slice(
    0,
    Math.max(
      0,
      changes.findIndex(({ visit }) => visit === act.visit),
    ),
  );
  const { query, visit } = act;
  if (query && columnsIn(query.conditions).some((column) => isWritten(column, changes))) {
    return { proof: visit, note: 'is conditional on a column that it changes' };
  }
  const refusing = [act, ...earlier].find((it) => isUniqueInsert(it) || isChecked(it));
  return refusing && { proof: refusing.visit, note: 'is limited by a constraint in the database' };
}

function isUniqueInsert({ query }: Act): boolean {
  if (query?.operation !== 'insert') return false;
  const isFromRecord = (column: Column): boolean => {
    const params = query.writes.find((it) => it.column === column)?.value.params ?? [];
    const labels = labelsInAll(params);
    return (
      labels.length > 0 &&
      labels.every(
        (it) => it.kind !== 'fresh' && (it.kind !== 'proposal' || namesPointer(fieldNameOf(it))),
      )
    );
  };
  return query.table?.uniqueKeys.some((key) => key.every(isFromRecord)) ?? false;
}

function isChecked({ query }: Act): boolean {
  return (
    query?.writes.some(
      ({ change, column }) => change && column.bounds[change === 'increase' ? 'upper' : 'lower'],
    ) ?? false
  );
}
