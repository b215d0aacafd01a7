import { expect, test } from 'vitest';
import { expectBody, MIXED } from '../support/hiring.js';

const storing = (text, marker = '') =>
  expectBody(`
    const { letter, remark } = await applicant();
    await db.query('UPDATE applicants SET letter = $2 WHERE id = $1', [id, ${text}]); ${marker}`);

test.each([
  'letter + typed',
  '`${typed}: ${letter}`',
  "[letter, remark].join('\\n')",
  'letter.concat(typed)',
  'letter + declared()',
  'declared() + typed',
  '(await inferred()) + typed',
])('%s has two authors', (text) => storing(text, MIXED));

test.each([
  "letter + ' (withdrawn)'",
  '`${letter} (${letter.length} characters)`',
  '`${letter} ${new Date().toISOString()}`',
  'letter.trim() + letter.slice(0, 9)',
  'declared() + (await inferred())',
  'letter ?? typed',
  'remark + typed',
])('%s does not', (text) => storing(text));

test('separate columns keep them apart', () =>
  expectBody(
    `await db.query('UPDATE applicants SET letter = $1, remark = $2', [declared(), typed]);`,
  ));

test('a mixture that is not stored is no fault', () =>
  expectBody(`await generateText({ prompt: declared() + typed });`));

test('the query can do the joining', () =>
  expectBody(`
    await db.query('UPDATE applicants SET letter = letter || $1', [typed]); ${MIXED}
    await db.query("UPDATE applicants SET letter = concat_ws(' ', letter, remark)"); ${MIXED}
    await db.query("UPDATE applicants SET letter = letter || ' (withdrawn)'");
    await db.query('UPDATE applicants SET remark = remark || $1', [typed]);`));

test('the finding sits at the write and names the column', async () => {
  const { findings } = await storing('letter + typed', MIXED);
  expect(findings).toMatchObject([
    {
      file: 'case.tsx',
      line: 3,
      message: expect.stringContaining('text in `applicants.letter` is joined'),
    },
  ]);
});

test.each([
  ['uploads', 'object_key', 'text', 'declared()', ''],
  ['uploads', 'caption', 'text', 'await inferred()', MIXED],
  ['job_runs', 'outcome', 'jsonb', 'await inferred()', ''],
  ['job_runs', 'outcome', 'text', 'await inferred()', MIXED],
  ['job_runs', 'outcome', 'jsonb', 'declared()', MIXED],
  ['interviews', 'outcome', 'jsonb', 'await inferred()', MIXED],
])('a mixture in %s.%s (%s), of %s', (table, column, type, text, marker) =>
  expectBody(
    `await db.query('UPDATE ${table} SET ${column} = $1', [typed + '/' + (${text})]); ${marker}`,
    {
      'more.sql': `CREATE TABLE ${table} (${column} ${type}${text === 'declared()' ? `, ${column}_trust text DEFAULT 'untrusted'` : ''});`,
    },
  ),
);
