import { describe, expect, test } from 'vitest';
import { CONTEXT, expectBody, expectHiring } from '../support/hiring.js';

const VIEW = {
  'views.sql': 'CREATE VIEW applicants_agent_safe AS SELECT id, stage, score FROM applicants;',
};
const DETOUR = '// expect: require-agent-safe-view';

const counting = (sql, marker = '', files = VIEW) =>
  expectHiring(
    `export const count = toolOf(async () => (await db.query("${sql}")).rows.length); ${marker}`,
    files,
  );

describe("a tool's query", () => {
  test.each(['SELECT * FROM applicants', 'SELECT id, letter FROM applicants'])(
    '%s goes around the view',
    async (sql) => {
      const { findings } = await counting(sql, DETOUR);
      expect(findings).toMatchObject([
        { severity: 'warning', message: expect.stringContaining('applicants_agent_safe') },
      ]);
    },
  );

  test.each([
    'SELECT * FROM applicants_agent_safe',
    'SELECT id, score FROM applicants',
    "SELECT id FROM applicants WHERE letter LIKE '%remote%'",
    'SELECT * FROM memos',
  ])('%s does not', (sql) => counting(sql));

  test('a table with no such view is free', () => counting('SELECT * FROM applicants', '', {}));

  test('code that is not a tool is free', () => expectBody('await applicant();', VIEW));

  test('a helper in another file is reported in the handler', async () => {
    const { findings } = await expectHiring(
      `export const stage = toolOf(async () => (await applicant()).stage); ${DETOUR}`,
      VIEW,
    );
    expect(findings).toMatchObject([{ file: 'case.tsx' }]);
    expect(findings[0].trace.at(-1).file).toBe('app.ts');
  });

  test('text that reaches the model is reported as that alone', () =>
    expectHiring(`export const whole = toolOf(() => applicant()); ${CONTEXT}`, VIEW));
});

describe('the view itself', () => {
  const defining = (select, marker = '') =>
    expectBody('', {
      'views.sql': `
        CREATE VIEW pitches AS SELECT id, letter AS pitch FROM applicants;
        CREATE VIEW applicants_agent_safe AS ${select}; ${marker}`,
    });

  test.each([
    'SELECT * FROM applicants',
    'SELECT id, left(letter, 40) AS preview FROM applicants',
    'SELECT to_jsonb(a) AS whole FROM applicants a',
    'SELECT pitch FROM pitches',
  ])('%s exposes the column', (select) => defining(select, '-- expect: require-agent-safe-view'));

  test.each([
    'SELECT id, length(letter) AS size FROM applicants',
    'SELECT id FROM applicants WHERE letter IS NOT NULL',
    "SELECT id, letter FROM applicants WHERE letter_trust = 'recruiter'",
  ])('%s does not', (select) => defining(select));

  test('a later migration mends it', () =>
    expectBody('', {
      'migrations/1_view.sql': 'CREATE VIEW applicants_agent_safe AS SELECT * FROM applicants;',
      'migrations/2_mend.sql': `DROP VIEW applicants_agent_safe; ${VIEW['views.sql']}`,
    }));
});
