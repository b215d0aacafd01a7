import type { Command } from 'commander';
import type { FormatLoader } from './formats/format.js';
import {
  addCacheOptions,
  addOutputOptions,
  type CacheOptions,
  type OutputOptions,
  rootOption,
} from './support/options.js';
import { print } from './support/print.js';
import { chooseRoot } from './support/root.js';
import type { Run } from './support/run.js';

const FORMATS = {
  pretty: async () => (await import('./formats/pretty/containment.js')).prettyContainment,
  json: async () => (await import('./formats/json.js')).jsonPart('authorisers'),
  markdown: async () => (await import('./formats/markdown/containment.js')).markdownContainment,
} satisfies Record<string, FormatLoader>;

const EXAMPLES = `
Examples:
  trustlint containment
  trustlint containment --format markdown --output containment.md`;

interface ContainmentOptions extends CacheOptions, OutputOptions<keyof typeof FORMATS> {
  root?: string;
}

export function addContainment(program: Command, run: Run): void {
  const command = program
    .command('containment')
    .description('say what a fully steered model could do through each tool and authoriser')
    .addOption(rootOption())
    .addHelpText('after', EXAMPLES);
  addCacheOptions(addOutputOptions(command, FORMATS)).action((options: ContainmentOptions) =>
    containment(run, options),
  );
}

async function containment(run: Run, options: ContainmentOptions): Promise<void> {
  const { runAnalysis } = await import('./support/analysis.js');
  const root = chooseRoot(run.cwd, options.root);
  await print(run, await runAnalysis(run, { ...options, roots: [root] }), FORMATS, options);
}
