import { describe, expect, test } from 'vitest';
import { expectBody, expectHiring, LOST } from '../support/hiring.js';

const memo = (text) =>
  `await db.query('INSERT INTO memos (id, words) VALUES ($1, $2)', [id, ${text}]);`;
const labelled = (text, label) =>
  `await db.query('INSERT INTO applicants (id, letter, letter_trust) VALUES ($1, $2, $3)', [id, ${text}, ${label}]);`;

describe('an unlabelled column', () => {
  test.each([
    'declared()',
    '(await applicant()).letter',
    'JSON.stringify(await applicant().then(({ letter }) => ({ letter })))',
    '(await generateText({ prompt: declared() })).text',
    "new Untrusted(typed, 'form').forModelContextWithoutTools()",
  ])('loses the label of %s', (text) => expectBody(`${memo(text)} ${LOST}`));

  test.each(['typed', 'await inferred()', '(await applicant()).id', 'String(declared().length)'])(
    'may hold %s',
    (text) => expectBody(memo(text)),
  );

  test("loses the label of a tool's free text, if its model read declared text", () =>
    expectHiring(`
      const schema = z.object({ words: z.string(), size: z.number() });
      const note = tool({
        inputSchema: schema,
        execute: async ({ words, size }) => {
          await db.query('INSERT INTO memos (words) VALUES ($1)', [words]); ${LOST}
          await db.query('INSERT INTO memos (size) VALUES ($1)', [size]);
        },
      });
      const jot = tool({
        inputSchema: schema,
        execute: async ({ words }) => void (await db.query('INSERT INTO memos (words) VALUES ($1)', [words])),
      });
      generateText({ tools: { note }, prompt: declared() }); // expect: no-untrusted-model-context
      export const chat = (prompt) => generateText({ tools: { jot }, prompt });`));

  test('is filled by a query alone', () =>
    expectBody(`
      await db.query('INSERT INTO memos (id, words) SELECT id, letter FROM applicants'); ${LOST}
      await db.query('INSERT INTO memos (id, size) SELECT id, length(letter) FROM applicants');`));

  test('the finding names the column and the command that labels it', async () => {
    const { findings } = await expectBody(`${memo('declared()')} ${LOST}`);
    expect(findings[0].message).toContain('trustlint label memos.words');
  });

  test('labelling it in the config mends the finding', () =>
    expectBody(memo('declared()'), {}, { columns: ['memos.words'] }));
});

describe('a labelled column', () => {
  test.each(['declared()', 'await inferred()'])('%s may not go under a trusted label', (text) =>
    expectBody(`
      ${labelled(text, "'recruiter'")} ${LOST}
      ${labelled(text, "'untrusted'")}
      await db.query('INSERT INTO applicants (id, letter) VALUES ($1, $2)', [id, ${text}]);`),
  );

  test('trusted text may', () => expectBody(labelled('typed', "'recruiter'")));

  test('a label can be copied with its text', () =>
    expectBody(`
      const row = await applicant();
      ${labelled('row.letter', 'row.letter_trust')}
      const { text, trust } = new Untrusted(typed, 'form').forStorage();
      ${labelled('text', 'trust')}`));

  test('a default that is trusted is a trusted label', () =>
    expectBody(`await db.query('INSERT INTO offers (terms) VALUES ($1)', [declared()]); ${LOST}`, {
      'offers.sql': "CREATE TABLE offers (terms text, terms_trust text DEFAULT 'recruiter');",
    }));
});

describe('leaving the database', () => {
  const sending = (call, entry, marker = '') =>
    expectHiring(`
      import { Queue } from 'bullmq';
      import { Meilisearch } from 'meilisearch';
      import { writeFile } from 'node:fs/promises';
      export async function run() {
        const row = await applicant();
        const entry = ${entry};
        return ${call}; ${marker}
      }`);

  describe.each([
    "new Meilisearch({}).index('people').addDocuments([entry])",
    "new Queue('review').add('letter', entry)",
    "writeFile('letters.json', JSON.stringify(entry))",
    "fetch('https://example.com/ats', { method: 'POST', body: JSON.stringify(entry) })",
  ])('%s', (call) => {
    test.each(['{ text: row.letter }', '{ text: row.letter, letter_trust: row.stage }'])(
      '%s has no label',
      (entry) => sending(call, entry, LOST),
    );

    test.each([
      'row',
      '{ text: row.letter, meta: { by: row.letter_trust } }',
      "new Untrusted(row.letter, 'applicants.letter').forIndex()",
      '{ applicant: row.id }',
    ])('%s loses none', (entry) => sending(call, entry));
  });

  test.each([
    'generateText({ prompt: entry })',
    'Response.json({ entry })',
    "mailer.sendMail({ to: 'hiring@example.com', text: entry })",
    'console.log(entry)',
  ])('%s needs no label', (call) => sending(call, 'row.letter'));

  test('an export in a SQL job', () =>
    expectBody('', {
      'jobs/export.sql': `
        COPY (SELECT id, letter FROM applicants) TO '/exports/a.csv'; -- expect: require-trust-label
        COPY (SELECT letter, letter_trust FROM applicants) TO '/exports/b.csv';`,
    }));
});
