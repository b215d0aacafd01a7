import { lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_FILE } from '../../analyzers/project/config.js';
import { relativePath } from '../../analyzers/project/paths.js';
import { counted, paragraphs, visible } from '../formats/text.js';
import { describeCoverage, describeTotals } from '../formats/wording.js';
import { runAnalysis } from '../support/analysis.js';
import type { CacheOptions } from '../support/options.js';
import type { Run } from '../support/run.js';
import { githubWorkflow, gitlabJob } from './ci-templates.js';
import { configTemplate } from './config-template.js';
import { ESLINT_LINES, ESLINT_TEMPLATE } from './eslint-template.js';
import { type Repository, repositoryOf } from './repository.js';
import { type Survey, surveyOf } from './survey.js';

const ESLINT_CONFIG = /^(eslint\.config\.|\.eslintrc)/;
const GITLAB_JOB = '.gitlab/trustlint.yml';

/** Writes a file unless one is there, and says which it did. */
type Create = (path: string, text: string) => string;

export async function setUp(run: Run, root: string, options: CacheOptions): Promise<void> {
  const outcome = await runAnalysis(run, { ...options, roots: [root], needsDatabases: true });
  const survey = surveyOf(outcome);
  const repository = repositoryOf(root);
  const create: Create = (path, text) => {
    const name = visible(relativePath(run.cwd, path));
    if (lstatSync(path, { throwIfNoEntry: false })) return `Kept ${name}, which already exists.`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
    return `Wrote ${name}.`;
  };

  run.stdout.write(
    paragraphs([
      [describeCoverage(outcome.report.coverage), ...describeSurvey(survey).map(visible)],
      [create(join(root, CONFIG_FILE), configTemplate(survey))],
      setUpEslint(root, create),
      setUpCi(repository, create),
      [
        `${describeTotals(outcome.report)} \`trustlint check\` shows the whole project.`,
        'CI fails only on what a pull request introduces.',
      ],
    ]),
  );
}

function describeSurvey({ sdks, tables, labelled, likely }: Survey): string[] {
  const listed = (names: string[]): string => names.join(', ') || 'none found';
  return [
    `SDKs: ${listed(sdks)}`,
    `Schema: ${counted(tables, 'table')}`,
    `Labelled columns: ${listed(labelled)}`,
    `Likely untrusted columns: ${listed(likely.map(({ name }) => name))}`,
  ];
}

function setUpEslint(root: string, create: Create): string[] {
  const existing = readdirSync(root).find((name) => ESLINT_CONFIG.test(name));
  if (existing !== undefined) {
    return [`Kept ${visible(existing)}. Add these lines to your flat config:`, ...ESLINT_LINES];
  }
  return [
    create(join(root, 'eslint.config.mjs'), ESLINT_TEMPLATE),
    'For findings in the editor, install eslint, typescript-eslint and typescript.',
  ];
}

function setUpCi(repository: Repository, create: Create): string[] {
  if (repository.host === 'github') {
    return [
      create(join(repository.top, '.github/workflows/trustlint.yml'), githubWorkflow(repository)),
    ];
  }
  return [
    create(join(repository.top, GITLAB_JOB), gitlabJob(repository)),
    'Add these lines to .gitlab-ci.yml:',
    '  include:',
    `    - local: ${GITLAB_JOB}`,
  ];
}
