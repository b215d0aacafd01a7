import { RuleTester } from '@typescript-eslint/rule-tester';
import { afterAll, describe, expect, it, test } from 'vitest';
// The plugin starts a worker, which cannot load TypeScript source.
import plugin from '../../dist/rules/eslint-plugin.js';
import { Folder } from '../support/folder.js';

Object.assign(RuleTester, { afterAll, describe, it });

const project = new Folder().write({
  'trustlint.config.json': {},
  'schema.sql': `
    create table orders (
      id uuid primary key, customer_id uuid, total int, refunded boolean, title text,
      notes text, notes_trust text default 'untrusted'
    );
    create view orders_agent_safe as select id, customer_id, total from orders;`,
});
afterAll(() => project.remove());

const PRELUDE = `import { generateText, tool } from 'ai';
import { marked } from 'marked';
import pdf from 'pdf-parse';
import { Pool } from 'pg';
import { Resend } from 'resend';
import { Untrusted } from 'trustlint/untrusted';
import { z } from 'zod';

const pool = new Pool();
const resend = new Resend();
/** @privileged */
async function refund(orderId, amount) {}
async function orderOf(id) {
  return (await pool.query('select * from orders where id = $1', [id])).rows[0];
}
`;

const authoriser = (...lines) =>
  `export async function authoriseRefund(proposal, session) {
  const order = await orderOf(proposal.orderId);
${lines.map((line) => `  ${line}\n`).join('')}}\n`;

const OWNER = 'if (order.customer_id !== session.userId) return;';
const BOUND = 'if (proposal.amount > order.total) return;';
const ONCE = `if (order.refunded) return;
  await pool.query('update orders set refunded = true where id = $1', [order.id]);`;
const PAY = 'await refund(order.id, proposal.amount);';
const SOUND = authoriser(OWNER, BOUND, ONCE, PAY);

const withNotes = (line) =>
  `export async function use(id, model, server, remark) {
  const order = await orderOf(id);
  ${line}
}\n`;

const toolThat = (line) =>
  `export const toolFor = (session) => tool({
  inputSchema: z.object({ orderId: z.string(), amount: z.number(), address: z.string() }),
  execute: async (input) => {
    ${line}
  },
});\n`;

/**
 * For each rule: code that is clean, code whose one finding lies between « and »,
 * and what its suggestions put there.
 */
const CASES = {
  'no-proposal-identity': [
    SOUND,
    authoriser('if («order.customer_id !== proposal.customerId») return;', BOUND, ONCE, PAY),
  ],
  'no-proposal-limit': [
    SOUND,
    authoriser(OWNER, 'if («proposal.amount > proposal.orderTotal») return;', ONCE, PAY),
    ['proposal.amount > order.total'],
  ],
  'no-proposal-recipient': [
    toolThat("await resend.emails.send({ to: 'desk@example.com', text: input.address });"),
    toolThat("await «resend.emails.send({ to: input.address, text: 'Hello' })»;"),
  ],
  'require-ownership-check': [
    SOUND,
    authoriser(BOUND, 'await «refund(order.id, proposal.amount)»;'),
  ],
  'require-amount-bound': [
    SOUND,
    authoriser(OWNER, ONCE, 'await «refund(order.id, proposal.amount)»;'),
  ],
  'require-aggregate-bound': [
    SOUND,
    authoriser(OWNER, BOUND, 'await «refund(order.id, proposal.amount)»;'),
  ],
  'no-untrusted-decision': [
    SOUND,
    authoriser(OWNER, BOUND, "if (!«order.notes.includes('approved')») return;", ONCE, PAY),
  ],
  'no-authoriser-bypass': [
    SOUND + toolThat('await authoriseRefund(input, session);'),
    SOUND + toolThat('await «refund(input.orderId, input.amount)»;'),
  ],
  'no-untrusted-string': [
    'export const show = (text: Untrusted) => `Note: ${text.forDisplay()}`;',
    'export const show = (text: Untrusted) => `Note: ${«text»}`;',
    ['text.forDisplay()', 'text.forModelContextWithoutTools()'],
  ],
  'no-untrusted-model-context': [
    withNotes('return generateText({ model, prompt: order.notes });'),
    withNotes('return «generateText({ model, prompt: order.notes, tools: server.tools })»;'),
  ],
  'no-inferred-model-context': [
    withNotes('return generateText({ model, prompt: (await pdf(id)).text });'),
    withNotes(
      'return «generateText({ model, prompt: (await pdf(id)).text, tools: server.tools })»;',
    ),
  ],
  'no-untrusted-markup': [
    withNotes('return marked.parse(order.title);'),
    withNotes('return «marked.parse(order.notes)»;'),
  ],
  'require-trust-label': [
    withNotes("await pool.query('update orders set notes = $1', [order.notes]);"),
    withNotes("await «pool.query('update orders set title = $1', [order.notes])»;"),
  ],
  'no-mixed-provenance': [
    withNotes("await pool.query('update orders set notes = $1', [`${order.notes} (seen)`]);"),
    withNotes("await «pool.query('update orders set notes = $1', [order.notes + remark])»;"),
  ],
  'require-agent-safe-view': [
    toolThat("await pool.query('select * from orders_agent_safe');"),
    toolThat("await «pool.query('select notes from orders')»;"),
  ],
  'no-unused-suppression': [
    withNotes(`// trustlint-disable-next-line no-untrusted-markup -- staff only
  return marked.parse(order.notes);`),
    withNotes(`«// trustlint-disable-next-line no-untrusted-markup -- staff only»
  return marked.parse(order.title);`),
  ],
};

test('every rule has a case', () => {
  expect(Object.keys(CASES).sort()).toEqual(Object.keys(plugin.rules).sort());
});

for (const [name, [clean, faulty, replacements]] of Object.entries(CASES)) {
  const filename = project.at('code.ts');
  const [before, marked, after] = (PRELUDE + faulty).split(/[«»]/);
  const [line, column] = endOf(before);
  const [endLine, endColumn] = endOf(before + marked);
  const suggestions = replacements?.map((replacement) => ({
    messageId: 'suggestion',
    output: before + replacement + after,
  }));
  new RuleTester().run(name, plugin.rules[name], {
    valid: [{ name: 'is quiet', filename, code: PRELUDE + clean }],
    invalid: [
      {
        name: 'reports the marked span',
        filename,
        code: before + marked + after,
        errors: [{ messageId: 'finding', line, column, endLine, endColumn, suggestions }],
      },
    ],
  });
}

function endOf(text) {
  const lines = text.split('\n');
  return [lines.length, lines.at(-1).length + 1];
}
