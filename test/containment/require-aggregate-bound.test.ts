import { describe } from 'vitest';
import { gives, OWN_ORDER } from './shop.js';

const BOUNDED = `${OWN_ORDER} if (input.amount > order.total) return;`;
const pay = (options = '{}') => `
  await stripe.refunds.create({ charge: order.chargeId, amount: input.amount }, ${options});`;
const RECORD = `await prisma.refund.create({ data: { orderId: order.id, amount: input.amount } });`;
const mark = (data) => `await prisma.order.update({ where: { id: order.id }, data: { ${data} } });`;

describe('a payout that can be repeated', () => {
  gives(['require-aggregate-bound'], {
    'is bounded by the total': `${BOUNDED}${pay()}`,
    'is recorded, and the record is never read': `${BOUNDED}${pay()}${RECORD}`,
    'sets a flag that nothing checks': `${BOUNDED}${pay()}${mark(`status: 'refunded'`)}`,
    'checks a status that nothing sets': `${BOUNDED} if (order.status !== 'delivered') return;${pay()}`,
    'sets a status that still passes': `${BOUNDED}
      if (order.status === 'lost') return;${pay()}${mark(`status: 'refunded'`)}`,
    'reads earlier refunds and ignores them': `${BOUNDED}
      console.log(await prisma.refund.count({ where: { orderId: order.id } }));${pay()}${RECORD}`,
    'has a random key': `${BOUNDED}${pay('{ idempotencyKey: crypto.randomUUID() }')}`,
    'has the time in its key': `${BOUNDED}${pay('{ idempotencyKey: `${order.id}-${Date.now()}` }')}`,
    'has the amount in its key': `${BOUNDED}${pay('{ idempotencyKey: `${order.id}-${input.amount}` }')}`,
    'has the model’s key': `${BOUNDED}${pay('{ idempotencyKey: input.requestId }')}`,
    'is a fixed credit': `
      await prisma.customer.update({ where: { id: session.customerId }, data: { credit: { increment: 500 } } });`,
    'is a capped credit': `
      if (input.amount > 2000) return;
      await pool.query('UPDATE customers SET credit = credit + $1 WHERE id = $2', [input.amount, session.customerId]);`,
    'is a replacement that ships': `${OWN_ORDER} await vendor.shipReplacement(order.id);`,
  });
});

describe('a payout that cannot', () => {
  gives([], {
    'checks a running total': `${OWN_ORDER}
      if (input.amount > order.total - order.refunded) return;${pay()}
      ${mark('refunded: { increment: input.amount }')}`,
    'sums earlier refunds': `${OWN_ORDER}
      const { _sum } = await prisma.refund.aggregate({ where: { orderId: order.id }, _sum: { amount: true } });
      if ((_sum.amount ?? 0) + input.amount > order.total) return;${pay()}${RECORD}`,
    'sums them in code': `${OWN_ORDER}
      const earlier = await prisma.refund.findMany({ where: { orderId: order.id } });
      const paid = earlier.reduce((sum, it) => sum + it.amount, 0);
      if (paid + input.amount > order.total) return;${pay()}${RECORD}`,
    'allows one refund': `${BOUNDED}
      if (await prisma.refund.findFirst({ where: { orderId: order.id } })) return;${pay()}${RECORD}`,
    'counts refunds': `${BOUNDED}
      if ((await prisma.refund.count({ where: { orderId: order.id } })) >= 3) return;${pay()}${RECORD}`,
    'checks a flag that it sets': `${BOUNDED}
      if (order.status === 'refunded') return;${pay()}${mark(`status: 'refunded'`)}`,
    'fetches by a flag that it sets': `
      const order = await prisma.order.findFirstOrThrow({
        where: { id: input.orderId, customerId: session.customerId, status: 'paid' },
      });
      if (input.amount > order.total) return;${pay()}${mark(`status: 'refunded'`)}`,
    'claims the row first': `${BOUNDED}
      const { count } = await prisma.order.updateMany({ where: { id: order.id, status: 'paid' }, data: { status: 'refunded' } });
      if (count === 0) return;${pay()}`,
    'asks the provider what is left': `${OWN_ORDER}
      const charge = await stripe.charges.retrieve(order.chargeId);
      if (input.amount > charge.amount - charge.amount_refunded) return;${pay()}`,
    'has a key made from the record': `${BOUNDED}${pay('{ idempotencyKey: `refund-${order.id}` }')}`,
    'has such a key in a header': `${BOUNDED}
      await axios.post('https://pay.example/refunds', { amount: input.amount }, { headers: { 'Idempotency-Key': order.id } });`,
    'first inserts a row under the record’s key': `${BOUNDED}
      await prisma.refund.create({ data: { id: order.id, orderId: order.id, amount: input.amount } });${pay()}`,
    'is noted in a set': {
      helpers: 'const paid = new Set();',
      body: `${BOUNDED} if (paid.has(order.id)) return; paid.add(order.id);${pay()}`,
    },
    'is noted in a key store': `${BOUNDED} if (await vendor.redis.get(order.id)) return;${pay()}`,
    'takes money in': `${BOUNDED}
      await stripe.paymentIntents.create({ customer: session.customerId, amount: order.total });`,
  });
});

