import { describe, expect, test } from 'vitest';
import { ANY_ORDER, CANCEL, OWN_ORDER, refundOnce, reportOn, shopWith, textAt } from './shop.js';

async function entryFor(program) {
  const files = shopWith(program);
  const { authorisers } = await reportOn(files);
  const entry = authorisers.find(({ kind }) => kind === 'tool');
  return { ...entry, quote: (steps) => steps.map((step) => [textAt(files, step), step.note]) };
}

const REFUND = {
  input: `
    orderId: z.string(), amount: z.number().int().min(1).max(1024), comment: z.string(),
    reason: z.enum(['late', 'broken', 'wrong', 'other']), isGift: z.boolean(), mood: z.string()`,
  body: `${ANY_ORDER}
    if (order.customerId !== session.customerId) return 'unknown';
    if (order.status === 'refunded') return 'done';
    if (input.isGift) return 'ask staff';
    await stripe.refunds.create({
      charge: order.chargeId, amount: input.amount, reason: input.reason, metadata: { comment: input.comment },
    });
    await prisma.order.update({ where: { id: order.id }, data: { status: 'refunded' } });`,
};

describe('a verdict', () => {
  const interrupt = `import { interrupt } from '@langchain/langgraph';`;
  test.each([
    ['contained', 'a checked action', `${OWN_ORDER}${CANCEL}`],
    ['contained', 'a read of the caller’s own', `${OWN_ORDER} return order.total;`],
    ['uncontained', 'an error', CANCEL],
    [
      'uncontained',
      'a warning',
      `${OWN_ORDER} await stripe.refunds.create({ charge: order.chargeId });`,
    ],
    [
      'not-reducible',
      'a decision on text',
      `${OWN_ORDER} if (order.note.includes('ok')) {${CANCEL} }`,
    ],
    ['human-gated', 'an approval flag', { options: 'needsApproval: true,', body: CANCEL }],
    [
      'human-gated',
      'an interrupt',
      { helpers: interrupt, body: `if (!interrupt('Cancel?')) return;${CANCEL}` },
    ],
    [
      'uncontained',
      'an interrupt on one path',
      { helpers: interrupt, body: `if (input.ask) interrupt('Cancel?');${CANCEL}` },
    ],
    [
      'human-gated',
      'a tagged function',
      {
        helpers: `/** @humanGated */ async function cancel(input) {${CANCEL} }`,
        body: 'await cancel(input);',
      },
    ],
    ['not-privileged', 'arithmetic', 'return input.a + input.b;'],
    [
      'not-privileged',
      'a catalogue',
      'return prisma.product.findMany({ where: { name: input.name } });',
    ],
    [
      'not-privileged',
      'tidying a page',
      `const $ = vendor.load(input.html); $('script').remove(); return $.text();`,
    ],
    ['unknown', 'a call that cannot be seen', 'await vendor.frobnicate(input.what);'],
  ])('is %s for %s', async (verdict, _title, program) => {
    expect((await entryFor(program)).verdict).toBe(verdict);
  });

  test('does not count a refreshed token as an action', async () => {
    const { actions } = await entryFor(`
      const { accessToken } = await vendor.renew(session.refreshToken);
      await pool.query('UPDATE logins SET access_token = $1, expires_at = now() WHERE user_id = $2', [accessToken, session.userId]);`);
    expect(actions).toEqual([]);
  });
});

describe('the entry of a contained handler', () => {
  test('gives each field its role', async () => {
    expect((await entryFor(REFUND)).fields).toEqual([
      { name: 'amount', role: 'amount' },
      { name: 'comment', role: 'content' },
      { name: 'isGift', role: 'choice' },
      { name: 'mood', role: 'unused' },
      { name: 'orderId', role: 'pointer' },
      { name: 'reason', role: 'choice' },
    ]);
  });

  test('shows why it passed', async () => {
    const { checks, findings, quote } = await entryFor(REFUND);
    expect(findings).toEqual([]);
    expect(quote(checks)).toEqual([
      [
        'order.customerId !== session.customerId',
        'ties the row of `orders` that `orderId` picks to the session',
      ],
      [`order.status === 'refunded'`, 'reads what earlier calls have changed'],
      ['stripe.refunds.create({', 'bounds `amount` by its schema'],
    ]);
  });

  test('lists the branches that the model decides', async () => {
    const { branches, quote } = await entryFor(REFUND);
    expect(quote(branches)).toEqual([['input.isGift', 'depends on `isGift`']]);
  });

  test('counts the choices that are left', async () => {
    expect((await entryFor(REFUND)).choices).toEqual([
      { field: 'amount', range: 'one of 1,024 values', bits: 10 },
      { field: 'comment', range: 'any text' },
      { field: 'isGift', range: 'one of 2 values', bits: 1 },
      { field: 'orderId', range: "the caller's own rows of `orders`" },
      { field: 'reason', range: 'one of 4 values', bits: 2 },
    ]);
  });

  test('says what one call and many calls reach', async () => {
    expect((await entryFor(REFUND)).reach).toEqual({
      oneCall: "Refunds a payment and updates `orders`, on the caller's own records.",
      unlimitedCalls: 'Bounded for each record: it reads what earlier calls have changed.',
    });
  });

  test('notes a missing lower bound', async () => {
    const notesAfter = async (check) =>
      (await entryFor(`${OWN_ORDER} if (${check}) return;${refundOnce('input.amount')}`)).notes;
    expect(await notesAfter('input.amount > order.total')).toEqual([
      '`amount` has no lower bound, so it may be zero or negative.',
    ]);
    expect(await notesAfter('input.amount > order.total || input.amount < 1')).toEqual([]);
  });

  test('names a privileged function and its inside as one action', async () => {
    const { actions, verdict } = await entryFor({
      helpers: `
        /** @privileged */
        const cancel = (id, who) => prisma.order.deleteMany({ where: { id, customerId: who } });`,
      body: 'await cancel(input.orderId, session.customerId);',
    });
    expect([verdict, ...actions.map(({ note }) => note)]).toEqual(['contained', 'calls `cancel`']);
  });
});

