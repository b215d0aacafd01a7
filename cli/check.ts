import { type Command, InvalidArgumentError } from 'commander';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { contains } from '../analyzers/project/paths.js';
import { didYouMean, UsageError } from '../analyzers/usage-error.js';
import type { FormatLoader } from './formats/format.js';
import { visible } from './formats/text.js';
import { describeTotals } from './formats/wording.js';
import {
  addCacheOptions,
  addOutputOptions,
  type CacheOptions,
  type OutputOptions,
  rootOption,
} from './support/options.js';
import { print } from './support/print.js';
import { chooseRoot } from './support/root.js';
import { Exit, type Run } from './support/run.js';

const FORMATS = {
  pretty: async () => (await import('./formats/pretty/check.js')).prettyCheck,
  json: async () => (await import('./formats/json.js')).json,
  sarif: async () => (await import('./formats/sarif.js')).sarif,
  github: async () => (await import('./formats/github.js')).github,
  gitlab: async () => (await import('./formats/gitlab.js')).gitlab,
  markdown: async () => (await import('./formats/markdown/check.js')).markdownCheck,
} satisfies Record<string, FormatLoader>;

const EXAMPLES = `
Examples:
  trustlint check
  trustlint check src/tools
  trustlint check --since origin/main --format github
  trustlint check --format sarif --output trustlint.sarif`;

interface CheckOptions extends CacheOptions, OutputOptions<keyof typeof FORMATS> {
  root?: string;
  since?: string;
  maxWarnings?: number;
}

export function addCheck(program: Command, run: Run): void {
  const command = program
    .command('check', { isDefault: true })
    .description('report findings (the default command)')
    .argument('[paths...]', 'show only the findings in these files and folders')
    .addOption(rootOption())
    .option('--since <git-ref>', 'keep only what was introduced since the merge base with this ref')
    .option('--max-warnings <count>', 'exit 1 when there are more warnings than this', parseCount)
    .addHelpText('after', EXAMPLES);
  addCacheOptions(addOutputOptions(command, FORMATS)).action(
    (paths: string[], options: CheckOptions) => {
      const missing = paths.find((path) => !existsSync(resolve(run.cwd, path)));
      if (missing !== undefined) {
        const commands = program.commands.map((each) => each.name());
        throw new UsageError(
          `"${missing}" is not a file, folder or command.${didYouMean(missing, commands)}`,
        );
      }
      return check(
        run,
        paths.map((path) => resolve(run.cwd, path)),
        options,
      );
    },
  );
}

async function check(run: Run, paths: string[], options: CheckOptions): Promise<void> {
  const root = rootFor(run, paths, options.root);
  const { runAnalysis } = await import('./support/analysis.js');
  const { project, report } = await runAnalysis(run, { ...options, roots: [root] });
  const findings = report.findings.filter(
    ({ file }) => paths.length === 0 || paths.some((path) => contains(path, resolve(root, file))),
  );

  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const { maxWarnings = Infinity } = options;
  if (findings.length > warnings || warnings > maxWarnings) run.exit = Exit.errors;
  await print(run, { project, report: { ...report, findings } }, FORMATS, options);
  if (options.output !== undefined && run.exit === Exit.errors) {
    run.stderr.write(`${visible(describeTotals({ ...report, findings }))}\n`);
  }
  if (warnings > maxWarnings) {
    run.stderr.write(`error: --max-warnings is ${maxWarnings}, and the count is ${warnings}.\n`);
  }
}

function rootFor(run: Run, paths: string[], requested: string | undefined): string {
  const holdsAll = (root: string): boolean => paths.every((path) => contains(root, path));
  const root = [paths[0], run.cwd]
    .map((start) => chooseRoot(run.cwd, requested, start))
    .find(holdsAll);
  if (root !== undefined) return root;
  throw new UsageError('The paths do not lie in one project. Give a --root that holds them all.');
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}
