import type { ActionEffect, Effect } from '../flow/effects.js';
import { paramsOf } from '../flow/selections.js';
import type { Query, Write } from '../schema/model.js';
import { fieldOf } from '../values/read.js';
import type { Value } from '../values/types.js';
import {
  movesOf,
  namesAmount,
  namesBalance,
  namesBasket,
  namesLogTable,
  namesMovementTable,
  namesQuantity,
} from '../vocabulary/actions.js';
import type { Visit } from './handlers.js';

/** A privileged action: a write to the database, or anything that reaches outside. */
export interface Act {
  readonly visit: Visit;
  /** A verb phrase: "updates `orders`". */
  readonly what: string;
  readonly action?: ActionEffect;
  readonly query?: Query<Value>;
  readonly movements: readonly Movement[];
}

export interface Movement {
  readonly moves: NonNullable<ActionEffect['moves']>;
  readonly amounts: readonly Value[];
  readonly write?: Write<Value>;
}

const VERBS = {
  insert: 'inserts into',
  update: 'updates',
  delete: 'deletes from',
  upsert: 'writes to',
};

export function actOf(visit: Visit): Act | undefined {
  const { effect } = visit;
  if (effect.kind === 'action') {
    const { what, moves, amounts, isPrivileged } = effect;
    return isPrivileged
      ? { visit, what, action: effect, movements: moves ? [{ moves, amounts }] : [] }
      : undefined;
  }
  if (effect.kind !== 'query') return undefined;
  const { query } = effect;
  const { operation, table } = query;
  if (operation === 'select' || operation === 'other' || !table) return undefined;
  if (operation === 'insert' && namesLogTable(table.name)) return undefined;
  const movements = writesOf(query).flatMap((write) => {
    const moves = movementOf(query, write);
    return moves ? [{ moves, amounts: write.value.params, write }] : [];
  });
  return { visit, what: `${VERBS[operation]} \`${table.name}\``, query, movements };
}

/** A model's object that is written whole may fill any column that is not listed. */
export function writesOf({ writes, opaqueWrites, table }: Query<Value>): Write<Value>[] {
  if (opaqueWrites.length === 0) return writes;
  const unlisted =
    table?.columns.filter((column) => !writes.some((it) => it.column === column)) ?? [];
  const implied = unlisted.map((column) => ({
    column,
    value: {
      origins: [],
      params: opaqueWrites.map((data) => fieldOf(data, column.aliases[0] ?? column.name)),
    },
  }));
  return [...writes, ...implied];
}

function movementOf(
  { operation }: Query<Value>,
  { column, change }: Write<Value>,
): Movement['moves'] | undefined {
  const table = column.table.name;
  if (!namesAmount(column.name) || namesBasket(table) || namesLogTable(table)) return undefined;
  const isQuantity = namesQuantity(column.name);
  if (movesOf(column.name) === 'payout' && !namesBalance(column.name.replace(/cents/i, '')))
    return 'payout';
  if (change && isQuantity) return 'stock';
  if (change) {
    const isMoney = namesBalance(column.name) || movesOf(table) !== undefined;
    return isMoney ? (change === 'increase' ? 'payout' : 'charge') : undefined;
  }
  if (operation !== 'insert') return undefined;
  if (isQuantity)
    return namesMovementTable(table) || movesOf(table) === 'payout' ? 'stock' : undefined;
  const moves = movesOf(table);
  return moves === 'stock' ? undefined : moves;
}

export function valuesOfEffect(effect: Effect): Value[] {
  if (effect.kind === 'action') return [...effect.args];
  if (effect.kind === 'publish') return [effect.payload];
  if (effect.kind !== 'query') return [];
  const { conditions, writes, opaqueWrites } = effect.query;
  return [...paramsOf(conditions), ...writes.flatMap(({ value }) => value.params), ...opaqueWrites];
}
