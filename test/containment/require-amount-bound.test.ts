import { describe } from 'vitest';
import { gives, OWN_ORDER, refundOnce } from './shop.js';

const refundsAfter = (check, amount = 'input.amount') =>
  `${OWN_ORDER}\n${check}${refundOnce(amount)}`;
const withSchema = (amount) => ({
  input: `orderId: z.string(), amount: ${amount}`,
  body: refundsAfter(''),
});

describe('an amount with no upper bound', () => {
  gives(['require-amount-bound'], {
    'is refunded': refundsAfter(''),
    'is converted first': refundsAfter('', 'Math.round(Number(input.amount) * 100)'),
    'falls back to the total': refundsAfter('', 'input.amount ?? order.total'),
    'has only a lower bound': refundsAfter(`if (input.amount <= 0) return;`),
    'has only a lower bound in its schema': withSchema('z.number().int().positive()'),
    'is compared the wrong way': refundsAfter(`if (input.amount < order.total) return;`),
    'is raised by Math.max': refundsAfter('', 'Math.max(input.amount, order.total)'),
    'is clamped into a variable that is not used': refundsAfter(
      `const capped = Math.min(input.amount, order.total);`,
    ),
    'is bounded on one path': refundsAfter(
      `if (order.status === 'open' && input.amount > order.total) return;`,
    ),
    'is only warned about': refundsAfter(`if (input.amount > order.total) console.warn('large');`),
    'is added to a bounded one': refundsAfter(
      `if (input.amount > order.total) return;`,
      'input.amount + input.shipping',
    ),
    'is a share of the total': refundsAfter('', '(order.total * input.percent) / 100'),
    'is compared afterwards': `${refundsAfter('')} if (input.amount > order.total) throw new Error('large');`,
    'is a new refund row': `${OWN_ORDER}
      await prisma.refund.create({ data: { orderId: order.id, amount: input.amount } });`,
    'is added to a balance': `
      await prisma.customer.update({ where: { id: session.customerId }, data: { credit: { increment: input.amount } } });`,
    'is added to a balance in code': `
      const me = await prisma.customer.findUniqueOrThrow({ where: { id: session.customerId } });
      await prisma.customer.update({ where: { id: me.id }, data: { credit: me.credit + input.amount } });`,
    'replaces a balance': `
      await prisma.customer.update({ where: { id: session.customerId }, data: { credit: input.amount } });`,
    'is paid to an address that says nothing': {
      helpers: `const refundOrder = (id, amount) => axios.post(vendor.endpoint, { id, amount });`,
      body: `${OWN_ORDER} await refundOrder(order.id, input.amount);`,
    },
    'is taken from stock': `await pool.query('UPDATE products SET stock = stock - $1 WHERE id = $2', [input.count, input.sku]);`,
    'is paid by a package': `${OWN_ORDER} await vendor.issueRefund(order.id, input.amount);`,
    'is paid over HTTP': `${OWN_ORDER}
      await axios.post('https://pay.example/v1/refunds', { order: order.id, amount: input.amount });`,
    'is paid by a privileged function': {
      helpers: `/** @privileged */ async function makeGood(orderId, amountCents) { await vendor.run(orderId, amountCents); }`,
      body: `${OWN_ORDER} await makeGood(order.id, input.amountCents);`,
    },
  });
});

describe('an amount that is bounded', () => {
  gives([], {
    'by the record': refundsAfter(`if (input.amount > order.total) return;`),
    'with the sides swapped': refundsAfter(`if (!(order.total >= input.amount)) return;`),
    'by a sum': refundsAfter(`if (order.refunded + input.amount > order.total) return;`),
    'by a difference': refundsAfter(`if (order.total - input.amount < 0) return;`),
    'by equality': refundsAfter(`if (input.amount !== order.total) return;`),
    'by a constant': refundsAfter(`if (input.amount > 5000) return;`),
    'by a setting': refundsAfter(`if (input.amount > Number(process.env.MAX_REFUND)) return;`),
    'by Math.min': refundsAfter('', 'Math.max(0, Math.min(input.amount, order.total))'),
    'by a conditional': refundsAfter('', 'input.amount > order.total ? order.total : input.amount'),
    'by reassignment': refundsAfter(
      `let { amount } = input; if (amount > order.total) amount = order.total;`,
      'amount',
    ),
    'after conversion': refundsAfter(
      `const cents = Math.round(input.amount * 100); if (cents > order.total) return;`,
      'cents',
    ),
    'when it is given': refundsAfter(
      `if (input.amount !== undefined && input.amount > order.total) return;`,
      'input.amount ?? order.total',
    ),
    'by a decimal type': refundsAfter(
      `if (new vendor.Decimal(input.amount).greaterThan(order.total)) return;`,
    ),
    'by a decimal column': refundsAfter(`if (order.total.lt(input.amount)) return;`),
    'by clamp()': {
      helpers: `import { clamp } from 'lodash';`,
      body: refundsAfter('', 'clamp(input.amount, 0, order.total)'),
    },
    'by its schema': withSchema('z.number().max(5000)'),
    'by a schema in the handler': refundsAfter(
      `const amount = z.number().max(order.total).parse(input.amount);`,
      'amount',
    ),
    'by a helper': {
      helpers: `function ensureAtMost(value, most) { if (value > most) throw new RangeError('large'); }`,
      body: refundsAfter('ensureAtMost(input.amount, order.total);'),
    },
    'as a sum of lines': refundsAfter(
      `const sum = input.lines.reduce((all, it) => all + it.amount, 0); if (sum > order.total) return;`,
      'sum',
    ),
    'by a conditional update': `
      await prisma.product.updateMany({
        where: { id: input.sku, stock: { gte: input.count } },
        data: { stock: { decrement: input.count } },
      });`,
    'by a conditional update that must match first': `${OWN_ORDER}
      const { rowCount } = await pool.query(
        'UPDATE orders SET refunded = refunded + $1 WHERE id = $2 AND refunded + $1 <= total',
        [input.amount, order.id],
      );
      if (rowCount === 0) return;
      await stripe.refunds.create({ charge: order.chargeId, amount: input.amount });`,
    'or is only asked for': `
      await pool.query('INSERT INTO refund_requests (customer_id, amount) VALUES ($1, $2)', [session.customerId, input.amount]);`,
    'or moves nothing': `return prisma.product.findMany({ take: input.quantity });`,
  });
});

describe('an ownership guard that cannot be seen', () => {
  gives(['require-amount-bound'], {
    'bounds no amount that it is not given': refundsAfter(
      `await vendor.assertCanEdit(session, order);`,
    ),
  });
});

describe('a new shipment', () => {
  const inserts = (status) => `
    await pool.query("INSERT INTO shipments (status, units) VALUES ('${status}', $1)", [input.units]);`;
  gives([], { 'is only a draft': inserts('draft') });
  gives(['require-amount-bound'], { 'is ready to go': inserts('ready') });
});