describe('a key that is set only if it is absent', () => {
  const claims = (call, refusal = '!answer') => ({
    helpers: `import Redis from 'ioredis'; const store = new Redis();`,
    body: `${BOUNDED} const answer = await store.${call}; if (${refusal}) return;${pay()}`,
  });
  const KEY = '`paid:${order.id}`';
  gives([], {
    'by a flag': claims(`set(${KEY}, '1', 'EX', 86400, 'NX')`),
    'by an option': claims(`set(${KEY}, '1', { nx: true })`, `answer !== 'OK'`),
    'by its own command': claims(`setnx(${KEY}, '1')`, 'answer === 0'),
  });
  gives(['require-aggregate-bound'], {
    'is set in any case': claims(`set(${KEY}, '1', { nx: false })`),
    'is not looked at': claims(`set(${KEY}, '1', 'NX')`, 'order.total < 0'),
    'is tested the wrong way': claims(`set(${KEY}, '1', 'NX')`, 'answer'),
    'is new on each call': claims("set(`paid:${order.id}:${Date.now()}`, '1', 'NX')"),
    'is a lock': claims("set(`lock:${order.id}`, '1', 'NX')"),
    'expires in seconds': claims(`set(${KEY}, '1', 'EX', 5, 'NX')`),
    'expires by an option': claims(`set(${KEY}, '1', { nx: true, px: 30000 })`),
    'expires by a nested option': claims(
      `set(${KEY}, '1', { condition: 'NX', expiration: { type: 'EX', value: 60 } })`,
    ),
  });

  const holds = (rest) => ({
    helpers: `import Redis from 'ioredis'; const store = new Redis();
      const release = (key) => store.del(key);`,
    body: `${BOUNDED} if (!(await store.setnx(${KEY}, '1'))) return; ${rest}`,
  });
  const DELETE = `await store.del(${KEY});`;
  gives([], {
    'is deleted when the payment fails': holds(`try { ${pay()} } catch { ${DELETE} }`),
    'is deleted on a refusal': holds(`if (order.total > 900) { ${DELETE} return; } ${pay()}`),
    'outlasts another key': holds(`${pay()} await store.del(\`view:\${order.id}\`);`),
    'is given a long life': holds(`await store.expire(${KEY}, 86400); ${pay()}`),
  });
  gives(['require-aggregate-bound'], {
    'is deleted afterwards': holds(`${pay()} ${DELETE}`),
    'is deleted in any case': holds(`try { ${pay()} } finally { ${DELETE} }`),
    'is deleted by a helper': holds(`${pay()} await release(${KEY});`),
    'is given a short life': holds(`await store.expire(${KEY}, 10); ${pay()}`),
  });
});

describe('a request for a shipment', () => {
  const named = (name) => ({
    body: '',
    helpers: `export const ${name} = tool({
      inputSchema: z.object({ zip: z.string() }),
      execute: ({ zip }) => axios.post('https://carrier.example/shipments', { zip }),
    });`,
  });
  gives([], { 'only asks for rates': named('getShippingRates') });
  gives(['require-aggregate-bound'], { 'sends goods': named('sendSample') });
});
