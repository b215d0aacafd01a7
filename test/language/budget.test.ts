import { expect, test } from 'vitest';
import { Budget } from '../../analyzers/flow/calls/budget.js';
import { newUsage } from '../../analyzers/flow/calls/usage.js';
import { objectAtom } from '../../analyzers/values/atoms.js';
import { Holds } from '../../analyzers/values/holds.js';
import { constant, make, tupleOf } from '../../analyzers/values/value.js';
import { analyze } from '../../index.js';
import { folderWith } from '../support/folder.js';
import { PADDING } from '../support/padding.js';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** About a hundred steps for each round. */
const busyFor = (rounds) =>
  `for (const round of [${'0,'.repeat(rounds)}]) void [${'0,'.repeat(100)}];`;

const POOL = {
  'schema.sql': 'CREATE TABLE scans (id text PRIMARY KEY, user_id text, body text);',
  'pool.ts': `import { Pool } from 'pg'; export const pool = new Pool();`,
};

test("past its steps, an analysis gives up plain calls first, then a model's choices, never SQL", () => {
  const budget = new Budget(10_000);
  const usage = { ...newUsage(), contexts: 20, work: 50_000, hasEffects: true };
  const sql = tupleOf([constant('SELECT body FROM scans')]);
  const service = make({
    atoms: [objectAtom('object', 0, { id: 1 })],
    fields: new Map([['list', sql]]),
  });
  const callee = { captures: [], def: { start: 0, end: 100 } };
  const allowedAt = (steps) =>
    [{ holds: 0 }, tupleOf([service]), { holds: Holds.proposal }, sql].map((given) =>
      budget.allowsContext({ callee, args: [given] }, usage, steps),
    );
  expect(allowedAt(3_000_000)).toEqual([true, true, true, true]);
  expect(allowedAt(3_000_001)).toEqual([false, false, true, true]);
  expect(allowedAt(6_000_001)).toEqual([false, false, false, true]);
});

test('once choices have cost too much, they are followed less far, and the rest is a gap', async () => {
  const [tools, layers] = [45, 48];
  const layerFiles = times(layers, (index) => [
    `layer${index}.ts`,
    `import { drop as next } from './layer${index + 1}.js';
     export function drop(id) { ${busyFor(4)} return next(id); }`,
  ]);
  const toolOf = (name, callee) =>
    `export const ${name} = tool({ inputSchema, execute: ({ id }) => ${callee}(id) });`;
  const { path } = folderWith({
    ...POOL,
    ...Object.fromEntries(layerFiles),
    [`layer${layers}.ts`]: `
      import { pool } from './pool.js';
      export const drop = (id) => pool.query('DELETE FROM scans WHERE id = $1', [id]);`,
    'tools.ts': `
      import { tool } from 'ai';
      import { z } from 'zod';
      import { drop as deep } from './layer0.js';
      import { drop as shallow } from './layer${layers}.js';
      const inputSchema = z.object({ id: z.string() });
      ${times(tools - 1, (index) => toolOf(`early${index}`, 'deep')).join('\n')}
      ${toolOf('lateAndDeep', 'deep')}
      ${toolOf('lateAndShallow', 'shallow')}`,
  });
  const { authorisers, gaps } = await analyze({ root: path });
  const verdicts = Object.fromEntries(authorisers.map(({ name, verdict }) => [name, verdict]));
  expect(verdicts).toMatchObject({
    early0: 'uncontained',
    lateAndDeep: 'unknown',
    lateAndShallow: 'uncontained',
  });
  expect(gaps.map(({ reason }) => reason)).toEqual([expect.stringContaining('this far')]);
});

test('readers that there is no time to analyse again for an inferred column are gaps', async () => {
  const readers = 420;
  const readerOf = (index) => `
    export async function show${index}(box) {
      ${busyFor(5).repeat(4)}
      box.innerHTML = (await pool.query('SELECT body FROM scans')).rows[0].body;
    }`;
  const { path } = folderWith({
    ...POOL,
    'a-readers.ts': `import { pool } from './pool.js'; ${times(readers, readerOf).join('')}`,
    'b-writer.ts': `
      import parse from 'pdf-parse';
      import { pool } from './pool.js';
      export async function keep(file) {
        await pool.query('INSERT INTO scans (body) VALUES ($1)', [(await parse(file)).text]);
      }`,
  });
  const { findings, gaps } = await analyze({ root: path });
  expect(findings.length).toBeGreaterThan(readers / 2);
  expect(gaps.length).toBeGreaterThan(0);
  const reported = new Set([...findings, ...gaps].map(({ line }) => Math.floor((line - 2) / 4)));
  expect(times(readers, (index) => index).filter((index) => !reported.has(index))).toEqual([]);
});

test('in a large project, a function that is given thousands of keys leaves no gaps', async () => {
  const { path } = folderWith({
    ...PADDING,
    ...POOL,
    'page.ts': `
      import './pool.js';
      const translator = (find) => (key) => [find(key), key].join(' ').trim().toUpperCase();
      export function page(words) {
        const t = translator((key) => words[key] ?? key);
        ${times(4000, (index) => `t('title.${index}');`).join('\n')}
      }`,
  });
  expect((await analyze({ root: path })).gaps).toEqual([]);
});
