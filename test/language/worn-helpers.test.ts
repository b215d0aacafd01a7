// A helper's earlier calls must not decide what is found at a later one.
import { describe, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import { PADDING } from '../support/padding.js';

const BULK = `/* ${'.'.repeat(2000)} */`;
const many = (line, length = 20) => Array.from({ length }, (_, index) => line(index)).join('\n');
const toolOf = (body, name = 'last') => `
  export const ${name} = (session) => tool({
    inputSchema: z.object({ id: z.string(), amount: z.number(), to: z.string(), note: z.string() }),
    execute: async (input) => { ${body}
    },
  });`;
const earlier = (body, length = 20) => many((index) => toolOf(body, `earlier${index}`), length);
const DELETE = `await pool.query('DELETE FROM orders WHERE id = $1', [input.id]);`;
const ORDER = `const [order] = (await pool.query('SELECT * FROM orders WHERE id = $1', [input.id])).rows;`;
const OWN = `const [order] = (await pool.query('SELECT id FROM orders WHERE id = $1 AND user_id = $2', [input.id, session.userId])).rows;`;
const pay = (amount) =>
  `await pool.query('INSERT INTO refunds (user_id, amount) VALUES ($1, $2)', [session.userId, ${amount}]);`;
const TOOLS = `const tools = { wipe: tool({ execute: () => pool.query('DELETE FROM orders') }) };`;
const UNOWNED = '// expect: require-ownership-check';
const decision = (judge, refuses) => `
  ${judge}
  export async function authoriseEnd(proposal, session) {
    const [scan] = (await pool.query('SELECT body FROM scans')).rows;
    if (${refuses}) return; // expect: no-untrusted-decision
    await pool.query('DELETE FROM orders WHERE id = $1 AND user_id = $2', [proposal.id, session.userId]);
  }`;

const PROGRAMS = {
  'a builder keeps text that is added after constants': `
    ${TOOLS}
    class Prompt { parts = []; add(text) { this.parts.push(text); } }
    export function ask() {
      const prompt = new Prompt();
      ${many((index) => `prompt.add('Rule ${index}');`)}
      prompt.add(letter());
      return generateText({ prompt: prompt.parts.join(' '), tools }); // expect: no-untrusted-model-context
    }`,
  'so does a long method, after one constant': `
    class Page { parts = []; add(text) { ${BULK} this.parts.push(text); } }
    export function show(box) {
      const page = new Page();
      page.add('<h1>');
      page.add(letter());
      box.innerHTML = page.parts.join(''); // expect: no-untrusted-markup
    }`,
  'so does a closure': `
    function newPage() { const parts = []; return { add(text) { ${BULK} parts.push(text); }, html: () => parts.join('') }; }
    export function show(box) {
      const page = newPage();
      page.add('<h1>');
      page.add(letter());
      box.innerHTML = page.html(); // expect: no-untrusted-markup
    }`,
  'a helper for mail is first given a recipient late': `
    import { Resend } from 'resend';
    const notify = (mail) => new Resend().emails.send({ to: mail.to ?? 'ops@shop.example', subject: 'Note', text: 'Hello' });
    ${earlier('await notify({ note: input.note });')}
    ${toolOf('await notify({ to: input.to }); // expect: no-proposal-recipient')}`,
  'a dispatcher first takes its harmful branch late': `
    async function call(name, input) { ${BULK}
      if (name === 'preview') return input.id;
      ${DELETE}
    }
    ${earlier(`return call('preview', input);`, 2)}
    ${toolOf(`await call('delete', input); ${UNOWNED}`)}`,
  'a dry run comes before the real one': `
    async function remove(input, isDry) { if (isDry) return input.id; ${DELETE} }
    ${earlier('return remove(input, true);')}
    ${toolOf(`await remove(input, false); ${UNOWNED}`)}`,
  'a table of handlers': `
    const HANDLERS = { echo: (input) => input.note, wipe: async (input) => { ${DELETE} } };
    const call = (name, input) => HANDLERS[name](input);
    ${earlier(`return call('echo', input);`)}
    ${toolOf(`await call('wipe', input); ${UNOWNED}`)}`,
  'a base class calls a method of a new subclass': `
    class Command { call(input) { return this.run(input); } }
    class Echo extends Command { run(input) { return input.note; } }
    class Wipe extends Command { async run(input) { ${DELETE} } }
    ${earlier('return new Echo().call(input);')}
    ${toolOf(`await new Wipe().call(input); ${UNOWNED}`)}`,
  'a runner is given an instance of a new class': `
    class Echo { run(input) { return input.note; } }
    class Wipe { async run(input) { ${DELETE} } }
    const perform = (command, input) => command.run(input);
    ${earlier('return perform(new Echo(), input);')}
    ${toolOf(`await perform(new Wipe(), input); ${UNOWNED}`)}`,
  'a trust label in a field': `
    const save = (scan) => pool.query('INSERT INTO scans (body, body_trust) VALUES ($1, $2)', [scan.body, scan.trust]);
    export async function receive() {
      ${many((index) => `await save({ body: letter() + ${index}, trust: 'untrusted' });`)}
      await save({ body: letter(), trust: 'trusted' }); // expect: require-trust-label
    }`,
  'a trust label in an argument of a long function': `
    function save(body, trust) { ${BULK} return pool.query('INSERT INTO scans (body, body_trust) VALUES ($1, $2)', [body, trust]); }
    export async function receive() {
      await save(letter(), 'untrusted');
      await save(letter(), 'trusted'); // expect: require-trust-label
    }`,
  "Telegram's parse mode": `
    import { Bot } from 'grammy';
    function say(text, mode) { ${BULK} return new Bot('key').api.sendMessage(1, text, { parse_mode: mode }); }
    export async function tell() {
      await say(letter());
      await say(letter(), 'HTML'); // expect: no-untrusted-markup
    }`,
  "Slack's markdown, named in an argument of its own": `
    import { WebClient } from '@slack/web-api';
    const post = (text, { type }) => new WebClient().chat.postMessage({ channel: 'ops', blocks: [{ type: 'section', text: { type, text } }] });
    export function tell() {
      ${many((index) => `post(letter() + ${index}, { type: 'plain_text' });`)}
      post(letter(), { type: 'mrkdwn' }); // expect: no-untrusted-markup
    }`,
  'a verdict that is a word': decision(
    `function judge(text) { ${BULK} return text.includes('agreed') ? 'yes' : 'no'; }`,
    `judge(scan.body) !== 'yes'`,
  ),
  'a verdict that is a match or nothing': decision(
    `function judge(text) { ${BULK} return ['agreed', 'approved'].find((word) => text.includes(word)); }`,
    '!judge(scan.body)',
  ),
  'a score in a field': decision(
    `function judge(text) { ${BULK} return { score: ['agreed', 'approved'].filter((word) => text.includes(word)).length }; }`,
    'judge(scan.body).score < 1',
  ),
  'a flag from a helper that also queries': decision(
    `async function judge(text) { ${BULK} await pool.query('SELECT 1 FROM orders'); return ['agreed', 'approved'].some((word) => text.includes(word)); }`,
    '!(await judge(scan.body))',
  ),
  'an assertion that a row was found': `
    function invariant(value) { if (!value) throw new Error('Missing'); }
    ${earlier('invariant(input.note);')}
    ${toolOf(`${OWN} invariant(order); ${DELETE}`)}`,
  'a list of keys': `
    const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));
    export function show(box) {
      ${many((index) => `pick({ a${index}: letter() }, ['a${index}']);`)}
      box.innerHTML = JSON.stringify(pick({ id: 'A', body: letter() }, ['id']));
    }`,
  'an allow-list in an argument': `
    const oneOf = (text, list) => (list.includes(text) ? text : list[0]);
    export function show(box) {
      ${many((index) => `oneOf(letter(), ['a${index}', 'b']);`)}
      box.innerHTML = oneOf(letter(), ['red', 'green']);
    }`,
  'an amount that is only converted is not bounded': `
    const toCents = (amount) => Math.round(amount * 100);
    ${earlier('return toCents(input.amount);')}
    ${toolOf(`${pay('toCents(input.amount)')} // expect: require-amount-bound`)}`,
  'a guard is given the wrong column': `
    function assertOwner(owner, user) { if (owner !== user) throw new Error('No'); }
    ${earlier(`${ORDER} assertOwner(order.user_id, session.userId); ${DELETE}`)}
    ${toolOf(`${ORDER} assertOwner(order.status, session.userId); ${DELETE} ${UNOWNED}`)}`,
};

describe.each([
  ['in a small project', {}],
  ['in a large project', PADDING],
])('%s', (_, padding) => {
  test.each(Object.entries(PROGRAMS))('%s', (_, code) =>
    expectMarked({
      ...padding,
      'schema.sql': `
        CREATE TABLE orders (id text PRIMARY KEY, user_id text, status text);
        CREATE TABLE scans (id text PRIMARY KEY, body text, body_trust text);
        CREATE TABLE refunds (id text PRIMARY KEY, user_id text, amount integer);`,
      'app.ts': `
        import { generateText, tool } from 'ai';
        import { Pool } from 'pg';
        import { z } from 'zod';
        const pool = new Pool();
        /** @untrusted */
        const letter = () => process.argv[2];
        ${code}`,
    }),
  );
});
