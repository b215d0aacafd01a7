import { expect, inject, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith } from '../support/folder.js';
import { mailTool, NOTES_PROJECT, PLAIN_TABLE, SAFE_MAIL_TOOL } from '../support/samples.js';
import { install, shell, succeed } from './shell.js';

test('install, init, adopt with old findings, see exactly a new fault, fix it', () => {
  const repo = folderWith();
  repo.git('init', '--initial-branch=main');
  repo.commit({
    ...NOTES_PROJECT,
    'db/schema.sql': PLAIN_TABLE,
    'src/old.ts': mailTool({ name: 'old' }),
    'package.json': { private: true },
    '.gitignore': 'node_modules',
  });
  const merge = () => repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  merge();

  install(repo, inject('tarball'));
  succeed(repo, 'npx --no -- trustlint init');
  const config = repo.read('trustlint.config.json').replace('// "orders.notes"', '"orders.notes"');
  repo.commit({ 'trustlint.config.json': config });
  expect(shell(repo, 'npx --no -- trustlint')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('2 errors'),
  });

  const summary = folderWith();
  const { steps } = parse(repo.read('.github/workflows/trustlint.yml')).jobs.trustlint;
  const runWorkflow = () => {
    const env = { GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary.at('summary.md') };
    const [{ status, stdout }] = steps.slice(-2).map((step) => shell(repo, step.run, env));
    return { status, annotations: stdout.match(/^::\w+ file=[^,]*,line=\d+/gm) ?? [] };
  };
  expect(runWorkflow()).toEqual({ status: 0, annotations: [] });
  merge();

  repo.commit({ 'src/new.ts': mailTool(), 'src/old.ts': `\n${mailTool({ name: 'old' })}` });
  expect(runWorkflow()).toEqual({ status: 1, annotations: ['::error file=src/new.ts,line=9'] });
  expect(summary.read('summary.md')).toContain(
    '1 error and 0 warnings since origin/main (2 already there)',
  );

  repo.commit({ 'src/new.ts': SAFE_MAIL_TOOL });
  expect(runWorkflow()).toEqual({ status: 0, annotations: [] });
});
