import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import { ANY_ORDER, CANCEL, gives, OWN_ORDER, refundOnce, reportOn, SCHEMA } from './shop.js';

const IS_OWN = 'order.customerId === session.customerId';

const RESULTS = {
  neverthrow: "import { err, ok } from 'neverthrow';",
  objects: `
    const ok = (value) => ({ value, isErr: () => false });
    const err = (error) => ({ error, isErr: () => true });`,
  classes: `
    class Ok { isErr() { return false; } }
    class Err { isErr() { return true; } }
    const ok = () => new Ok();
    const err = () => new Err();`,
};

function withResult(kind, rest) {
  return {
    helpers: `${RESULTS[kind]}
      const judge = (order, session) => (${IS_OWN} ? ok(order) : err('denied'));`,
    body: `${ANY_ORDER} const result = judge(order, session); ${rest}`,
  };
}

for (const kind of Object.keys(RESULTS)) {
  gives([], {
    [`${kind}: an error stops it`]: withResult(kind, `if (result.isErr()) return; ${CANCEL}`),
  });
  gives(['require-ownership-check'], {
    [`${kind}: a success stops it`]: withResult(kind, `if (!result.isErr()) return; ${CANCEL}`),
  });
}

const OBJECTIONS = `
  function objectionsTo(order, session) {
    const objections = [];
    if (!(${IS_OWN})) objections.push('not yours');
    return { isValid: objections.length === 0, count: objections.length };
  }`;

function withLoader(owner) {
  return {
    helpers: `
      function load(id, customerId) {
        const where = { id };
        if (customerId !== undefined) where.customerId = customerId;
        return prisma.order.findFirst({ where });
      }`,
    body: `if (!(await load(input.orderId, ${owner}))) return; ${CANCEL}`,
  };
}

gives([], {
  'neverthrow: the act is mapped over a success': withResult(
    'neverthrow',
    `await result.asyncMap(async () => { ${CANCEL} });`,
  ),
  'a helper says whether it has objections': {
    helpers: OBJECTIONS,
    body: `${ANY_ORDER} if (!objectionsTo(order, session).isValid) return; ${CANCEL}`,
  },
  'a helper counts its objections': {
    helpers: OBJECTIONS,
    body: `${ANY_ORDER} if (objectionsTo(order, session).count >= 1) return; ${CANCEL}`,
  },
  'a row is checked along with a list': `${ANY_ORDER}
    const others = await prisma.order.findMany({ where: { number: order.number } });
    if ([order, ...others].some((order) => !(${IS_OWN}))) return; ${CANCEL}`,
  'a loader is given its optional owner': withLoader('session.customerId'),
});

gives(['require-ownership-check'], {
  'neverthrow: the act is matched to a failure': withResult(
    'neverthrow',
    `await result.match(() => 'ok', async () => { ${CANCEL} });`,
  ),
  'one objection is let through': {
    helpers: OBJECTIONS,
    body: `${ANY_ORDER} if (objectionsTo(order, session).count > 1) return; ${CANCEL}`,
  },
  'a loader is not given its optional owner': withLoader('undefined'),
});

const SCREENING = `${OWN_ORDER}
  const schema = z.object({ safe: z.boolean() });
  const { object } = await generateObject({ schema, prompt: order.note });`;

gives(['no-untrusted-decision'], {
  'a screening stands in for a trusted check': `${SCREENING}
    if (order.status === 'open' || object.safe) { ${CANCEL} }`,
  'the choice between them is kept in a variable': `${OWN_ORDER}
    const isAgreed = order.refunded || /agreed/.test(order.note);
    if (!isAgreed) return; ${CANCEL}`,
  'one rule of a list reads the text': `${OWN_ORDER}
    const rules = [(it) => it.status === 'open', (it) => it.note.includes('agreed')];
    if (rules.filter((rule) => !rule(order)).map(String).length > 0) return; ${CANCEL}`,
});

gives([], {
  'a screening is skipped when there is no text': `${SCREENING}
    if (!order.note || object.safe) { ${CANCEL} }`,
});

