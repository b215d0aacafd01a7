import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import { PADDING } from '../support/padding.js';

function expectInLargeProject(code) {
  return expectMarked({
    ...PADDING,
    'schema.sql': `
      CREATE TABLE leases (id text PRIMARY KEY, user_id text);
      CREATE TABLE scans (id text PRIMARY KEY, body text, body_trust text);
      CREATE TABLE bins (id text PRIMARY KEY, user_id text, memo text, body text, quantity integer);`,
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

test('a shared helper that posts blocks still tells markdown from plain text', () =>
  expectInLargeProject(`
    import { WebClient } from '@slack/web-api';
    function post(message) { ${BULK} return new WebClient().chat.postMessage({ ...message, channel: 'ops' }); }
    const section = (type, text) => ({ blocks: [{ type: 'section', text: { type, text } }] });
    export function tell() {
      post(section('plain_text', letter()));
      post({ blocks: [{ type: 'section', text: { type: 'plain_text', text: letter() } }] });
      post({ blocks: [{ type: 'section', text: { type: 'mrkdwn', text: letter() } }] }); // expect: no-untrusted-markup
    }`));

test("a shared helper for requests still knows a model's address", () =>
  expectInLargeProject(`
    function request(path, body) {
      ${BULK}
      return fetch(process.env.API + path, { method: 'POST', body: JSON.stringify(body) });
    }
    export function ask() {
      const tools = [{ type: 'function', function: { name: 'wipe', parameters: {} } }];
      request('/v1/notes', { messages: [{ role: 'user', content: letter() }], tools });
      request('/v1/chat/completions', { messages: [{ role: 'user', content: letter() }], tools }); // expect: no-untrusted-model-context
    }`));

test('a shared helper for statements still sees that a column is added to', () => {
  const reads = Array.from(
    { length: 20 },
    (_, index) =>
      `await run('SELECT ${index} FROM bins WHERE user_id = $1 AND memo = $2', [session.userId, memo]);`,
  );
  return expectInLargeProject(`
    const pool = new Pool();
    async function run(text, params) { ${BULK} return (await pool.query(text, params)).rows; }
    export const restock = (session) => tool({
      inputSchema: z.object({ id: z.string(), memo: z.string(), amount: z.number() }),
      execute: async ({ id, memo, amount }) => {
        ${reads.join('\n')}
        const [bin] = await run('SELECT quantity FROM bins WHERE id = $1 AND user_id = $2', [id, session.userId]);
        await run('UPDATE bins SET quantity = $1 WHERE user_id = $2', [bin.quantity + amount, session.userId]); // expect: require-amount-bound
      },
    });`);
});

test('deep instances keep their text apart, from each other and from field to field', () =>
  expectInLargeProject(`
    class Desk {
      constructor(title, text) { this.state = { tray: { top: { sheet: { title, text } } } }; }
      sheet() { ${BULK} return this.state.tray.top.sheet; }
      title() { ${BULK} return this.sheet().title; }
      text() { ${BULK} return this.sheet().text; }
    }
    function textOf(title, text) { ${BULK} return new Desk(title, text).text(); }
    export function show(box) {
      box.innerHTML = textOf('A', letter()); // expect: no-untrusted-markup
      box.innerHTML = textOf(letter(), 'B');
      box.innerHTML = new Desk('A', letter()).title();
      box.innerHTML = new Desk(letter(), 'B').title(); // expect: no-untrusted-markup
    }`));

test.each([
  [
    'an argument',
    `function all(table) { ${BULK} return pool.query('SELECT * FROM ' + table); }`,
    (table) => `all('${table}')`,
  ],
  [
    'a field',
    `class Repository {
      constructor(table) { this.table = table; }
      all() { ${BULK} return pool.query('SELECT * FROM ' + this.table); }
    }`,
    (table) => `new Repository('${table}').all()`,
  ],
])('a generic reader still knows the table that is named in %s', (_, reader, allOf) =>
  expectInLargeProject(`
    const pool = new Pool();
    ${reader}
    export async function show(box) {
      box.innerHTML = (await ${allOf('leases')}).rows[0].id;
      box.innerHTML = (await ${allOf('bins')}).rows[0].body;
      box.innerHTML = (await ${allOf('scans')}).rows[0].body; // expect: no-untrusted-markup
    }`),
);

test.each([
  ['flag', `['agreed', 'approved'].some((word) => text.includes(word))`, '!judge(scan.body)'],
  [
    'score',
    `['agreed', 'approved'].filter((word) => text.includes(word)).length`,
    'judge(scan.body) < 1',
  ],
])(
  'a decision is still seen to rest on text that a shared helper turns into a %s',
  (_, verdict, refuses) =>
    expectInLargeProject(`
    const pool = new Pool();
    function judge(text) { ${BULK} return ${verdict}; }
    export async function authoriseLease(proposal, session) {
      const [scan] = (await pool.query('SELECT body FROM scans')).rows;
      if (${refuses}) return; // expect: no-untrusted-decision
      await pool.query('DELETE FROM leases WHERE id = $1 AND user_id = $2', [proposal.id, session.userId]);
    }`),
);
