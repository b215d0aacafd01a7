import type { Condition, Operand, Query } from '../schema/model.js';
import { isExact } from './atoms.js';
import { hashAll, hashText, mix } from './identity.js';
import type { Value } from './types.js';

/** The same for two queries that pick and change rows in the same way. */
export function hashOfQuery({ operation, table, conditions, writes }: Query<Value>): number {
  const changes = writes.map(({ column, change, value }) =>
    mix(hashText(column.name + (change ?? '')), hashOfOperand(value)),
  );
  const kind = hashText(operation + (table?.name ?? ''));
  return [hashOfConditions(conditions), ...changes].reduce(mix, kind);
}

function hashOfConditions(conditions: readonly Condition<Value>[]): number {
  return conditions.map(hashOfCondition).reduce(mix, 0);
}

function hashOfCondition(condition: Condition<Value>): number {
  if (condition.kind === 'any') return condition.alternatives.map(hashOfConditions).reduce(mix, 1);
  const { operator, left, right } = condition;
  return mix(mix(hashText(operator), hashOfOperand(left)), hashOfOperand(right));
}

function hashOfOperand({
  origins,
  params,
  literal,
  isAggregate,
  isCaller,
}: Operand<Value>): number {
  const columns = origins.map(({ column }) => column.name);
  const written = hashText([columns, literal, isAggregate, isCaller].join());
  return params.reduce((hash, it) => hashAll(hash, it.atoms.filter(isExact)), written);
}
