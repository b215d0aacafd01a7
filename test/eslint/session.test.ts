import { rmSync, utimesSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import glob from 'fast-glob';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { DiskSnapshot } from '../../analyzers/project/disk-snapshot.js';
import { RevisableAnalysis } from '../../analyzers/revision.js';
import { analyze } from '../../index.js';
import { lintFile } from '../../rules/eslint/lint-file.js';
import { Session } from '../../rules/eslint/session.js';
import { findingsForEslint } from '../../rules/report.js';
import { edits } from '../support/edits.js';
import { branchFrom, folderWith } from '../support/folder.js';
import {
  AGENT,
  FIXED_NOTES,
  mailTool,
  NOTES_PROJECT,
  PLAIN_TABLE,
  READ_NOTES,
  SAFE_MAIL_TOOL,
} from '../support/samples.js';

vi.mock('../../rules/report.js', { spy: true });

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const lint = (folder, file, text = folder.read(file)) =>
  lintFile(folder.at(file), text, folder.path);
// A spy's own matchers would print each call's whole analysis when they fail.
const analysesRun = () => vi.mocked(findingsForEslint).mock.calls.length;
const linesOf = async (...args) => (await lint(...args)).findings.map(({ line }) => line);

test('checks the unsaved buffer, and forgets it', async () => {
  const folder = folderWith(NOTES_PROJECT);
  expect(await linesOf(folder, 'src/agent.ts', `\n${AGENT}`)).toEqual([7]);
  expect(await linesOf(folder, 'src/new.ts', mailTool())).toEqual([9]);
  await lint(folder, 'src/notes.ts', FIXED_NOTES);
  expect(await linesOf(folder, 'src/agent.ts')).toEqual([6]);
});

test('never writes a buffer to the cache', async () => {
  const home = folderWith();
  for (const name of ['XDG_CACHE_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, home.path);
  const folder = folderWith({ 'a.ts': 'export {}' });
  await lint(folder, 'a.ts');
  const entries = glob.sync('**', { cwd: home.path });
  await lint(folder, 'a.ts', 'const draft = 1');
  expect(glob.sync('**', { cwd: home.path })).toEqual(entries);
});

const CHANGES = [
  ['another file', { 'src/notes.ts': FIXED_NOTES }],
  ['the schema', { 'db/schema.sql': PLAIN_TABLE }],
  ['the list of files', { 'src/notes.ts': null }],
  ['the config', { 'trustlint.config.json': { ignore: ['src/notes.ts'] } }],
];

test.each(CHANGES)('a change in %s shows at the next lint', async (_, change) => {
  const folder = folderWith(NOTES_PROJECT);
  expect(await linesOf(folder, 'src/agent.ts')).toEqual([6]);
  expect(await linesOf(folder.write(change), 'src/agent.ts')).toEqual([]);
});

describe('a new process', () => {
  const lintAnew = (folder) => new Session(folder.path).lint('src/agent.ts', AGENT);

  test('answers from the last results when nothing has changed', async () => {
    const folder = folderWith(NOTES_PROJECT);
    const first = await lintAnew(folder);
    vi.mocked(findingsForEslint).mockClear();
    expect(await lintAnew(folder)).toEqual(first);
    expect(first.findings).toHaveLength(1);
    expect(analysesRun()).toBe(0);
  });

  test.each(CHANGES)('notices a change in %s', async (_, change) => {
    const folder = folderWith(NOTES_PROJECT);
    await lintAnew(folder);
    expect(await lintAnew(folder.write(change))).toEqual({ findings: [] });
  });

  test('keeps the last good facts, and does not hand them on to the next', async () => {
    const folder = folderWith(NOTES_PROJECT);
    await lintAnew(folder);
    const session = new Session(folder.path);
    await session.lint('src/agent.ts', AGENT);
    folder.write({ 'src/notes.ts': `const = ${READ_NOTES}` });
    expect((await session.lint('src/agent.ts', AGENT)).findings).toHaveLength(1);
    expect(await lintAnew(folder)).toEqual({ findings: [] });
  });
});

test('a batch run looks at the disk again after two seconds', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const folder = folderWith({ ...NOTES_PROJECT, 'src/second.ts': AGENT });
  await lint(folder, 'src/notes.ts');
  folder.write({ 'db/schema.sql': PLAIN_TABLE });
  expect(await linesOf(folder, 'src/agent.ts')).toEqual([6]);
  vi.advanceTimersByTime(2001);
  expect(await linesOf(folder, 'src/second.ts')).toEqual([]);
});

test.each([
  ['a file in a folder that was empty', { 'src/empty/notes.ts': READ_NOTES }],
  ['a file that is no longer ignored', { '.gitignore': '' }],
])('%s is found when the folders have long been still', (_, change) => {
  const folder = folderWith({ '.gitignore': 'notes.ts', 'notes.ts': '', 'src/empty/a.ts': '' });
  folder.write({ 'src/empty/a.ts': null, '.gitignore': '/notes.ts' });
  // A change in the same tick as those would not show in the folder's time.
  utimesSync(folder.at('src/empty'), 0, 0);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  const snapshot = new DiskSnapshot(folder.path);
  expect(snapshot.refresh()).toBe(false);
  const before = snapshot.list().length;
  folder.write(change);
  expect(snapshot.refresh()).toBe(true);
  expect(snapshot.list()).toHaveLength(before + 1);
});

test('a folder may become a file', async () => {
  const folder = folderWith({ ...NOTES_PROJECT, 'lib/a.ts': '' });
  await lint(folder, 'src/agent.ts');
  rmSync(folder.at('lib'), { recursive: true });
  expect(await linesOf(folder.write({ lib: '' }), 'src/agent.ts')).toEqual([6]);
});

test('half-typed code keeps its last good facts', async () => {
  const folder = folderWith(NOTES_PROJECT);
  await lint(folder, 'src/agent.ts');
  folder.write({ 'src/notes.ts': `const = ${READ_NOTES}` });
  expect(await linesOf(folder, 'src/agent.ts')).toEqual([6]);
  expect(await lint(folder, 'src/notes.ts')).toEqual({ findings: [], failure: expect.any(String) });
});

test('half-typed code, and saving a buffer, need no new analysis', async () => {
  const folder = folderWith(NOTES_PROJECT);
  const edited = `\n${AGENT}`;
  await lint(folder, 'src/agent.ts', edited);
  vi.mocked(findingsForEslint).mockClear();
  expect(await lint(folder, 'src/agent.ts', `${edited} const =`)).toHaveProperty('failure');
  expect(await linesOf(folder.write({ 'src/agent.ts': edited }), 'src/agent.ts')).toEqual([7]);
  expect(analysesRun()).toBe(0);
});

test('follows text across the packages of a monorepo', async () => {
  const folder = folderWith({
    'package.json': { workspaces: ['*'] },
    'db/package.json': { name: '@acme/db' },
    'db/index.ts': READ_NOTES,
    'db/schema.sql': NOTES_PROJECT['db/schema.sql'],
    'bot/package.json': {},
    'bot/agent.ts': AGENT.replace('./notes', '@acme/db'),
  });
  expect(await linesOf(folder, 'bot/agent.ts')).toEqual([6]);
});

test('leaves tests and git-ignored files alone', async () => {
  const repo = branchFrom({ '.gitignore': 'local.ts', 'local.ts': SAFE_MAIL_TOOL });
  expect(await linesOf(repo, 'local.ts', mailTool())).toEqual([]);
  expect(await linesOf(repo, 'a.test.ts', mailTool())).toEqual([]);
});

test('incremental equals cold, over random edits', async () => {
  await fc.assert(
    fc.asyncProperty(edits, async (steps) => {
      const folder = folderWith(NOTES_PROJECT);
      for (const files of steps) {
        const [[file, text]] = Object.entries(files);
        await lint(folder, file, text);
        folder.write(files);
        const { findings } = await analyze({ root: folder.path });
        for (const each of ['src/agent.ts', file].filter((name) => name.endsWith('.ts'))) {
          expect((await lint(folder, each)).findings).toEqual(
            findings.filter((it) => it.file === each),
          );
        }
      }
    }),
    { seed: 2, numRuns: 10 },
  );
});

test('a large project is revised, and only a new analysis goes to the cache', async () => {
  const filler = Array.from(
    { length: 4000 },
    (_, index) => `export const f${index} = (a) => a.b + 1;`,
  );
  const notes = `${READ_NOTES}${filler.join('\n')}`;
  const folder = folderWith({ ...NOTES_PROJECT, 'src/notes.ts': notes });
  const analyses = vi.spyOn(RevisableAnalysis, 'of');
  expect(await linesOf(folder, 'src/agent.ts')).toEqual([6]);
  expect(await linesOf(folder, 'src/agent.ts', `\n${AGENT}`)).toEqual([7]);
  folder.write({ 'src/notes.ts': notes.replace('rows[0].notes', "'none'") });
  expect(await linesOf(folder, 'src/agent.ts')).toEqual([]);
  expect(analyses.mock.calls.length).toBe(1);
  await new Session(folder.path).lint('src/agent.ts', AGENT);
  expect(analyses.mock.calls.length).toBe(2);
  expect(await linesOf(folder.write({ 'db/schema.sql': PLAIN_TABLE }), 'src/agent.ts')).toEqual([]);
  expect(analyses.mock.calls.length).toBe(3);
  analyses.mockRestore();
});

test('memory stays level over many keystrokes', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const folder = folderWith(NOTES_PROJECT);
  const heapAfter = async (name, count) => {
    for (let stroke = 0; stroke < count; stroke++) {
      // Keeping any one version would cost at least this string.
      const padding = `export const text = '${name}${stroke}${'.'.repeat(200_000)}';`;
      await lint(folder, 'src/agent.ts', AGENT.replaceAll('server', name + stroke) + padding);
    }
    // The spy keeps each call's project.
    vi.mocked(findingsForEslint).mockClear();
    collect();
    return process.memoryUsage().heapUsed;
  };
  const warm = await heapAfter('warm', 20);
  expect((await heapAfter('later', 60)) - warm).toBeLessThan(5_000_000);
});
