import { ANY_ORDER, gives, OWN_ORDER } from './shop.js';

const helpers = `
  import { Queue, Worker } from 'bullmq';
  const queue = new Queue('orders');
  const enqueue = (name, payload) => queue.add(name, payload);
  new Worker('orders', async ({ data }) => {
    await prisma.order.update({ where: { id: data.orderId }, data: { status: 'cancelled' } });
  });`;

const SEND = `await enqueue('cancel', { orderId: input.orderId });`;

gives([], {
  'a check before a helper queues the job holds in the worker': { helpers, body: OWN_ORDER + SEND },
  'so does a person’s approval': { helpers, options: 'needsApproval: true,', body: SEND },
});

gives(['require-ownership-check'], {
  'existence is no more a check than without a queue': { helpers, body: ANY_ORDER + SEND },
  'one send without the check is enough': {
    helpers,
    body: `if (input.isUrgent) { ${SEND} return; } ${OWN_ORDER} ${SEND}`,
  },
});
