import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { brief, reportOf, trustlint } from '../support/cli.js';
import { branchFrom, folderWith } from '../support/folder.js';
import {
  FIXED_NOTES,
  mailTool,
  NOTES_PROJECT,
  PLAIN_TABLE,
  READ_NOTES,
  RECIPIENT_RULE as RULE,
  SAFE_MAIL_TOOL,
} from '../support/samples.js';

const CONFIG = 'trustlint.config.json';
const since = (folder) => reportOf(folder.path, '--since', 'main');
const toolAlone = (options) => mailTool(options).split('\n').slice(5).join('\n');

test('keeps the new finding alone, committed or not, and leaves the checkout as it was', async () => {
  const repo = branchFrom({ 'old.ts': mailTool(), 'edited.ts': SAFE_MAIL_TOOL });
  repo.commit({ 'committed.ts': mailTool({ name: 'a' }) });
  repo.write({ 'edited.ts': mailTool({ name: 'b' }), 'untracked.ts': mailTool({ name: 'c' }) });
  const state = () => [
    statSync(repo.at('.git/index')).mtimeMs,
    repo.git('--no-optional-locks', 'status', '--short'),
  ];
  const before = state();
  const report = await since(repo);
  expect(report.findings.map(({ file }) => file)).toEqual([
    'committed.ts',
    'edited.ts',
    'untracked.ts',
  ]);
  expect(report.since).toMatchObject({ existingFindings: 1, goneFindings: 0 });
  expect(state()).toEqual(before);
});

test('compares with the merge base, not with where the ref has got to', async () => {
  const repo = branchFrom({ 'a.ts': mailTool() });
  repo.git('switch', 'main');
  repo.commit({ 'a.ts': SAFE_MAIL_TOOL }).git('switch', 'branch');
  expect(await trustlint(repo.path, '--since', 'main')).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('No findings since main (1 already there).'),
  });
});

test('finds a fault in an untouched file, and lists the new consumers', async () => {
  const repo = branchFrom({ ...NOTES_PROJECT, 'src/notes.ts': FIXED_NOTES });
  const report = await since(repo.commit({ 'src/notes.ts': READ_NOTES }));
  expect(brief(report)).toEqual(['src/agent.ts:6 no-untrusted-model-context']);
  expect(report.since.consumers).toMatchObject([
    { file: 'src/agent.ts', labelledColumn: 'orders.notes', kind: 'model-with-tools' },
    { file: 'src/notes.ts', labelledColumn: 'orders.notes', kind: 'reader' },
  ]);
});

test.each([
  ['moved lines', { 'a.ts': `\n\n${mailTool()}`, 'src/notes.ts': `\n${READ_NOTES}` }],
  ['a renamed file', { 'a.ts': null, 'tools/b.ts': mailTool().replace('await', 'log(); await') }],
  ['code moved to another file', { 'a.ts': 'export {}', 'b.ts': mailTool() }],
  ['an edit inside the faulty call', { 'a.ts': mailTool().replace('shop@', 'store@') }],
  ['a change of line ends', { 'a.ts': mailTool().replaceAll('\n', '\r\n') }],
])('%s make nothing new', async (_, change) => {
  const report = await since(branchFrom({ ...NOTES_PROJECT, 'a.ts': mailTool() }).commit(change));
  expect(report.findings).toEqual([]);
  expect(report.since).toMatchObject({ existingFindings: 2, consumers: [], weakenings: [] });
});

test('of two like faults in a file, blames the one that was added', async () => {
  const added = toolAlone({ name: 'other' }).replace("'other'", "'invite'");
  const repo = branchFrom({ 'a.ts': mailTool() });
  repo.commit({ 'a.ts': mailTool().replace('export', `${added}export`) });
  expect(brief(await since(repo))).toEqual([`a.ts:9 ${RULE}`]);
});

test('fixing one fault does not pay for another', async () => {
  const repo = branchFrom({ 'a.ts': mailTool() });
  const report = await since(
    repo.commit({ 'a.ts': SAFE_MAIL_TOOL + toolAlone({ name: 'other' }) }),
  );
  expect(brief(report)).toEqual([`a.ts:15 ${RULE}`]);
  expect(report.since.goneFindings).toBe(1);
});