test('the entry of an uncontained handler names its rules and its reach', async () => {
  const { findings, reach, choices } = await entryFor(`${ANY_ORDER}
    await stripe.refunds.create({ charge: order.chargeId, amount: input.amount });
    await resend.emails.send({ to: input.to });`);
  expect(findings).toEqual([
    'no-proposal-recipient',
    'require-amount-bound',
    'require-ownership-check',
  ]);
  expect(reach).toEqual({
    oneCall:
      "Refunds a payment and sends mail, on anybody's records, for any amount, to any destination.",
    unlimitedCalls: 'Unbounded.',
  });
  expect(choices.map(({ range }) => range)).toEqual([
    'any amount',
    'any of the rows of `orders`',
    'any destination',
  ]);
});

describe('code that uses structured output', () => {
  const HEAD = `
    import { generateObject } from 'ai';
    import express from 'express';
    import { z } from 'zod';
    import { Resend } from 'resend';
    const app = express();
    const resend = new Resend();`;
  const BODY = `
    const { object } = await generateObject({ model, schema: z.object({ summary: z.string() }), prompt: 'Hello' });
    await resend.emails.send({ to: 'desk@example.com', text: object.summary });`;

  test.each([
    ['POST /digest', 'server.ts', `app.post('/digest', async () => {${BODY} });`],
    [
      'POST /api/digest',
      'src/app/(staff)/api/digest/route.ts',
      `export async function POST() {${BODY} }`,
    ],
    ['digest', 'job.ts', `export function digest() { setTimeout(async () => {${BODY} }); }`],
    [
      'digest',
      'job.ts',
      `export function digest() { return run({ onTick: async () => {${BODY} } }); }`,
    ],
  ])('is named %s in %s', async (name, file, code) => {
    const { authorisers } = await reportOn({ [file]: HEAD + code });
    expect(authorisers.map((it) => it.name)).toEqual([name]);
  });

  test.each([
    ['only keeps it for a screen', 'const [, show] = useState(); show(object.summary);'],
    ['passes on a person’s answer', 'if (await ask(object.summary)) state.approve(object);'],
  ])('is not listed when it %s', async (_title, use) => {
    const { authorisers } = await reportOn({
      'job.ts': `${HEAD}
        import { useState } from 'react';
        export async function digest(state) {
          const { object } = await generateObject({ model, prompt: 'Hello' });
          ${use}
        }`,
    });
    expect(authorisers).toEqual([]);
  });

  test('is given an amount already bounded by its authoriser', async () => {
    const { authorisers } = await reportOn({
      'job.ts': `${HEAD}
        const authorise = (proposal) => (proposal.amount <= 100 ? { amount: proposal.amount } : undefined);
        export async function confirm() {
          const decision = authorise((await generateObject({ model, prompt: 'Hello' })).object);
          if (decision) await resend.emails.send({ to: 'desk@example.com', text: \`Paid \${decision.amount}\` });
        }`,
    });
    const { choices } = authorisers.find(({ name }) => name === 'confirm');
    expect(choices).toEqual([{ field: 'amount', range: 'any amount within its bound' }]);
  });
});

test('a test of the tool’s name is a handler only where tools are handled', async () => {
  const { authorisers } = await reportOn({
    'agent.ts': `
      import OpenAI from 'openai';
      import { iconFor } from './icons';
      const tools = [{ type: 'function', function: { name: 'add' } }];
      export async function answer(messages) {
        const reply = await new OpenAI().chat.completions.create({ messages, tools });
        for (const { function: call } of reply.choices[0].message.tool_calls) {
          console.log(iconFor(call.name));
          if (call.name === 'add') return JSON.parse(call.arguments).a + 1;
        }
      }`,
    'icons.ts': `export function iconFor(name) { if (name === 'hidden') return ''; return '*'; }`,
  });
  expect(authorisers.map(({ name }) => name)).toEqual(['add']);
});

test('a callback of a response is not given the model’s output', async () => {
  const { findings } = await reportOn({
    'chat.ts': `
      import { streamText } from 'ai';
      import { Pool } from 'pg';
      export const answer = (messages) =>
        streamText({ model, messages }).toUIMessageStreamResponse({
          onFinish: ({ chat }) => new Pool().query('DELETE FROM drafts WHERE user_id = $1', [chat.userId]),
        });`,
  });
  expect(findings).toEqual([]);
});

test('a function that only puts the input in shape is not the handler', async () => {
  const { authorisers } = await reportOn({
    'tools.ts': `
      import { tool } from 'ai';
      import { Pool } from 'pg';
      const normaliseNote = (raw) => ({ text: raw.text });
      const noteTool = (prepare) =>
        tool({ execute: (raw) => new Pool().query('INSERT INTO notes (text) VALUES ($1)', [prepare(raw).text]) });
      export const tools = { note: noteTool(normaliseNote) };`,
  });
  expect(authorisers).toMatchObject([{ name: 'noteTool', line: 6 }]);
});
