import { extended } from '../collections.js';
import type { ActionEffect } from '../flow/effects.js';
import type { Query, Write } from '../schema/model.js';
import { constantsOf } from '../values/selections.js';
import type { ProposalLabel, Value } from '../values/types.js';
import { namesLogTable } from '../vocabulary/actions.js';
import { namesDraft, namesStage } from '../vocabulary/facts.js';
import {
  movesOf,
  namesAmount,
  namesBalance,
  namesFunds,
  namesIntention,
  namesMovementTable,
  namesPaidOut,
  namesQuantity,
} from '../vocabulary/money.js';
import { choicesIn, recordsIn } from './proposals.js';

/** Money or stock that changes hands. */
export interface Movement {
  readonly moves: NonNullable<ActionEffect['moves']>;
  readonly amounts: readonly Value[];
  readonly write?: Write<Value>;
}

export function movementOf(query: Query<Value>, given: Write<Value>): Movement | undefined {
  if (insertsDraft(query)) return undefined;
  const write = extended(given, { change: given.change ?? changeInCode(given) });
  const moves = whatMoves(query, write);
  return moves && { moves, amounts: write.value.params, write };
}

/** The amounts that the model chooses. */
export function amountsOf({ amounts }: Movement): ProposalLabel[] {
  return choicesIn(amounts).filter(
    ({ derivation, constraint }) => derivation !== 'embedded' && constraint?.type !== 'boolean',
  );
}

/** Repeating a charge costs only the caller. */
export function givesAway({ moves }: Movement): boolean {
  return moves !== 'charge';
}

/** A row that starts as a draft or a plan has moved nothing yet. */
function insertsDraft({ operation, writes }: Query<Value>): boolean {
  const isDraft = ({ column, value }: Write<Value>): boolean =>
    namesStage(column.name) && (constantsOf(value)?.map(String).every(namesDraft) ?? false);
  return operation === 'insert' && writes.some(isDraft);
}

/** `balance: account.balance + amount` is an increase as much as `balance = balance + $1` is. */
function changeInCode({ column, value }: Write<Value>): Write<Value>['change'] {
  if (!recordsIn(value.params).some((it) => it.column === column)) return undefined;
  const choices = choicesIn(value.params);
  if (choices.length === 0) return undefined;
  return choices.some(({ derivation }) => derivation === 'negated') ? 'decrease' : 'increase';
}

function whatMoves(
  { operation }: Query<Value>,
  { column: { name, table }, change }: Write<Value>,
): Movement['moves'] | undefined {
  if (!namesAmount(name) || namesIntention(table.name) || namesLogTable(table.name)) {
    return undefined;
  }
  if (namesPaidOut(name)) return 'payout';
  const movedByTable = movesOf(table.name);
  if (change) {
    if (namesQuantity(name)) return 'stock';
    if (!namesBalance(name) && !movedByTable) return undefined;
    return change === 'increase' ? 'payout' : 'charge';
  }
  if (operation !== 'insert') return namesFunds(name) ? 'charge' : undefined;
  if (!namesQuantity(name)) return movedByTable === 'stock' ? undefined : movedByTable;
  return namesMovementTable(table.name) || movedByTable === 'payout' ? 'stock' : undefined;
}
