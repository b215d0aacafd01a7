import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadProject } from '../../analyzers/project/load.js';
import { directivesOf } from '../../rules/suppressions.js';
import { brief, reportOf } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import {
  LABELLED_TABLE,
  mailTool,
  RECIPIENT_RULE as RULE,
  SAFE_MAIL_TOOL,
} from '../support/samples.js';

const check = (text) => reportOf(folderWith({ 'a.ts': text }).path);

test.each([
  mailTool({ comment: `// trustlint-disable-next-line ${RULE} -- fixed wording` }),
  mailTool({
    comment: `/* trustlint-disable-next-line no-proposal-limit, ${RULE} -- fixed wording */`,
  }),
  mailTool({
    comment: `// eslint-disable-next-line no-console, trustlint/${RULE} -- fixed wording`,
  }),
  mailTool().replace(
    "'invite' });",
    `$& // eslint-disable-line trustlint/${RULE} -- fixed wording`,
  ),
  `/* eslint-disable trustlint/${RULE} -- fixed wording */\n${mailTool()}`,
])('suppression %# silences the finding, and is listed', async (text) => {
  expect(await check(text)).toMatchObject({
    findings: [],
    suppressions: [{ reason: 'fixed wording', silenced: 1 }],
    authorisers: [{ verdict: 'uncontained' }],
  });
});

test.each([
  [`// trustlint-disable-next-line ${RULE}`, 'gives no reason'],
  ['// trustlint-disable-next-line -- why', 'names no rule'],
  [`// trustlint-disable ${RULE} -- why`, 'trustlint-disable is not a directive'],
  ['// trustlint-disable-next-line no-proposal-recipent -- why', `Did you mean "${RULE}"?`],
  ['// trustlint-disable-next-line no-proposal-limit -- why', 'silences nothing'],
  [`/* eslint-disable trustlint/${RULE} */ /* eslint-enable */`, 'silences nothing'],
  [`// eslint-disable trustlint/${RULE}`, undefined],
  ['// eslint-disable-next-line', undefined],
])('%s silences nothing', async (comment, complaint) => {
  expect((await check(mailTool({ comment }))).findings).toMatchObject([
    ...(complaint
      ? [
          {
            rule: 'no-unused-suppression',
            line: 9,
            severity: 'warning',
            message: expect.stringContaining(complaint),
          },
        ]
      : []),
    { rule: RULE, line: 10 },
  ]);
});

test('a directive in a string is not one', async () => {
  const text = `${SAFE_MAIL_TOOL}const help = '// trustlint-disable-next-line ${RULE} -- why';`;
  expect(await check(text)).toMatchObject({ findings: [], suppressions: [] });
});

test('in SQL', async () => {
  const view = 'create view orders_agent_safe as select id, notes from orders;\n';
  const comment = '-- trustlint-disable-next-line require-agent-safe-view -- staff only\n';
  const checkSql = (text) => reportOf(folderWith({ 'a.sql': LABELLED_TABLE + text }).path);
  expect(brief(await checkSql(view))).toEqual(['a.sql:3 require-agent-safe-view']);
  expect(await checkSql(comment + view)).toMatchObject({
    findings: [],
    suppressions: [{ reason: 'staff only', silenced: 1 }],
  });
});

test('whatever its text, a working trustlint comment has a rule and a reason', async () => {
  const root = folderWith().path;
  const piece = fc.oneof(fc.constantFrom(' ', ' -- ', '--', ',', RULE, 'trustlint/'), fc.string());
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const overlay = { 'a.ts': `// trustlint-disable-next-line ${pieces.join('')}` };
      const [{ fault, rules, reason }] = directivesOf(await loadProject({ root, overlay }));
      expect(fault === undefined).toBe(rules.length > 0 && reason !== '');
    }),
    { seed: 1, numRuns: 300 },
  );
});
