import type { Command } from 'commander';
import type { MigrationStep } from '../analyzers/schema/label/migration.js';
import { paragraphs, visible } from './formats/text.js';
import { rootOption } from './support/options.js';
import { chooseRoot } from './support/root.js';
import type { Run } from './support/run.js';

const EXAMPLES = `
It prints SQL, Prisma or Drizzle, whichever defines the table, and changes no file.

Examples:
  trustlint label purchase_orders.notes
  trustlint label purchase_orders.notes > migrations/0007_label_notes.sql`;

interface LabelOptions {
  root?: string;
}

export function addLabel(program: Command, run: Run): void {
  program
    .command('label')
    .description('print the migration that labels a column and keeps it from agents')
    .argument('<table.column>', 'the column, by its database or ORM names')
    .addOption(rootOption())
    .addHelpText('after', EXAMPLES)
    .action((name: string, options: LabelOptions) => label(run, name, options));
}

async function label(run: Run, name: string, options: LabelOptions): Promise<void> {
  const { loadProject } = await import('../analyzers/project/load.js');
  const { analyse } = await import('../analyzers/analysis.js');
  const { planLabel } = await import('../analyzers/schema/label/plan.js');
  const { migrationFor } = await import('../analyzers/schema/label/migration.js');
  const project = await loadProject({ root: chooseRoot(run.cwd, options.root) });
  // Tables that only code defines are known once it has been analysed.
  const { databases } = await analyse(project);
  const steps = migrationFor(planLabel(databases.all, name), project);
  run.stdout.write(paragraphs(steps.map(linesOf)));
}

function linesOf({ language, instruction, code }: MigrationStep): string[] {
  const comment = `${language === 'sql' ? '--' : '//'} ${instruction}`;
  return [comment, ...(code?.split('\n') ?? [])].map(visible);
}
