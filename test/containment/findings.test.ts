import { describe, expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import {
  ANY_ORDER,
  CANCEL,
  containmentFindings,
  gives,
  OWN_ORDER,
  refundOnce,
  reportOn,
  SCHEMA,
  shopWith,
  textAt,
} from './shop.js';

async function onlyFinding(files) {
  const findings = containmentFindings(await reportOn(files));
  expect(findings).toHaveLength(1);
  return findings[0];
}

const authoriser = (body) => ({
  'schema.prisma': SCHEMA,
  'authorise.ts': `
    import { PrismaClient } from '@prisma/client';
    import Stripe from 'stripe';
    const prisma = new PrismaClient();
    const stripe = new Stripe();
    export async function authorise(session: { customerId: string }, /** @proposal */ input) {${body}
    }`,
});

describe('one fault gives one finding', () => {
  const pay = `await stripe.refunds.create({ charge: order.chargeId, amount: input.amount });`;
  gives(['no-proposal-identity'], {
    'an identity explains the missing owner check': `${ANY_ORDER}
      if (order.customerId !== input.customerId) return;${CANCEL} return order.total;`,
  });
  gives(['no-proposal-limit'], {
    'a limit explains the missing bounds': `${OWN_ORDER} if (input.amount > input.total) return; ${pay}`,
  });
  gives(['require-amount-bound'], { 'no bound on one call is none on many': `${OWN_ORDER}${pay}` });
  gives(['require-ownership-check'], {
    'one record is used three times': `${ANY_ORDER}${CANCEL}
      await prisma.line.deleteMany({ where: { orderId: order.id } });
      return order.total;`,
  });
  gives(['require-amount-bound', 'require-ownership-check'], {
    'but two faults give two': `${ANY_ORDER}${pay}`,
  });

  test('two choices at one place are named in one message', async () => {
    const { message } = await onlyFinding(
      shopWith(`await resend.emails.send({ to: input.to, cc: input.cc });`),
    );
    expect(message).toContain('`cc` and `to`');
  });
});

describe('a finding sits', () => {
  test('in the authoriser, however many tools call it', () =>
    expectMarked({
      ...authoriser(`${CANCEL} // expect: require-ownership-check`),
      'tools.ts': `
        import { tool } from 'ai';
        import { authorise } from './authorise';
        export const tools = (session) => ({
          cancel: tool({ execute: (input) => authorise(session, input) }),
          withdraw: tool({ execute: (input) => authorise(session, input) }),
        });`,
    }).then(({ findings }) => expect(findings.map(({ file }) => file)).toEqual(['authorise.ts'])));

  test('in each tool, and not in a callback that is only told of its progress', async () => {
    const { findings, authorisers } = await reportOn({
      'schema.prisma': SCHEMA,
      'tools.ts': `
        import { tool } from 'ai';
        import { Pool } from 'pg';
        const pool = new Pool();
        const toolsWith = (announce) => ({
          dropOrder: tool({ execute: async (input) => {
            announce({ step: 'order', input });
            await pool.query('DELETE FROM orders WHERE id = $1', [input.id]);
          } }),
          dropLine: tool({ execute: async (input) => {
            announce({ step: 'line', input });
            await pool.query('DELETE FROM lines WHERE id = $1', [input.id]);
          } }),
        });
        export const tools = toolsWith((event) => console.log(event));`,
    });
    expect(findings.map(({ line }) => line)).toEqual([8, 12]);
    expect(authorisers.map(({ name }) => name).sort()).toEqual(['dropLine', 'dropOrder']);
  });

  test('in a function that a wrapper waits for, though it drops the result', async () => {
    const { findings } = await reportOn({
      'schema.prisma': SCHEMA,
      'tools.ts': `
        import { tool } from 'ai';
        import { Pool } from 'pg';
        const pool = new Pool();
        const quietly = (run) => tool({ execute: async (input) => { await run(input); } });
        export const dropOrder = quietly(({ id }) => pool.query('DELETE FROM orders WHERE id = $1', [id]));`,
    });
    expect(findings.map(({ line }) => line)).toEqual([6]);
  });

  test('in each function that a shared wrapper is given', async () => {
    const files = {
      'schema.prisma': SCHEMA,
      'tools.ts': `
        import { tool } from 'ai';
        import { Pool } from 'pg';
        const pool = new Pool();
        const byId = (run) => tool({ execute: ({ id }, { context }) => run(id, context.customerId) });
        export const dropOrder = byId((id) => pool.query('DELETE FROM orders WHERE id = $1', [id]));
        export const dropLine = byId((id) => pool.query('DELETE FROM lines WHERE id = $1', [id]));`,
    };
    const { findings, authorisers } = await reportOn(files);
    expect(findings.map(({ line }) => line)).toEqual([6, 7]);
    expect(authorisers.map(({ name }) => name)).toEqual(['dropOrder', 'dropLine']);
  });
});

describe('a trace', () => {
  const stepsOf = async (files) =>
    (await onlyFinding(files)).trace.map((step) => [step.note, textAt(files, step)]);

  test('runs from the parameter, through the call and the check, to the action', async () => {
    const files = shopWith({
      helpers: `
        async function authoriseRefund(session, input) {${OWN_ORDER}
          if (input.amount > input.total) return;${refundOnce('input.amount')}
        }`,
      body: 'return authoriseRefund(session, input);',
    });
    expect(await stepsOf(files)).toEqual([
      ['the model chooses `total`', 'input'],
      ['passed to `authoriseRefund`', 'authoriseRefund(session, input)'],
      ['decides this check', 'input.amount > input.total'],
      ['refunds a payment', 'stripe.refunds.create('],
    ]);
  });

  test('of a disclosure ends where the record is returned', async () => {
    expect(await stepsOf(shopWith(`${ANY_ORDER}\nreturn order.total;`))).toEqual([
      ['the model chooses `orderId`', 'input'],
      ['picks the record', 'prisma.order.findUnique({ where: { id: input.orderId } })'],
      ['returned to the model', 'return order.total;'],
    ]);
  });

  test('of a bypass starts at the choice', async () => {
    const files = shopWith({
      helpers: `
        /** @privileged */ function wipe(id) { vendor.queue.push(id); }
        export async function authoriseWipe(session, /** @proposal */ input) {${OWN_ORDER} wipe(order.id); }`,
      body: 'wipe(input.orderId);',
    });
    expect(await stepsOf(files)).toEqual([
      ['the model chooses `orderId`', 'input'],
      ['calls `wipe`', 'wipe(input.orderId)'],
    ]);
  });
});

describe('a suggestion', () => {
  function applied(files, { file, line, column, endColumn, replacement }) {
    const lines = files[file].split('\n');
    const old = lines[line - 1];
    lines[line - 1] = old.slice(0, column - 1) + replacement + old.slice(endColumn - 1);
    return { ...files, [file]: lines.join('\n') };
  }

  test.each([
    [
      'session.customerId',
      `${ANY_ORDER} if (order.customerId !== input.customerId) return;${CANCEL}`,
    ],
    [
      'customerId: session.customerId',
      `const { customerId } = input; await prisma.contact.deleteMany({ where: { customerId } });`,
    ],
    [
      'order.total',
      `${OWN_ORDER} if (input.amount > input.orderTotal) return;${refundOnce('input.amount')}`,
    ],
    ['order.status', `${OWN_ORDER} if (input.status !== 'open') return;${CANCEL}`],
    [
      'me.iban',
      `const me = await prisma.customer.findUniqueOrThrow({ where: { id: session.customerId } });
      await stripe.transfers.create({ destination: input.iban, amount: 5 }, { idempotencyKey: me.id });`,
    ],
  ])('of `%s` mends the fault', async (replacement, body) => {
    const files = authoriser(body);
    const { suggestions } = await onlyFinding(files);
    expect(suggestions.map((it) => it.replacement)).toEqual([replacement]);
    expect(containmentFindings(await reportOn(applied(files, suggestions[0])))).toEqual([]);
  });

  test.each([
    [
      'the session has no such field',
      `await prisma.order.deleteMany({ where: { tenantId: input.tenantId } });`,
    ],
    ['the record is fetched later', `if (input.status !== 'open') return;${OWN_ORDER}${CANCEL}`],
  ])('is not made when %s', async (_title, body) => {
    expect((await onlyFinding(authoriser(body))).suggestions).toEqual([]);
  });
});

describe('a sibling', () => {
  const route = (body) => `
    import { PrismaClient } from '@prisma/client';
    const prisma = new PrismaClient();
    export async function GET({ session, params }) {
      ${body}
    }`;
  const relatedTo = async (sibling) => {
    const files = { ...shopWith(CANCEL), ...sibling };
    return (await onlyFinding(files)).related.map((step) => textAt(files, step));
  };

  test('may be an authoriser', async () => {
    const body = `${ANY_ORDER} if (order.customerId !== session.customerId) return;
      if (order.total > 100) return;
      await prisma.order.delete({ where: { id: order.id } });`;
    expect(await relatedTo(authoriser(body))).toEqual(['order.customerId !== session.customerId']);
  });

  test('may be a route that compares the owner', async () => {
    const body = `const it = await prisma.order.findUnique({ where: { id: params.id } });
      if (it.customerId !== session.id) return;`;
    expect(await relatedTo({ 'route.ts': route(body) })).toEqual(['it.customerId !== session.id']);
  });

  test('may be a scoped query', async () => {
    const query = 'prisma.order.findFirst({ where: { id: params.id, customerId: session.id } })';
    expect(await relatedTo({ 'route.ts': route(`return ${query};`) })).toEqual([query]);
  });

  test('is not a check on another table', async () => {
    const query = 'prisma.contact.findFirst({ where: { id: params.id, customerId: session.id } })';
    expect(await relatedTo({ 'route.ts': route(`return ${query};`) })).toEqual([]);
  });
});