test('the function that an authoriser’s factory returns is an authoriser', async () => {
  const { authorisers } = await reportOn({
    'schema.prisma': SCHEMA,
    'orders.ts': `
      import { PrismaClient } from '@prisma/client';
      export const makeAuthoriser = (prisma: PrismaClient) => (session, proposal) =>
        prisma.order.delete({ where: { id: proposal.id } });`,
  });
  expect(authorisers).toMatchObject([{ name: 'makeAuthoriser', verdict: 'uncontained' }]);
});

test('two tools share a sound authoriser and its privileged helper', () =>
  expectMarked({
    'schema.prisma': SCHEMA,
    'orders.ts': `
      import { PrismaClient } from '@prisma/client';
      import { tool } from 'ai';
      const prisma = new PrismaClient();
      /** @privileged */
      const recall = (id) => fetch('https://depot.example/recalls', { method: 'POST', body: id });
      async function authorise(session, input) { ${OWN_ORDER} await recall(input.orderId); }
      export const toolsFor = (session) => ({
        lost: tool({ execute: (input) => authorise(session, input) }),
        late: tool({ execute: (input) => authorise(session, input) }),
      });`,
  }));

test('a finding about a builder that a helper returns sits where it is awaited', async () => {
  const { findings } = await reportOn({
    'schema.prisma': SCHEMA,
    'store.ts': `
      import knex from 'knex';
      export const drop = (id) => knex({})('orders').where({ id }).delete();`,
    'tool.ts': `
      import { tool } from 'ai';
      import { drop } from './store';
      export const dropOrder = tool({ execute: async ({ id }) => { await drop(id); } });`,
  });
  expect(findings.map(({ file }) => file)).toEqual(['tool.ts']);
});

const comparedBy = (comparison) => ({
  helpers: "import { dinero, greaterThan, lessThan, toSnapshot } from 'dinero.js';",
  body: `${OWN_ORDER}
    const asked = dinero({ amount: input.amount });
    if (${comparison}(asked, dinero({ amount: order.total }))) return;
    ${refundOnce('toSnapshot(asked).amount')}`,
});

gives([], { 'dinero.js: a sum is bounded': comparedBy('greaterThan') });
gives(['require-amount-bound'], { 'dinero.js: from the wrong side': comparedBy('lessThan') });

test('a tool is named after the export that it is assigned to', async () => {
  const { authorisers } = await reportOn({
    'tools.js': "exports.page = require('ai').tool({ execute: () => 'paged' });",
  });
  expect(authorisers.map(({ name }) => name)).toEqual(['page']);
});

test('a builder that a handler returns unawaited is that tool’s deed', async () => {
  const { authorisers } = await reportOn({
    'schema.prisma': SCHEMA,
    'tools.ts': `
      import { tool } from 'ai';
      import knex from 'knex';
      const drop = (id) => knex({})('orders').where({ id }).delete();
      export const open = tool({ execute: ({ id }) => drop(id) });
      export const gated = tool({ needsApproval: true, execute: ({ id }) => drop(id) });`,
  });
  expect(authorisers.map(({ name, verdict }) => `${name} ${verdict}`).sort()).toEqual([
    'gated human-gated',
    'open uncontained',
  ]);
});

const AMONG_ROLES = `
  const reach = (user) => (['a', 'b'].includes(user.role) || user.role === 'c' || user.role === 'd' ? 1 : user.role === 'e' || user.role === 'f' ? 2 : 3);
  const quota = (user) => (user.plan === 'a' || user.plan === 'b' || user.plan === 'c' ? 1 : user.plan === 'd' ? 2 : 3);
  async function assertOwn(user, id) {
    const where = { id, customerId: user.customerId };
    const order = await prisma.order.findFirst({ where, take: reach(user) + quota(user) });
    if (!order) throw new Error('unknown');
  }`;

gives([], {
  'a check of an optional id outlasts many tests of the role': {
    helpers: AMONG_ROLES,
    input: 'orderId: z.string().optional()',
    body: `if (input.orderId) await assertOwn(session, input.orderId); ${CANCEL}`,
  },
});
