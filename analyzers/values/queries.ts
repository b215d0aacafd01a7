import type { Column, Condition, Operand, Query, Write } from '../schema/model.js';
import { namesNaturalKey, namesPointer } from '../vocabulary/identity.js';
import { fieldOf } from './read.js';
import type { Value } from './types.js';

/** A filter that picks rows by the value of one column. */
export interface Match {
  column: Column;
  value: Operand<Value>;
}

export function matchesIn(conditions: readonly Condition<Value>[]): Match[] {
  return conditions.flatMap((condition) => {
    if (condition.kind === 'any') return condition.alternatives.flatMap(matchesIn);
    const { operator, left, right } = condition;
    const isMatch = (operator === '=' || operator === 'in') && right.origins.length === 0;
    return isMatch ? left.origins.map(({ column }) => ({ column, value: right })) : [];
  });
}

/** Matching it picks one record, or the children of one. */
export function isKey(column: Column): boolean {
  const isUnique = column.table.uniqueKeys.some((key) => key.length === 1 && key[0] === column);
  return (
    isUnique ||
    column.references !== undefined ||
    namesPointer(column.name) ||
    namesNaturalKey(column.name)
  );
}

/** A model's object that is written whole may fill any column that is not listed. */
export function writesOf({ writes, opaqueWrites, table }: Query<Value>): Write<Value>[] {
  if (opaqueWrites.length === 0 || !table) return writes;
  const implied = table.columns
    .filter((column) => !writes.some((it) => it.column === column))
    .map((column) => {
      const params = opaqueWrites.map((data) => fieldOf(data, column.aliases[0] ?? column.name));
      return { column, value: { origins: [], params } };
    });
  return [...writes, ...implied];
}
