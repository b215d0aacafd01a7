import type { Command } from 'commander';
import type { FormatLoader } from './formats/format.js';
import {
  addCacheOptions,
  addOutputOptions,
  type CacheOptions,
  type OutputOptions,
} from './support/options.js';
import { print } from './support/print.js';
import { chooseRoot } from './support/root.js';
import type { Run } from './support/run.js';

const FORMATS = {
  pretty: async () => (await import('./formats/pretty/consumers.js')).prettyConsumers,
  json: async () => (await import('./formats/json.js')).jsonPart('columns'),
  markdown: async () => (await import('./formats/markdown/consumers.js')).markdownConsumers,
  csv: async () => (await import('./formats/csv.js')).csv,
} satisfies Record<string, FormatLoader>;

const EXAMPLES = `
Examples:
  trustlint consumers
  trustlint consumers purchase_orders.notes --format markdown
  trustlint consumers --root ../api --root ../warehouse --format csv`;

interface ConsumersOptions extends CacheOptions, OutputOptions<keyof typeof FORMATS> {
  root?: string[];
}

export function addConsumers(program: Command, run: Run): void {
  const command = program
    .command('consumers')
    .description('list every writer and consumer of a column')
    .argument('[table.column...]', 'the columns (default: every labelled or inferred one)')
    .option(
      '--root <folder>',
      'the project to analyse; repeat it for several over one database',
      (root, earlier: string[] | undefined) => [...(earlier ?? []), root],
    )
    .addHelpText('after', EXAMPLES);
  addCacheOptions(addOutputOptions(command, FORMATS)).action(
    (columns: string[], options: ConsumersOptions) => consumers(run, columns, options),
  );
}

async function consumers(run: Run, columns: string[], options: ConsumersOptions): Promise<void> {
  const [first, ...others] = options.root ?? [];
  const { runAnalysis } = await import('./support/analysis.js');
  const outcome = await runAnalysis(run, {
    ...options,
    roots: [chooseRoot(run.cwd, first), ...others.map((root) => chooseRoot(run.cwd, root))],
    columns: columns.length > 0 ? columns : undefined,
  });
  await print(run, outcome, FORMATS, options);
}
