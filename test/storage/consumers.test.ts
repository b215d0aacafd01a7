import { describe, expect, test } from 'vitest';
import { CONTEXT, expectBody, expectHiring, LOST, MARKUP, placesOf } from '../support/hiring.js';

const letterOf = ({ columns }) => columns.find(({ column }) => column === 'letter');

describe('sinks', () => {
  const sinksOf = async (use, marker) => {
    const report = await expectHiring(`
      import { Queue } from 'bullmq'; import { Meilisearch } from 'meilisearch'; import { writeFile } from 'node:fs/promises';
      export async function Page(box) {
        const row = await applicant();
        return ${use}; ${marker}
      }`);
    return letterOf(report).sinks;
  };

  test.each([
    ['model-with-tools', 'generateText({ tools: { clock }, prompt: row.letter })', CONTEXT],
    ['model-with-tools', 'toolOf(() => row.letter)', CONTEXT],
    ['model-without-tools', 'generateText({ prompt: row.letter })', ''],
    ['screen', '<p>{row.letter}</p>', ''],
    ['screen', 'box.textContent = row.letter', ''],
    ['markup', 'box.innerHTML = row.letter', MARKUP],
    ['api', 'Response.json(row)', ''],
    ['index', "new Meilisearch({}).index('people').addDocuments([row])", ''],
    ['export', "writeFile('people.json', JSON.stringify(row))", ''],
    ['export', "new Queue('review').add('letter', row)", ''],
    ['export', "fetch('https://example.com', { method: 'POST', body: JSON.stringify(row) })", ''],
    ['log', 'console.info(row)', ''],
    ['storage', "db.query('INSERT INTO memos (words) VALUES ($1)', [row.letter])", LOST],
  ])('%s: %s', async (kind, use, marker) => {
    const sinks = await sinksOf(use, marker);
    expect(sinks).toMatchObject([{ kind, file: 'case.tsx', line: 5 }]);
    expect(sinks[0].trace[0].file).toBe('app.ts');
  });

  test.each(['console.info(row.stage)', 'Response.json({ size: row.letter.length })'])(
    'none: %s',
    async (use) => expect(await sinksOf(use, '')).toEqual([]),
  );

  test('a copy that a query makes is storage', () =>
    expectBody(
      `await db.query('INSERT INTO memos (words) SELECT letter FROM applicants'); ${LOST} // sink: applicants.letter storage`,
    ));

  test('a query that only filters on the column has none', async () => {
    const report = await expectBody(
      `console.info(await db.query('SELECT id FROM applicants WHERE letter = $1', [typed]));`,
    );
    const { readers, sinks } = letterOf(report);
    expect(readers).toContainEqual(expect.objectContaining({ file: 'case.tsx', filterOnly: true }));
    expect(sinks).toEqual([]);
  });
});

describe('writers', () => {
  test('are the inserts, updates and upserts that set the column, in code and in jobs', async () => {
    const report = await expectBody(
      `
      await db.query('INSERT INTO applicants (id, letter) VALUES ($1, $2)', [id, declared()]);
      await db.query('UPDATE applicants SET letter = $1', [await inferred()]);
      await db.query('INSERT INTO applicants (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET letter = $2', [id, typed]);
      await db.query('INSERT INTO applicants (id, stage) VALUES ($1, $2)', [id, typed]);
      await db.query('UPDATE applicants SET score = 0');`,
      { 'jobs/forget.sql': "UPDATE applicants SET letter = '' WHERE stage = 'rejected';" },
    );
    const { writers } = letterOf(report);
    expect(placesOf(writers)).toEqual([
      'case.tsx:2',
      'case.tsx:3',
      'case.tsx:4',
      'jobs/forget.sql:1',
    ]);
    expect(writers[0].stores).toEqual([expect.stringContaining('declared')]);
    expect(writers[1].stores).toEqual([expect.stringContaining('document')]);
  });

  test('a shared helper is one writer, which stores what its callers give it', async () => {
    const report = await expectHiring(`
      const save = (text) => db.query('UPDATE applicants SET letter = $1', [text]);
      export const fromForm = () => save(declared());
      export const fromFile = async () => save(await inferred());`);
    const { writers } = letterOf(report);
    expect(placesOf(writers)).toEqual(['case.tsx:2']);
    expect(writers[0].stores).toHaveLength(2);
  });
});
