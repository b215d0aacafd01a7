import { expect, test } from 'vitest';
import { CONTEXT, expectBody, expectHiring, MARKUP } from '../support/hiring.js';

const write = (text) => `await db.query('INSERT INTO memos (words) VALUES ($1)', [${text}]);`;
const WORDS = "(await db.query('SELECT words FROM memos')).rows[0].words";

const labelsOf = ({ columns }) =>
  columns.map(({ table, column, label }) => `${table}.${column} ${label}`).sort();

test.each(['await inferred()', '(await generateText({ prompt: await inferred() })).text'])(
  'storing %s makes every read of the column untrusted',
  async (text) => {
    const report = await expectHiring(`
      export async function show(box) { box.innerHTML = ${WORDS}; } ${MARKUP}
      export async function save() { ${write(text)} }`);
    expect(labelsOf(report)).toEqual(['applicants.letter declared', 'memos.words inferred']);
  },
);

test.each(['typed', 'String((await inferred()).length)'])('storing %s does not', async (text) => {
  const report = await expectBody(`${write(text)} box.innerHTML = ${WORDS};`);
  expect(labelsOf(report)).toEqual(['applicants.letter declared']);
});

test.each([
  ['code', `await db.query('UPDATE applicants SET remark = $1', [${WORDS}]);`],
  ['a query', `await db.query('UPDATE applicants SET remark = m.words FROM memos m');`],
])('a copy that %s makes is inferred too', async (_name, copy) => {
  const report = await expectHiring(`
    export async function show(box) { box.innerHTML = (await applicant()).remark; } ${MARKUP}
    export async function copy() { ${copy} }
    export async function save() { ${write('await inferred()')} }`);
  expect(labelsOf(report)).toContain('applicants.remark inferred');
});

test("a tool's free text is inferred when its model read a document", async () => {
  const report = await expectHiring(`
    const note = tool({
      inputSchema: z.object({ words: z.string(), stage: z.enum(['new', 'seen']) }),
      execute: async ({ words, stage }) => {
        ${write('words')}
        await db.query('INSERT INTO applicants (stage) VALUES ($1)', [stage]);
      },
    });
    export const run = async () => generateText({ tools: { note }, prompt: await inferred() });`);
  expect(labelsOf(report)).toEqual(['applicants.letter declared', 'memos.words inferred']);
});

test('an inferred column is graded as inferred text', async () => {
  const { findings } = await expectHiring(`
    import { unseen } from '@acme/agent-tools';
    import { writeFile } from 'node:fs/promises';
    export async function save() { ${write('await inferred()')} }
    export async function use() {
      const prompt = ${WORDS};
      await generateText({ tools: { unseen }, prompt }); ${CONTEXT}
      await generateText({ tools: { clock }, prompt });
      await writeFile('memos.txt', prompt);
    }`);
  expect(findings).toMatchObject([{ severity: 'warning' }]);
});
