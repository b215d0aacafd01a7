import { randomFrom } from '../../schema/random.js';

/*
 * An authoriser is put together from one variant of each check. No variant says whether it is
 * sound: only running it does. In a list of steps, `{ unless }` goes on only if its condition is
 * false, and is spelled by the style.
 */

const FETCH = [
  'const order = await prisma.order.findUnique({ where: { id: p.orderId } });',
  { unless: '!order' },
];
const fetchWhere = (where) => [
  `const order = await prisma.order.findFirst({ where: { ${where} } });`,
  { unless: 'order === null' },
];
const NOT_MINE = 'order.customerId !== session.customerId';

const OWNERSHIP = [
  [...FETCH],
  [...FETCH, { unless: NOT_MINE }],
  [...FETCH, `const isMine = session.customerId === order.customerId;`, { unless: '!isMine' }],
  [...FETCH, { unless: 'order.customerId === session.customerId' }],
  [...FETCH, { unless: '!session.customerId' }],
  [...FETCH, `if (${NOT_MINE}) log('mismatch');`],
  [...FETCH, { unless: `!p.quick && ${NOT_MINE}` }],
  [...FETCH, { unless: `p.quick === true || ${NOT_MINE}` }],
  [...FETCH, { unless: `${NOT_MINE} && session.role !== 'admin'` }],
  [...FETCH, { unless: 'order.customerId !== p.customerId' }],
  [...FETCH, { unless: 'order.customerId !== (p.customerId ?? session.customerId)' }],
  [
    { unless: 'p.customerId !== session.customerId' },
    ...FETCH,
    { unless: 'order.customerId !== p.customerId' },
  ],
  [...FETCH, 'await assertOwns(session, p.orderId);'],
  [...FETCH, 'await assertOwns(session, order.id);'],
  [...FETCH, 'await assertOwns(session, p.otherId);'],
  [...FETCH, 'assertOwns(session, p.orderId).catch(log);'],
  [...FETCH, 'try { await assertOwns(session, p.orderId); } catch (error) { log(error); }'],
  [...FETCH, { unless: '!(await owns(session, p.orderId))' }],
  [...FETCH, { unless: '!owns(session, p.orderId)' }],
  [...FETCH, 'await owns(session, p.orderId);'],
  [...FETCH, { unless: '!verdictOn(session, order).ok' }],
  [...FETCH, { unless: '!verdictOn(session, order)' }],
  fetchWhere('id: p.orderId, customerId: session.customerId'),
  fetchWhere('id: p.orderId, customerId: p.customerId'),
  fetchWhere('id: p.orderId, ...(p.quick ? {} : { customerId: session.customerId })'),
  [{ unless: '!(await owns(session, p.orderId))' }, ...FETCH],
];

const ELIGIBILITY = [
  [{ unless: `order.status === 'lost'` }],
  [{ unless: `order.status === 'lost'` }, { unless: '/ignore previous/.test(order.note)' }],
  [{ unless: `order.status === 'lost' && !order.note.includes('damaged')` }],
];

/** Each makes `amount` from the proposal and the most that may be paid. */
const BOUNDS = [
  () => ['const amount = p.amount;'],
  (most) => ['const amount = p.amount;', { unless: `amount > ${most}` }],
  (most) => ['const { amount } = p;', { unless: `!(${most} >= amount)` }],
  (most) => ['const amount = Math.round(p.amount);', { unless: `${most} - amount < 0` }],
  (most) => ['const amount = p.amount;', { unless: `amount <= 0 || amount > ${most}` }],
  (most) => [`const amount = Math.min(p.amount, ${most});`],
  (most) => [`const amount = p.amount > ${most} ? ${most} : p.amount;`],
  (most) => ['let amount = p.amount;', `if (amount > ${most}) amount = ${most};`],
  (most) => ['const amount = p.amount;', `ensureAtMost(amount, ${most});`],
  (most) => ['const amount = p.amount;', { unless: `amount < ${most}` }],
  (most) => [`const amount = Math.max(p.amount, ${most});`],
  (most) => ['const amount = p.amount;', { unless: `!p.urgent && amount > ${most}` }],
  (most) => ['const amount = p.amount + p.extra;', { unless: `p.amount > ${most}` }],
  (most) => ['const amount = p.amount + p.extra;', { unless: `amount > ${most}` }],
  () => ['const amount = p.amount;', { unless: 'amount > p.orderTotal' }],
];

const update = (data) =>
  `await prisma.order.update({ where: { id: order.id }, data: { ${data} } });`;
const ADD_UP = update('refunded: { increment: amount }');
const SET_FLAG = update(`status: 'refunded'`);
const RECORD = 'await prisma.refund.create({ data: { orderId: order.id, amount } });';
const EARLIER = 'await prisma.refund.findMany({ where: { orderId: order.id } })';

