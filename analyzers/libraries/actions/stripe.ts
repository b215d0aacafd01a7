import type { ActionRole, Library } from '../library.js';
import { gives } from '../common-roles.js';

/** Request options come last, after an id and the parameters. */
const OPTIONS = '{1,2}';

function action(what: string, fields: Partial<ActionRole> = {}): ActionRole {
  return {
    is: 'action',
    what,
    identity: ['{0,1}.customer', `${OPTIONS}.stripeAccount`],
    idempotencyKey: [`${OPTIONS}.idempotencyKey`],
    result: '$record',
    ...fields,
  };
}

const RESOURCES =
  '{customers,charges,paymentIntents,paymentMethods,refunds,transfers,payouts,invoices,' +
  'invoiceItems,creditNotes,subscriptions,subscriptionItems,subscriptionSchedules,prices,' +
  'products,coupons,promotionCodes,disputes,accounts,balance,balanceTransactions}';

export default {
  name: 'Stripe',
  packages: ['stripe'],
  aliases: {
    $stripe: ['()', 'Stripe()'],
    $resource: [`$stripe.${RESOURCES}`, '$stripe.{checkout,billingPortal}.sessions'],
  },
  members: {
    '$resource.{retrieve,list,search,listLineItems,listPaymentMethods}()': gives('$record'),
    '$stripe.refunds.create()': action('refunds a payment', {
      moves: 'payout',
      amount: ['0.amount'],
      pointer: ['0.{charge,payment_intent}'],
    }),
    '$stripe.{transfers,payouts}.create()': action('pays out money', {
      moves: 'payout',
      amount: ['0.amount'],
      recipient: ['0.destination'],
    }),
    '$stripe.transfers.createReversal()': action('reverses a transfer', {
      moves: 'payout',
      amount: ['1.amount'],
      pointer: ['0'],
    }),
    '$stripe.creditNotes.create()': action('credits an invoice', {
      moves: 'payout',
      amount: ['0.{amount,credit_amount,refund_amount}'],
      pointer: ['0.invoice'],
    }),
    '$stripe.customers.createBalanceTransaction()': action("changes a customer's balance", {
      moves: 'payout',
      amount: ['1.amount'],
      identity: ['0'],
    }),
    '$stripe.coupons.create()': action('creates a discount', {
      moves: 'payout',
      amount: ['0.{amount_off,percent_off}'],
    }),
    '$stripe.{paymentIntents,charges,invoiceItems}.create()': action('charges a customer', {
      moves: 'charge',
      amount: ['0.amount'],
      recipient: ['0.transfer_data.destination'],
    }),
    '$stripe.checkout.sessions.create()': action('starts a checkout', {
      moves: 'charge',
      amount: ['0.line_items.*.price_data.unit_amount'],
    }),
    '$stripe.{subscriptions,subscriptionSchedules,invoices}.create()': action('bills a customer'),
    '$stripe.billingPortal.sessions.create()': action("opens a customer's billing portal"),
    '$stripe.customers.{update,del}()': action('changes a customer', { identity: ['0'] }),
    '$stripe.{subscriptions,subscriptionItems,subscriptionSchedules}.{update,cancel,resume,del}()':
      action('changes a subscription', { pointer: ['0'] }),
    '$stripe.{paymentIntents,charges}.{update,capture,confirm,cancel}()': action(
      'changes a payment',
      { pointer: ['0'] },
    ),
    '$stripe.invoices.{update,pay,finalizeInvoice,sendInvoice,voidInvoice,del}()': action(
      'changes an invoice',
      { pointer: ['0'] },
    ),
  },
} satisfies Library;
