import { test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const LETTER = `
  /** @untrusted */
  const letter = () => process.argv[2];`;

test("a proxy's trap does not take one member of its target for another", () =>
  expectMarked({
    'app.ts': `${LETTER}
      export function show(box) {
        const note = letter();
        const card = new Proxy({ title: 'Hello', body: note }, {
          get(target, key) { console.debug(note); return target[key]; },
        });
        box.innerHTML = card.title;
        box.innerHTML = card.body; // expect: no-untrusted-markup
      }`,
  }));

test('text that comes late to an object that keeps growing is still followed', () =>
  expectMarked({
    'app.ts': `${LETTER}
      const line = { waiting: [], banner: '' };
      export function show(box) {
        box.innerHTML = line.banner; // expect: no-untrusted-markup
        const seen = [...line.waiting];
        line.waiting.push(() => seen);
      }
      ${['a', 'b', 'c'].map((name) => `export const ${name} = () => line.waiting.push(() => line);`).join('\n')}
      export function announce() { line.banner = letter(); }`,
  }));

test('text that moves through shared state is followed to a field of a name it has been under', () =>
  expectMarked({
    'app.ts': `${LETTER}
      const page = { draft: { head: '', foot: '' }, live: { head: '', foot: '' } };
      export function show(box) {
        box.innerHTML = page.live.foot; // expect: no-untrusted-markup
      }
      export function third() { page.live.foot = page.draft.foot; }
      export function second() { page.draft.foot = page.live.head; }
      export function first() { page.live.head = page.draft.head; }
      export function start() { page.draft.head = letter(); }`,
  }));

test('a column is inferred whether its reader is analysed in an earlier stage or a later one', () => {
  const reader = `
    import { pool } from './pool.js';
    export async function show(box) {
      const { rows } = await pool.query('SELECT body FROM scans');
      box.innerHTML = rows[0].body; // expect: no-untrusted-markup
    }`;
  const busy = `
    import './pool.js';
    ${Array.from({ length: 600 }, (_, index) => `export const f${index} = (n) => [${'n,'.repeat(200)}];`).join('\n')}`;
  return expectMarked({
    'schema.sql': 'CREATE TABLE scans (body text);',
    'pool.ts': `import { Pool } from 'pg'; export const pool = new Pool();`,
    'a-reader.ts': reader,
    'b-busy.ts': busy,
    'c-writer.ts': `
      import parse from 'pdf-parse';
      import { pool } from './pool.js';
      export async function keep(file) {
        await pool.query('INSERT INTO scans (body) VALUES ($1)', [(await parse(file)).text]);
      }`,
    'd-busy.ts': busy,
    'e-reader.ts': reader,
  });
});
