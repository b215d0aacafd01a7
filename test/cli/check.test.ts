import { afterEach, expect, test, vi } from 'vitest';
import { Progress } from '../../cli/support/progress.js';
import { analyze } from '../../index.js';
import { brief, reportOf, trustlint } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { mailTool, NOTES_PROJECT, RECIPIENT_RULE, SAFE_MAIL_TOOL } from '../support/samples.js';

afterEach(() => vi.useRealTimers());

test('a clean project exits 0 and says what was covered', async () => {
  expect(await trustlint(folderWith({ 'a.ts': SAFE_MAIL_TOOL }).path)).toEqual({
    exit: 0,
    stderr: '',
    stdout:
      'Covered 1 file, 1 tool, 0 authorisers, 0 model calls, 0 queries, 0 labelled columns.\n\nNo findings.\n',
  });
});

test('an error exits 1, and the JSON is what analyze() gives', async () => {
  const { path } = folderWith(NOTES_PROJECT);
  const { exit, stdout } = await trustlint(path, 'check', '--format', 'json');
  expect(exit).toBe(1);
  expect(JSON.parse(stdout)).toEqual(await analyze({ root: path }));
});

test('warnings fail only past --max-warnings', async () => {
  const { path } = folderWith({
    'a.ts': mailTool(),
    'trustlint.config.json': { rules: { [RECIPIENT_RULE]: 'warning' } },
  });
  expect((await trustlint(path)).exit).toBe(0);
  expect((await trustlint(path, '--max-warnings', '1')).exit).toBe(0);
  expect((await trustlint(path, '--max-warnings', '0')).exit).toBe(1);
});

test('a file that cannot be parsed exits 2, and the rest is reported', async () => {
  const { exit, stdout, stderr } = await trustlint(
    folderWith({ 'a.ts': mailTool(), 'b.ts': '(' }).path,
  );
  expect(exit).toBe(2);
  expect(stdout).toContain(`error[${RECIPIENT_RULE}]`);
  expect(stderr).toMatch(/b\.ts:1:2 could not be analysed: .* add "\/b\.ts" to "ignore"/);
});

test('paths narrow the findings, while the whole project is analysed', async () => {
  const { path } = folderWith({ ...NOTES_PROJECT, 'tools/mail.ts': mailTool() });
  expect(brief(await reportOf(path, 'src/agent.ts'))).toEqual([
    'src/agent.ts:6 no-untrusted-model-context',
  ]);
  expect(brief(await reportOf(path, 'tools'))).toEqual([`tools/mail.ts:9 ${RECIPIENT_RULE}`]);
});

test.each([
  ['a config', { 'trustlint.config.json': {}, 'app/package.json': {} }, 'app/src/a.ts'],
  [
    'an npm workspace',
    { 'package.json': { workspaces: ['app'] }, 'app/package.json': {} },
    'app/src/a.ts',
  ],
  ['a pnpm workspace', { 'pnpm-workspace.yaml': '', 'app/package.json': {} }, 'app/src/a.ts'],
  ['a package', { 'app/package.json': {} }, 'src/a.ts'],
])('finds the root of %s from a subfolder', async (_, files, file) => {
  const cwd = folderWith({ ...files, 'app/src/a.ts': mailTool() }).at('app/src');
  expect((await reportOf(cwd)).findings).toMatchObject([{ file }]);
  expect((await trustlint(cwd)).stdout).toContain('--> a.ts:9:');
});

test('--output writes a file in place of standard output', async () => {
  const folder = folderWith({ 'a.ts': mailTool() });
  expect(await trustlint(folder.path, '-f', 'gitlab', '-o', 'out/report.json')).toMatchObject({
    exit: 1,
    stdout: '',
  });
  expect(JSON.parse(folder.read('out/report.json'))).toHaveLength(1);
});

test.each([
  [['consumer'], 'Did you mean "consumers"?'],
  [['--sinse', 'main'], 'Did you mean --since?'],
  [['--format', 'xml'], 'Allowed choices are pretty, json, sarif'],
  [['--max-warnings', 'few'], 'Expected a whole number'],
  [['--root', 'absent'], 'is not a folder'],
  [['--root', 'src', 'db'], 'do not lie in one project'],
  [['--output', 'src'], 'EISDIR'],
])('%j exits 2 and names the cause', async (args, cause) => {
  const { exit, stderr } = await trustlint(folderWith(NOTES_PROJECT).path, ...args);
  expect(exit).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('    at ');
});

test.each(['', 'check', 'consumers', 'containment', 'init'])(
  'the help of "%s" has examples',
  async (command) => {
    const { exit, stdout } = await trustlint('.', ...(command ? [command] : []), '--help');
    expect(exit).toBe(0);
    expect(stdout).toContain(`Examples:\n  trustlint ${command}`);
  },
);

test.each([
  [true, ['\r\x1b[KReading file 2 of 3', '\r\x1b[KAnalysing 3 files', '\r\x1b[K']],
  [false, []],
])('progress shows after a second when isTTY is %s', (isTTY, expected) => {
  vi.useFakeTimers();
  const written = [];
  const progress = new Progress({ isTTY, write: (text) => written.push(text) });
  progress.update(1, 3);
  vi.advanceTimersByTime(1000);
  progress.update(2, 3);
  progress.update(3, 3);
  progress.clear();
  expect(written).toEqual(expected);
});

test.each([
  [3, []],
  [2000, ['\r\x1b[KAnalysing 2000 files']],
])('when %i files come from the cache at once, progress is %j', (total, expected) => {
  vi.useFakeTimers();
  const written = [];
  new Progress({ isTTY: true, write: (text) => written.push(text) }).update(total, total);
  expect(written).toEqual(expected);
});
