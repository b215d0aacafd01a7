import type { Command } from 'commander';
import type { FormatLoader } from './formats/format.js';
import { visible } from './formats/text.js';
import { describeTotals } from './formats/wording.js';
import { addCacheOptions, type CacheOptions, rootOption } from './support/options.js';
import { print } from './support/print.js';
import { chooseRoot } from './support/root.js';
import type { Run } from './support/run.js';

const EXAMPLES = `
Examples:
  trustlint report
  trustlint report --since origin/main --output review.html`;

interface ReportOptions extends CacheOptions {
  root?: string;
  since?: string;
  output: string;
}

export function addReport(program: Command, run: Run): void {
  const command = program
    .command('report')
    .description('write the findings, consumers and containment to one HTML file')
    .addOption(rootOption())
    .option('--since <git-ref>', 'show what changed since the merge base with this ref')
    .option('-o, --output <file>', 'the file to write', 'trustlint-report.html')
    .addHelpText('after', EXAMPLES);
  addCacheOptions(command).action((options: ReportOptions) => report(run, options));
}

async function report(run: Run, options: ReportOptions): Promise<void> {
  const { runAnalysis } = await import('./support/analysis.js');
  const root = chooseRoot(run.cwd, options.root);
  const outcome = await runAnalysis(run, { ...options, roots: [root] });
  const html: FormatLoader = async () => (await import('./formats/html/page.js')).htmlReport(root);
  await print(run, outcome, { html }, { format: 'html', output: options.output });

  run.stdout.write(`${visible(`${describeTotals(outcome.report)} Wrote ${options.output}`)}\n`);
}
