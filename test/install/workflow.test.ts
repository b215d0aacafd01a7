import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { trustlint } from '../support/cli.js';
import { branchFrom } from '../support/folder.js';
import { shell } from './shell.js';

const WORKFLOW = '.github/workflows/trustlint.yml';
const { ACTIONLINT } = process.env;

const lint = (repo) => shell(repo, `PATH="$(dirname '${ACTIONLINT}'):$PATH" actionlint`);

test.runIf(ACTIONLINT).each(['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'])(
  'actionlint accepts the workflow for a project with %s',
  async (lockfile) => {
    const repo = branchFrom({ [lockfile]: '', 'my app/package.json': {} });
    await trustlint(repo.at('my app'), 'init');
    expect(lint(repo)).toMatchObject({ status: 0, stdout: '' });

    repo.write({ [WORKFLOW]: repo.read(WORKFLOW).replace('cancelled()', 'canceled()') });
    expect(lint(repo).status).toBe(1);
  },
);

test.runIf(ACTIONLINT)('actionlint accepts the code scanning steps of the CI page', () => {
  const page = readFileSync(new URL('../../docs/ci.md', import.meta.url), 'utf8');
  const [workflow, steps] = [...page.matchAll(/```yaml\n([^]*?)```/g)].map(([, it]) => parse(it));
  workflow.jobs.trustlint.steps.push(...steps);
  expect(lint(branchFrom({ [WORKFLOW]: stringify(workflow) }))).toMatchObject({
    status: 0,
    stdout: '',
  });
});