const TAGGED = '/** @untrusted */\nexport function scan() {}\n';

test.each([
  [
    { 'a.ts': mailTool({ comment: `// trustlint-disable-next-line ${RULE} -- later` }) },
    'suppression',
    `${RULE} is suppressed: later`,
  ],
  [{ [CONFIG]: { sources: ['./b.ts#scan'], ignore: ['a.ts'] } }, 'ignore', '"a.ts" is now ignored'],
  [{ '.gitignore': 'a.ts' }, 'ignore', 'a.ts is no longer analysed'],
  [{ 'a.ts': `// @generated\n${mailTool()}` }, 'ignore', 'a.ts is no longer analysed'],
  [{ 'a.ts': null, 'a.test.ts': mailTool() }, 'ignore', 'a.test.ts is no longer analysed'],
  [
    { [CONFIG]: { sources: ['./b.ts#scan'], rules: { [RULE]: 'warning' } } },
    'rule',
    `${RULE} went from error to warning`,
  ],
  [{ [CONFIG]: null }, 'declaration', '"./b.ts#scan" was removed from sources'],
  [{ 'db/schema.sql': PLAIN_TABLE }, 'label', 'orders.notes is no longer a labelled column'],
  [
    { 'b.ts': 'export function scan() {}' },
    'declaration',
    expect.stringContaining('tag was removed'),
  ],
  [
    { 'c.ts': '/** @humanGated */\nexport function pay() {}' },
    'declaration',
    'a @humanGated tag was added',
  ],
])('lists weakening %#', async (change, kind, note) => {
  const repo = branchFrom({
    ...NOTES_PROJECT,
    'a.ts': mailTool(),
    'b.ts': TAGGED,
    [CONFIG]: { sources: ['./b.ts#scan'] },
  });
  expect((await since(repo.commit(change))).since.weakenings).toMatchObject([{ kind, note }]);
});

test.each([
  ['adds', {}],
  ['mends', { [CONFIG]: '{ broken' }],
])('the branch that %s the config is not blamed for old faults', async (_, config) => {
  const repo = branchFrom({ ...NOTES_PROJECT, 'db/schema.sql': PLAIN_TABLE, ...config });
  const report = await since(repo.commit({ [CONFIG]: { columns: ['orders.notes'] } }));
  expect(report).toMatchObject({ findings: [], since: { existingFindings: 1 } });
});

test('a root that is a subfolder, or that the branch created', async () => {
  const repo = branchFrom({ 'my app/é.ts': mailTool(), 'other/a.ts': mailTool() });
  repo.commit({ 'my app/new.ts': mailTool({ name: 'a' }), 'fresh/a.ts': mailTool() });
  const within = async (root) =>
    brief(await reportOf(repo.path, '--root', root, '--since', 'main'));
  expect(await within('my app')).toEqual([`new.ts:9 ${RULE}`]);
  expect(await within('fresh')).toEqual([`a.ts:9 ${RULE}`]);
});

test('a shallow clone exits 2 with a command that mends it', async () => {
  const origin = branchFrom({ 'a.ts': mailTool() }).commit().commit();
  const clone = folderWith();
  clone.git('clone', '--depth=1', pathToFileURL(origin.path).href, '.');
  const { exit, stderr } = await trustlint(clone.path, '--since', 'origin/main');
  expect(exit).toBe(2);

  clone.git(.../Run: git (.*)/.exec(stderr)[1].replaceAll("'", '').split(' '));
  expect((await trustlint(clone.path, '--since', 'origin/main')).exit).toBe(0);
});

test('an unknown ref, or no repository, exits 2', async () => {
  const failure = (cause) => ({ exit: 2, stderr: expect.stringContaining(cause) });
  expect(await trustlint(branchFrom({}).path, '--since=--all')).toMatchObject(
    failure('is not a commit'),
  );
  expect(await trustlint(folderWith().path, '--since', 'main')).toMatchObject(
    failure('not a git repository'),
  );
});
