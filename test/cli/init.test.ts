import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { reportOf, trustlint } from '../support/cli.js';
import { branchFrom, folderWith } from '../support/folder.js';
import { NOTES_PROJECT, PLAIN_TABLE } from '../support/samples.js';

const WORKFLOW = '.github/workflows/trustlint.yml';

test('finds the SDK and a likely column, and writes a config that works', async () => {
  const folder = folderWith({ ...NOTES_PROJECT, 'db/schema.sql': PLAIN_TABLE });
  const { exit, stdout } = await trustlint(folder.path, 'init');
  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /SDKs: .*ai.*\nSchema: 1 table\n.*\nLikely untrusted columns: orders.notes/i,
  );
  expect((await reportOf(folder.path)).findings).toEqual([]);

  const config = folder
    .read('trustlint.config.json')
    .replace('// "orders.notes"', '"orders.notes"');
  folder.write({ 'trustlint.config.json': config });
  expect((await reportOf(folder.path)).findings).toHaveLength(1);
});

test('never overwrites a file', async () => {
  const files = {
    'trustlint.config.json': '{}',
    'eslint.config.js': '// ours',
    [WORKFLOW]: '# ours',
  };
  const repo = branchFrom(files);
  const { stdout } = await trustlint(repo.path, 'init');
  expect(repo.git('status', '--short')).toBe('');
  expect(stdout).toContain('trustlint.configs.recommended');
});

test('puts the workflow at the top of the repository, for the package manager in use', async () => {
  const repo = branchFrom({ 'pnpm-lock.yaml': '', 'my app/package.json': {} });
  await trustlint(repo.at('my app'), 'init');
  const job = parse(repo.read(WORKFLOW)).jobs.trustlint;
  expect(job.defaults.run['working-directory']).toBe('my app');
  expect(job.steps[0].with['fetch-depth']).toBe(0);
  expect(job.steps[3].run).toMatch(/^pnpm exec trustlint check --since/);
});

test('writes a GitLab job where GitLab is in use', async () => {
  const folder = folderWith({ '.gitlab-ci.yml': '' });
  expect((await trustlint(folder.path, 'init')).stdout).toContain('- local: .gitlab/trustlint.yml');
  const { script, artifacts } = parse(folder.read('.gitlab/trustlint.yml')).trustlint;
  expect(script.join('\n')).toContain(
    `--format gitlab --output "$CI_PROJECT_DIR/${artifacts.reports.codequality}"`,
  );
});
