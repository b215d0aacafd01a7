import { Command, CommanderError } from 'commander';
import { UsageError } from '../analyzers/usage-error.js';
import { version } from '../rules/package-info.js';
import { addCheck } from './check.js';
import { addConsumers } from './consumers.js';
import { addContainment } from './containment.js';
import { visible } from './formats/text.js';
import { addInit } from './init.js';
import { addLabel } from './label.js';
import { addReport } from './report.js';
import { Exit, type Run, type Terminal } from './support/run.js';

const COMMANDS = [addCheck, addConsumers, addContainment, addReport, addInit, addLabel];

const HELP = `
Examples:
  trustlint                          check the project
  trustlint --since origin/main      only what this branch introduced
  trustlint consumers orders.notes   who writes and reads a column
  trustlint help check               the options of a command

Exit codes:
  0  clean
  1  errors found
  2  bad usage or config, or a source file could not be analysed`;

/** Runs one command line and gives its exit code. */
export async function main(args: string[], terminal: Terminal): Promise<Exit> {
  const run: Run = { ...terminal, exit: Exit.clean };
  const program = new Command('trustlint')
    .description('Finds where a steered model can act unchecked, and where attacker text goes.')
    .version(version)
    .addHelpText('after', HELP)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
    });
  for (const add of COMMANDS) add(program, run);

  try {
    await program.parseAsync(args, { from: 'user' });
    return run.exit;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.clean : Exit.unusable;
    terminal.stderr.write(`error: ${describe(error).split('\n').map(visible).join('\n')}\n`);
    return Exit.unusable;
  }
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // The system's own messages name the call and the path.
  if (error instanceof UsageError || 'syscall' in error) return error.message;
  return `trustlint failed, which is a bug in trustlint.\n${error.stack ?? error.message}`;
}
