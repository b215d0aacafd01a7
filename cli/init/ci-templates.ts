import { stringify } from 'yaml';
import type { Repository } from './repository.js';

const NODE_VERSION = 22;

export function githubWorkflow({ folder, packageManager: { install, exec } }: Repository): string {
  const check = `${exec} trustlint check --since "origin/$GITHUB_BASE_REF"`;
  return yaml({
    name: 'trustlint',
    on: 'pull_request',
    permissions: { contents: 'read' },
    jobs: {
      trustlint: {
        'runs-on': 'ubuntu-latest',
        defaults: { run: { 'working-directory': folder } },
        steps: [
          { uses: 'actions/checkout@v5', with: { 'fetch-depth': 0, 'persist-credentials': false } },
          {
            uses: 'actions/setup-node@v5',
            with: { 'node-version': NODE_VERSION, 'package-manager-cache': false },
          },
          { run: install },
          { name: 'Check what this pull request introduces', run: `${check} --format github` },
          {
            name: 'Write the job summary',
            if: '${{ !cancelled() }}',
            run: `${check} --format markdown --output "$GITHUB_STEP_SUMMARY" || true`,
          },
        ],
      },
    },
  });
}

export function gitlabJob({ folder, packageManager: { install, exec } }: Repository): string {
  const report = 'gl-code-quality-report.json';
  const check = `${exec} trustlint check --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"`;
  return yaml({
    trustlint: {
      image: `node:${NODE_VERSION}`,
      rules: [{ if: '$CI_PIPELINE_SOURCE == "merge_request_event"' }],
      variables: { GIT_DEPTH: '0', TRUSTLINT_ROOT: folder },
      script: [
        'cd "$TRUSTLINT_ROOT"',
        install,
        `${check} --format gitlab --output "$CI_PROJECT_DIR/${report}" || true`,
        check,
      ],
      artifacts: { when: 'always', reports: { codequality: report } },
    },
  });
}

function yaml(value: object): string {
  return stringify(value, { lineWidth: 0 });
}
