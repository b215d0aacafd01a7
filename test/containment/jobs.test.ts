import { expect, test } from 'vitest';
import { ANY_ORDER, gives, OWN_ORDER, reportOn, shopWith, textAt } from './shop.js';

const helpers = `
  import { Queue, Worker } from 'bullmq';
  const queue = new Queue('orders');
  const enqueue = (name, payload) => queue.add(name, payload);
  new Worker('orders', async ({ data }) => {
    await prisma.order.update({ where: { id: data.orderId }, data: { status: 'cancelled' } });
  });`;

const SEND = `await enqueue('cancel', { orderId: input.orderId });`;

/** No one check is common to the sends. */
const eitherSend = (other) => `
  if (input.isUrgent) { ${OWN_ORDER} ${SEND} return; }
  if (!(await prisma.order.findFirst({ where: { id: input.orderId, ${other} } }))) return;
  ${SEND}`;

const reachableBy = (test) => ({
  helpers: `${helpers}
    function reachable(session, id) {
      if (${test}) return prisma.order.findFirst({ where: { id } });
      return prisma.order.findFirst({ where: { id, customerId: session.customerId } });
    }`,
  body: `if (!(await reachable(session, input.orderId))) return; ${SEND}`,
});

gives([], {
  'each send has a check of its own': { helpers, body: eitherSend('tenantId: session.tenantId') },
  'the check lets managers through': reachableBy("session.role === 'manager'"),
  'a check before a helper queues the job holds in the worker': { helpers, body: OWN_ORDER + SEND },
  'so does a person’s approval': { helpers, options: 'needsApproval: true,', body: SEND },
});

gives(['require-ownership-check'], {
  'one send only checks the status': { helpers, body: eitherSend("status: 'open'") },
  'the check lets everybody else through': reachableBy("session.role !== 'manager'"),
  'existence is no more a check than without a queue': { helpers, body: ANY_ORDER + SEND },
  'one send without the check is enough': {
    helpers,
    body: `if (input.isUrgent) { ${SEND} return; } ${OWN_ORDER} ${SEND}`,
  },
});

test.each([
  ['uncontained', ANY_ORDER],
  ['contained', OWN_ORDER],
])('the tool that queues the job is %s, as its worker is', async (verdict, check) => {
  const { authorisers } = await reportOn(shopWith({ helpers, body: check + SEND }));
  expect(authorisers.find(({ kind }) => kind === 'tool')).toMatchObject({ verdict });
});

test('a fault in a worker is traced from the tool', async () => {
  const files = shopWith({ helpers, body: SEND });
  const [{ trace }] = (await reportOn(files)).findings;
  expect(trace.slice(0, 3).map((step) => textAt(files, step))).toEqual([
    'input',
    "enqueue('cancel', { orderId: input.orderId })",
    'queue.add(name, payload)',
  ]);
});
