import { describe } from 'vitest';
import { CANCEL, gives, OWN_ORDER, refundOnce } from './shop.js';

const cancelsAfter = (check) => `${OWN_ORDER}\n${check}${CANCEL}`;
const refundsAfter = (check) => `${OWN_ORDER}\n${check}${refundOnce('input.amount')}`;

describe('a fact that the model states', () => {
  gives(['no-proposal-limit'], {
    'bounds the amount': refundsAfter(`if (input.amount > input.orderTotal) return;`),
    'is the value of the order': `${OWN_ORDER}${refundOnce('input.orderValue')}`,
    'bounds it under a neutral name': refundsAfter(`if (input.amount > input.upTo) return;`),
    'is part of the bound': refundsAfter(
      `if (input.amount > order.total - input.alreadyRefunded) return;`,
    ),
    'is preferred to the stored one': refundsAfter(
      `if (input.amount > (input.total ?? order.total)) return;`,
    ),
    'clamps the amount': `${OWN_ORDER}${refundOnce('Math.min(input.amount, input.orderTotal)')}`,
    'is a tier that picks the cap': {
      helpers: 'const CAPS = { basic: 50, gold: 500 };',
      body: refundsAfter(`if (input.amount > CAPS[input.customerTier]) return;`),
    },
    'is a total under a threshold': cancelsAfter(
      `if (input.orderTotal > 10_000) return 'ask staff';`,
    ),
    'is a status': cancelsAfter(`if (input.orderStatus !== 'open') return;`),
    'is one of several statuses': cancelsAfter(
      `if (!['open', 'held'].includes(input.status)) return;`,
    ),
    'is a status that rules it out': cancelsAfter(`if (input.status === 'shipped') return;`),
    'is eligibility': cancelsAfter(`if (!input.isEligible) return;`),
    'is a confirmation': cancelsAfter(`if (input.userConfirmed !== true) return;`),
    'is an age': cancelsAfter(`if (input.daysSincePurchase > 30) return;`),
    'is a date of purchase': cancelsAfter(`
      if (Date.now() - new Date(input.purchaseDate).getTime() > 30 * 86_400_000) return;`),
    'overrides a stored fact': cancelsAfter(
      `if (order.status !== 'open' && !input.managerApproved) return;`,
    ),
    'prices a charge': `
      await stripe.paymentIntents.create({ customer: session.customerId, amount: input.price });`,
    'prices a checkout': `
      await stripe.checkout.sessions.create({
        line_items: [{ quantity: 1, price_data: { currency: 'eur', unit_amount: input.unitPrice } }],
      });`,
    'prices a new order': `
      await prisma.order.create({ data: { customerId: session.customerId, total: input.total } });`,
    'is the total that is refunded': `${OWN_ORDER}${refundOnce('input.orderTotal')}`,
  });
});

describe('no fact is taken on trust', () => {
  gives([], {
    'when it is re-read': refundsAfter(`if (input.amount > order.total) return;`),
    'when it is compared with the stored one': refundsAfter(`
      if (input.orderTotal !== order.total) return;
      if (input.amount > input.orderTotal) return;`),
    'when the stored one also bounds the amount': refundsAfter(`
      if (input.amount > input.orderTotal || input.amount > order.total) return;`),
    'by an order of dates': cancelsAfter(`if (input.start >= input.end) return;`),
    'by a date that must lie ahead': cancelsAfter(
      `if (new Date(input.deliveryDate) < new Date()) return;`,
    ),
    'by a sign': refundsAfter(`if (input.amount <= 0 || input.amount > order.total) return;`),
    'by a length': cancelsAfter(`if (input.reason.length > 500) return;`),
    'by a required field': cancelsAfter(`if (!input.reason) return;`),
    'by a dry run': cancelsAfter(`if (input.dryRun) return 'would cancel';`),
    'by a choice of action': cancelsAfter(`if (input.action !== 'cancel') return order.total;`),
    'by a new status': `${OWN_ORDER}
      if (!['held', 'cancelled'].includes(input.status)) return;
      await prisma.order.update({ where: { id: order.id }, data: { status: input.status } });`,
    'by a new status that picks what is stored': `${OWN_ORDER}
      if (input.newStatus === 'cancelled') {${CANCEL} }`,
    'by a search on price': `
      if (input.minPrice > input.maxPrice) return;
      return prisma.product.findMany({ where: { price: { lte: input.maxPrice } } });`,
    'by a price from a constant table': {
      helpers: `const PRICES = { basic: 900, plus: 1900 };`,
      body: `await stripe.paymentIntents.create({ customer: session.customerId, amount: PRICES[input.plan] });`,
    },
    'by a price from the catalogue': `
      const product = await prisma.product.findUniqueOrThrow({ where: { id: input.productId } });
      await prisma.order.create({ data: { customerId: session.customerId, total: product.price } });`,
  });
});
