import { CANCEL, gives, OWN_ORDER } from './shop.js';

const UNOWNED = ['require-ownership-check'];

/** More facts about the record than its label has room for. */
const CROWD = Array.from(
  { length: 9 },
  (_, index) => `if (order.total > vendor.limit${String(index)}) return null;`,
).join('');

const shownAfter = (check) => ({
  helpers: `
    async function load(id) {
      const order = await prisma.order.findUnique({ where: { id }, select: { total: true, customerId: true } });
      ${CROWD}
      return order;
    }`,
  body: `const order = await load(input.orderId); ${check} return order;`,
});

const linkedUnder = (owner) => `
  const owner = ${owner};
  await prisma.order.deleteMany({ where: { id: input.orderId, customerId: owner } });`;

gives([], {
  'a check of any id that is given leaves none': `if (input.orderId) { ${OWN_ORDER} } ${CANCEL}`,
  'a check before the return counts, however many came first': shownAfter(
    'if (order.customerId !== session.customerId) return null;',
  ),
  'an owner that may be null still filters': linkedUnder(
    'input.isMine ? session.customerId : null',
  ),
  'a status that is only tidied decides nothing': `
    const status = input.status === 'open' || input.status === 'paid' ? input.status : undefined;
    vendor.note(status); ${OWN_ORDER} ${CANCEL}`,
});

gives(UNOWNED, {
  'a check of some ids leaves the others': `if (input.orderId.startsWith('x')) { ${OWN_ORDER} } ${CANCEL}`,
  'one return comes before the check': shownAfter(`
    if (input.isBrief) return order;
    if (order.customerId !== session.customerId) return null;`),
  'an owner that may be undefined does not': linkedUnder(
    'input.isMine ? session.customerId : undefined',
  ),
});

gives(['no-proposal-limit'], {
  'a status that must be one of two does': `
    if (input.status !== 'open' && input.status !== 'paid') return; ${OWN_ORDER} ${CANCEL}`,
});
