import type { ActionRole } from '../libraries/library.js';
import { hasWord, nameTest, oneOf, startsWithWord } from './words.js';

const ACTING_VERBS = oneOf(`
  refund pay payout transfer send delete remove cancel charge wire ship purchase buy withdraw
  reimburse revoke grant approve erase destroy terminate suspend disburse credit debit book
`);
const MONEY_NOUNS = oneOf('refunds? payouts? transfers? payments? credits? charges? orders?');

/** Tested on a function's own name, or on `receiver method` when the method is a bare verb. */
export const namesAction = nameTest(
  new RegExp(
    `^${ACTING_VERBS}\\b|^(?:update|upsert|insert) \\w|^(?:issue|create|process|make|place|submit|execute) (?:\\w+ )?${MONEY_NOUNS}$`,
  ),
);

/** Calls whose names sound like acts, but that only touch the process's own state. */
export const namesHousekeeping = hasWord(`
  listener listeners animation timeout interval cache cookies? headers? params class attribute child
  item socket ws res response reply writer stream reader controller span progress status typing
  metrics? telemetry analytics log logs logger audit toast router map set
`);

export const namesLookup = startsWithWord(
  'get find fetch load list retrieve query search lookup look read select',
);

export const namesGuard = hasWord(`
  assert ensure require verify check authori[sz]e can may owns own owned allowed permitted guard
  enforce belongs access permission
`);

/** `looksGenuine`, `isDamaged`: a call that answers yes or no. */
export const namesPredicate = startsWithWord(
  'is are has looks seems sounds should contains mentions',
);

/** `isAllowedHost`, `assertTrustedRecipient`: a call that holds its argument against a list. */
export const namesAllowList = nameTest(
  /^(?:is|assert|ensure|check|require) (?:\w+ )*(?:allowed|allow ?list(?:ed)?|white ?list(?:ed)?|trusted|approved|permitted|internal)\b/,
);

export const namesLogMethod = nameTest(/^(?:log|info|warn|error|debug|trace|fatal|verbose)$/);

export const namesLogTable = nameTest(
  /\b(?:audits?|logs?|trail|telemetry|metrics|analytics|usage|activity|activities)\b|\b(?:history|tool calls?)$/,
);

const namesPayout = hasWord(`
  refunds? refunded pay payouts? transfers? withdraw withdrawals? reimburse reimbursements? wire
  disburse disbursements? credits? credited cashback rebates? compensations? goodwill vouchers?
  bonus bonuses settlements? remit remittances?
`);
const namesCharge = hasWord('charges? payments? debit purchase buy');
const namesStock = hasWord(
  'stock stocks restock inventory ship shipments? dispatch warehouse replacements?',
);

/** What an action, table or address of this name moves. */
export function movesOf(name: string): ActionRole['moves'] {
  if (namesPayout(name)) return 'payout';
  if (namesCharge(name)) return 'charge';
  return namesStock(name) ? 'stock' : undefined;
}

export const namesAmount = nameTest(
  /\b(?:amounts?|quantity|quantities|qty|cents|pence|units|sum|total|price|cost|fee|points|credits|balance|stock|refunded|credited)\b(?! (?:id|type|code|name|currency|reason|at)$)/,
);

/** An amount that is a fact about a record, not a request. */
export const namesPrice = hasWord('price total cost fee rate subtotal');

export const namesLimit = hasWord(`
  total balance price limit max maximum cap ceiling available remaining allowance budget paid
  refundable refunded subtotal cost stock entitlement
`);

/** A flag that says something is so, which the store or a person should say. */
export const namesClaim = nameTest(
  /\b(?:confirm|confirmed|confirmation|approved|approval|verified|eligible|eligibility|authori[sz]ed|consent|consented|agreed|paid|refundable|entitled|allowed|valid|delivered|qualifies|qualified|warranty|vip|premium|override|owns)\b|^(?:is )?within\b/,
);

export const namesStatus = nameTest(/\b(?:status|tier|eligibility)$|\w state$/);

/** What earlier payouts change. */
export const namesRunningState = hasWord(`
  refunds? refunded payouts? withdrawals? credited remaining balance spent used redeemed claimed
  reimbursed outstanding available refundable already
`);

export const namesRecipient = nameTest(
  /^(?:to|cc|bcc|recipients?|destination|payee|beneficiary|email|emails|phone|address)$|\b(?:iban|webhook|msisdn)\b|^(?:to|recipient|destination|payee|target|forward) (?:email|address|number|phone|account|url|to)$|^(?:phone|account|routing) number$|^(?:bank account|callback url|email address)$/,
);

/** A stored destination, which later payments or messages will use. */
export const namesStoredDestination = nameTest(
  /\b(?:iban|webhook)\b(?! (?:id|secret|name|enabled)$)|^forward(?:ing)? (?:to|address|email)$|^(?:bank|payout) account(?: number)?$/,
);

export const namesIdempotencyKey = hasWord('idempotency idempotent dedupe deduplication');

export const namesSending = hasWord('send mail notify forward messages? sms invite deliver');

/** A table whose rows are goods on the move, and not goods on a shelf or a wish list. */
export const namesMovementTable = hasWord('shipments? dispatches movements? replacements? picks');

export const namesBasket = hasWord('carts? baskets? wish wishes wishlists? lists? quotes?');

export const namesQuantity = hasWord('quantity quantities qty units stock');

export const namesBalance = hasWord('balance credits points cents');

/** A table in which a price is what somebody will be charged. */
export const namesSaleTable = nameTest(
  /^(?:sales )?(?:orders?|bookings?|purchases?|subscriptions?)(?: (?:items?|lines?))?$/,
);
