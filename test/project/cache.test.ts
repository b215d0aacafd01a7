import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import glob from 'fast-glob';
import { expect, test, vi } from 'vitest';
import { lowerAnew, packAnew } from '../../analyzers/project/lowerer.js';
import { withDiskCache } from '../../analyzers/project/module-cache.js';
import { buildReport } from '../../rules/report.js';
import { reportOf, trustlint } from '../support/cli.js';
import { edits } from '../support/edits.js';
import { branchFrom, folderWith } from '../support/folder.js';
import { mailTool, NOTES_PROJECT } from '../support/samples.js';

vi.mock('../../rules/report.js', { spy: true });

const entriesIn = (cache) => glob.sync('**', { cwd: cache.path, absolute: true });

test('lowers each text once for each extension', async () => {
  const cache = folderWith();
  const lower = vi.fn(packAnew);
  for (const file of ['a.ts', 'moved/b.ts', 'a.tsx']) {
    expect(await withDiskCache(lower, cache.path)(file, 'f(1)')).toEqual(
      await lowerAnew(file, 'f(1)'),
    );
  }
  expect(lower.mock.calls.map(([file]) => file)).toEqual(['a.ts', 'a.tsx']);
});

test('a run with the cache equals one without, over random edits', async () => {
  const cache = folderWith();
  await fc.assert(
    fc.asyncProperty(edits, async (steps) => {
      const project = folderWith(NOTES_PROJECT);
      for (const files of steps) {
        project.write(files);
        expect(await reportOf(project.path, '--cache-dir', cache.path)).toEqual(
          await reportOf(project.path, '--no-cache'),
        );
      }
    }),
    { seed: 1, numRuns: 8 },
  );
  expect(entriesIn(cache).length).toBeGreaterThan(3);
});

test.each([
  ['cut short', (text) => text.slice(0, text.length / 2)],
  ['emptied', () => ''],
  ['altered', (text) => text.replaceAll('resend', 'resent')],
  ['swapped with another', (_, other) => other],
])('an entry that is %s changes no result', async (_, damage) => {
  const cache = folderWith();
  const { path } = folderWith({ 'a.ts': mailTool(), 'b.ts': 'export {}' });
  const fresh = await reportOf(path, '--cache-dir', cache.path);
  const entries = entriesIn(cache);
  const texts = entries.map((entry) => readFileSync(entry, 'utf8'));
  entries.forEach((entry, index) =>
    writeFileSync(entry, damage(texts[index], texts.at(index - 1))),
  );
  expect(fresh.findings).toHaveLength(1);
  expect(await reportOf(path, '--cache-dir', cache.path)).toEqual(fresh);
});

test('commands share one analysis until a file that it read changes', async () => {
  const cache = ['--cache-dir', folderWith().path];
  const repo = branchFrom({ ...NOTES_PROJECT, 'job.py': '', 'README.md': '' });
  const analysesFor = async (...args) => {
    const expected = await reportOf(repo.path, ...args, '--no-cache');
    vi.mocked(buildReport).mockClear();
    expect(await reportOf(repo.path, ...args, ...cache)).toEqual(expected);
    return vi.mocked(buildReport).mock.calls.length;
  };
  expect(await analysesFor('check')).toBe(1);
  expect(await analysesFor('containment')).toBe(0);
  expect(await analysesFor('consumers', 'orders.id')).toBe(1);
  expect(await analysesFor('--since', 'main')).toBe(1);
  expect(await analysesFor('--since', 'main')).toBe(0);
  repo.write({ 'README.md': 'Never read.' });
  expect(await analysesFor('check')).toBe(0);
  repo.write({ 'job.py': 'run("select notes from orders")' });
  expect(await analysesFor('--since', 'main')).toBe(1);
  repo.write({ 'src/new.ts': mailTool() });
  expect(await analysesFor('check')).toBe(1);
});

test('a folder that cannot be written changes no result', async () => {
  const { path } = folderWith({ 'a.ts': mailTool() });
  const file = folderWith({ taken: '' }).at('taken');
  expect(await reportOf(path, '--cache-dir', file)).toEqual(await reportOf(path, '--no-cache'));
});

test('--no-cache writes nothing', async () => {
  const cache = folderWith();
  await reportOf(folderWith({ 'a.ts': '' }).path, '--no-cache', '--cache-dir', cache.path);
  expect(entriesIn(cache)).toEqual([]);
});

test('refuses a folder inside the checkout', async () => {
  expect(await trustlint(folderWith().path, '--cache-dir', '.cache')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('inside the checkout'),
  });
});

test('removes old entries, and nothing else', async () => {
  const cache = folderWith();
  for (const shard of '0123456789abcdef') {
    cache.write({ [`${shard}/${shard.repeat(32)}.entry`]: '', [`${shard}/notes.txt`]: '' });
  }
  for (const entry of entriesIn(cache)) utimesSync(entry, 0, 0);
  await withDiskCache(packAnew, cache.path)('a.ts', '');
  const left = entriesIn(cache);
  expect(left.filter((entry) => /(.)\1{31}/.test(entry))).toHaveLength(15);
  expect(left.filter((entry) => entry.endsWith('notes.txt'))).toHaveLength(16);
});
