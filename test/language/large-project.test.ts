import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

/** So many functions leave each one little exact analysis, and calls must share their frames. */
const PADDING = Array.from({ length: 20_000 }, (_, index) => `export const f${index} = () => {};`);

function expectInLargeProject(code) {
  return expectMarked({
    'padding.ts': PADDING.join('\n'),
    'schema.sql': 'CREATE TABLE leases (id text PRIMARY KEY, user_id text);',
    'app.ts': `
      import { generateText, tool } from 'ai';
      import { Pool } from 'pg';
      import { z } from 'zod';
      /** @untrusted */
      const letter = () => process.argv[2];
      ${code}`,
  });
}

/** Makes a function too long to be analysed exactly. */
const BULK = `/* ${'.'.repeat(2000)} */`;

test('a shared frame keeps callers and fields apart', () =>
  expectInLargeProject(`
    function card(post) { ${BULK} return { heading: post.title, body: '<p>' + post.text }; }
    export function show(box) {
      box.innerHTML = card({ title: 'A', text: letter() }).body; // expect: no-untrusted-markup
      box.innerHTML = card({ title: 'A', text: letter() }).heading;
      box.innerHTML = card({ title: letter(), text: 'B' }).body;
    }`));

test('a sink in a shared frame is reported only for the caller whose text gets there', () =>
  expectInLargeProject(`
    function paint(box, post) { ${BULK} box.innerHTML = post.text; }
    export function show(box) {
      paint(box, { title: 'A', text: letter() }); // expect: no-untrusted-markup
      paint(box, { title: letter(), text: 'B' });
    }`));

test('a wrapper holds tools only where it is given them, seen or not', () =>
  expectInLargeProject(`
    import { remoteTools } from 'elsewhere';
    function ask(request) { ${BULK} return generateText({ prompt: request.text, tools: request.tools }); }
    export async function triage() {
      await ask({ text: letter() });
      await ask({ text: letter(), tools: await remoteTools() }); // expect: no-untrusted-model-context
      await ask({ text: 'Hello', note: letter(), tools: await remoteTools() });
    }`));

test('what a shared frame stores in a module is its caller’s text', () =>
  expectInLargeProject(`
    let latest = '';
    function remember(post) { ${BULK} latest = post.text; }
    export const receive = () => remember({ text: letter() });
    export const show = (box) => (box.innerHTML = latest); // expect: no-untrusted-markup`));

test('an authoriser still sees that it decides by text', () =>
  expectInLargeProject(`
    const pool = new Pool();
    async function authoriseEnd(session, proposal, plea) { ${BULK}
      if (!plea.includes('urgent')) return; // expect: no-untrusted-decision
      const sql = 'DELETE FROM leases WHERE id = $1 AND user_id = $2';
      await pool.query(sql, [proposal.id, session.userId]);
    }
    export const end = (session) => tool({
      inputSchema: z.object({ id: z.string() }),
      execute: (input) => authoriseEnd(session, input, letter()),
    });`));

test.each([
  ['session.shopKey', ''],
  ['process.env.SHOP_KEY', '// expect: require-ownership-check'],
])('a client that is made in a shared frame knows whose key %s is', (key, marker) =>
  expectInLargeProject(`
    function connect(options) {
      ${BULK}
      const headers = { Authorization: options.apiKey };
      return (id) => fetch('https://shop.example/orders/' + id, { method: 'DELETE', headers });
    }
    export function closeTool(session) {
      const close = connect({ apiKey: ${key} });
      return tool({ execute: ({ orderId }) => close(orderId) }); ${marker}
    }`),
);

test("a shared frame still knows the list of columns in a class's field", async () => {
  const { gaps } = await expectInLargeProject(`
    import { Kysely } from 'kysely';
    class Leases {
      db = new Kysely({});
      columns = ['id', 'user_id'];
      find(id) { ${BULK} return this.db.selectFrom('leases').select(this.columns).where('id', '=', id).execute(); }
    }
    export const all = (leases: Leases, id) => [leases.find(id), leases.find(letter()), leases.find([letter()])];`);
  expect(gaps).toEqual([]);
});

test.each(['key', 'cacheKey', 'scope'])('the session’s id as `%s` is no credential', (name) =>
  expectInLargeProject(`
    function connect(options) {
      ${BULK}
      const headers = { Authorization: options.apiKey };
      return (id) => fetch('https://shop.example/orders/' + id, { method: 'DELETE', headers });
    }
    export function closeTool(session) {
      const close = connect({ apiKey: process.env.SHOP_KEY, ${name}: session.userId });
      return tool({ execute: ({ orderId }) => close(orderId) }); // expect: require-ownership-check
    }`),
);
