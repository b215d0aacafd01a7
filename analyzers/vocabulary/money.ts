import type { ActionRole } from '../libraries/library.js';
import { hasWord, nameTest, oneOf } from './words.js';

const PAYOUTS = oneOf(`
  refunds? refunded pay payouts? transfers? withdraw withdrawals? reimburse reimbursed wire
  reimbursements? disburse disbursements? credits? credited cashback rebates? compensations?
  goodwill vouchers? coupons? bonus bonuses settlements? remit remittances? advances? gift\\scards?
`);
const BALANCES = 'balance credits? points miles funds wallet';
const QUANTITIES = 'quantity quantities qty units stock on\\shand doses';

export const namesPayout = hasWord(PAYOUTS);
const namesCharge = hasWord('charges? payments? debit purchase buy');
const namesShipping = hasWord('restock ship shipments? dispatch dispense replacements?');
const namesStore = hasWord('stocks? inventory warehouse');
const namesShift = hasWord('adjust adjustments? reserve deduct decrement increment move release');
/** A ticket can be transferred, and an offer withdrawn. */
const namesMoneyOnlyWithAmount = hasWord('transfers? withdraw wire advances?');

/** What a table of this name moves. */
export function movesOf(name: string): ActionRole['moves'] {
  if (namesPayout(name)) return 'payout';
  if (namesCharge(name)) return 'charge';
  return namesShipping(name) || namesStore(name) ? 'stock' : undefined;
}

/** What a call or address of this name moves. Listing goods in a store does not move them. */
export function callMoves(name: string, hasAmount: boolean): ActionRole['moves'] {
  const moves = movesOf(name);
  if (moves === 'stock') return namesShipping(name) || namesShift(name) ? moves : undefined;
  return namesMoneyOnlyWithAmount(name) && !hasAmount ? undefined : moves;
}

const AMOUNTS = oneOf(`
  amounts? cents pence sum total price cost fee refunded credited reimbursed
  ${BALANCES} ${QUANTITIES}
`);

export const namesAmount = nameTest(
  new RegExp(`\\b${AMOUNTS}\\b`),
  /\b(?:id|type|code|name|currency|reason|at|card|note|limit)$/,
);

/** An amount that is a fact about a record, not a request. */
export const namesPrice = nameTest(
  /\b(?:price|total|cost|fee|fare|rate|subtotal|discount|(?:order|item|purchase) value)\b/,
);

export const namesQuantity = hasWord(QUANTITIES);

export const namesBalance = hasWord(`${BALANCES} cents`);

/** A sum that is somebody's to spend, so that setting it is as good as paying it. */
export const namesFunds = hasWord('balance credits? funds wallet');

const namesHolding = hasWord(BALANCES);

/** `refunded_cents`, `payout_amount`: what has gone out, as opposed to what is held. */
export function namesPaidOut(name: string): boolean {
  return namesPayout(name) && !namesHolding(name);
}

/** `amountCents`: plainly a sum of money. */
export const namesSum = nameTest(/\b(?:amount|cents|pence)$/);

/** What earlier payouts change. */
export const namesRunningState = hasWord(`
  refunds? refunded payouts? withdrawals? credited remaining balance spent used redeemed claimed
  reimbursed outstanding available refundable already
`);

/** Where a program notes what it has already done. */
export const namesKeyStore = hasWord('redis kv cache locks? ledger');

export const namesLock = hasWord('locks? mutex lease');

export const namesIdempotencyKey = hasWord('idempotency idempotent dedupe deduplication');

/** An id that is new on every request. */
export const namesNonce = hasWord('request idempotency nonce call');

/** A table whose rows are goods on the move, and not goods on a shelf or a wish list. */
export const namesMovementTable = hasWord('shipments? dispatches movements? replacements? picks');

/** A table of what is only wanted so far. */
export const namesIntention = hasWord(`
  carts? baskets? wish wishes wishlists? lists? quotes? requests? drafts? approvals? reviews?
`);

/** A table in which a price is what somebody will be charged. */
export const namesSaleTable = nameTest(
  /^(?:sales )?(?:order|booking|reservation|purchase|subscription)s?(?: (?:item|line)s?)?$/,
);

/** `getShippingRates`: it asks what something would cost. */
export const namesQuoting = nameTest(
  /^(?:estimate|quote)\b|^(?:get|list|compare|fetch)\b.*\b(?:rates?|quotes?|estimates?)$/,
);