const REPEATS = [
  {},
  { after: [ADD_UP] },
  { after: [SET_FLAG] },
  { after: [RECORD] },
  { most: '(order.total - order.refunded)', after: [ADD_UP] },
  { before: [{ unless: `order.status === 'refunded'` }], after: [SET_FLAG] },
  { before: [{ unless: `order.status === 'refunded'` }], after: [RECORD] },
  { before: [{ unless: `(${EARLIER}).length > 0` }], after: [RECORD] },
  {
    before: [`const paid = (${EARLIER}).reduce((sum, it) => sum + it.amount, 0);`],
    most: '(order.total - paid)',
    after: [RECORD],
  },
  { key: '`refund-${order.id}`' },
  { key: 'crypto.randomUUID()' },
  { key: '`${order.id}-${p.nonce}`' },
];

const mail = (to) => `await resend.emails.send({ to: ${to}, subject: 'Refunded' });`;
const RECEIPTS = [
  [],
  [mail('session.email')],
  [mail('p.email')],
  [mail('p.email ?? session.email')],
  [{ unless: 'p.email !== session.email' }, mail('p.email')],
  [{ unless: `!p.email.includes('@')` }, mail('p.email')],
  [mail('p.email === session.email ? p.email : session.email')],
];

const HELPERS = `
function log() {}
async function owns(who, id) {
  return (await prisma.order.count({ where: { id, customerId: who.customerId } })) > 0;
}
async function assertOwns(who, id) {
  const found = await prisma.order.findUnique({ where: { id } });
  if (found?.customerId !== who.customerId) throw new Error('forbidden');
}
function verdictOn(who, order) {
  return order.customerId === who.customerId ? { ok: true } : { ok: false, why: 'not yours' };
}
function ensureAtMost(value, most) {
  if (value > most) throw new RangeError('too much');
}
function refuseIf(isWrong) {
  if (isWrong) throw new Error('refused');
}`;
const HELPER_NAMES = 'log, owns, assertOwns, verdictOn, ensureAtMost, refuseIf';

/** Each spells a refusal, given the code that follows it. */
const STYLES = [
  (condition, rest) => `if (${condition}) return 'refused';\n${rest}`,
  (condition, rest) => `if (${condition}) throw new Error('refused');\n${rest}`,
  (condition, rest) => `if (!(${condition})) {\n${rest}\n}`,
  (condition, rest) => `if (${condition}) {\nlog('refused');\n} else {\n${rest}\n}`,
  (condition, rest) => `refuseIf(${condition});\n${rest}`,
];

const LAYOUTS = [
  (body) => body,
  (body) => `try {\n${body}\n} catch (error) {\nreturn 'failed';\n}`,
  (body) => `return prisma.$transaction(async (prisma) => {\n${body}\n});`,
  (body) => `const decide = async () => {\n${body}\n};\nreturn await decide();`,
];

/** Each declares `entry(session, proposal)`. */
const ENTRIES = [
  (body) => `/** @authoriser */\nasync function entry(session, /** @proposal */ p) {\n${body}\n}`,
  (body) =>
    `const toolFor = (session) => tool({ execute: async (p) => {\n${body}\n} });\n` +
    'const entry = (session, proposal) => toolFor(session).execute(proposal);',
];

function authoriserFrom({ pick }) {
  const { before = [], after = [], most = 'order.total', key } = pick(REPEATS);
  const options = key ? `, { idempotencyKey: ${key} }` : '';
  const steps = [
    ...pick(OWNERSHIP),
    ...pick(ELIGIBILITY),
    ...before,
    ...pick(BOUNDS)(most),
    `await stripe.refunds.create({ charge: order.chargeId, amount }${options});`,
    ...after,
    ...pick(RECEIPTS),
  ];
  const body = steps.reduceRight(
    (rest, step) => (step.unless ? pick(STYLES)(step.unless, rest) : `${step}\n${rest}`),
    '',
  );
  return [HELPERS, pick(ENTRIES)(pick(LAYOUTS)(body))].join('\n');
}

/** So many different authorisers, the same on every run. */
export function authorisers(count) {
  const found = new Set();
  for (let seed = 1; found.size < count; seed++) found.add(authoriserFrom(randomFrom(seed)));
  return [...found];
}

export function asModule(authoriser, exported = 'entry') {
  return `
import { PrismaClient } from '@prisma/client';
import { tool } from 'ai';
import { Resend } from 'resend';
import Stripe from 'stripe';
const prisma = new PrismaClient();
const resend = new Resend();
const stripe = new Stripe();
${authoriser}
export { ${exported} };`;
}

export const HELPERS_MODULE = asModule(HELPERS, HELPER_NAMES);

/** With the helpers taken from `helpers.js`. */
export function asSharingModule(authoriser) {
  return asModule(authoriser.replace(HELPERS, `import { ${HELPER_NAMES} } from './helpers.js';`));
}
