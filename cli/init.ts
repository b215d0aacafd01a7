import type { Command } from 'commander';
import { addCacheOptions, type CacheOptions, rootOption } from './support/options.js';
import { chooseRoot } from './support/root.js';
import type { Run } from './support/run.js';

const EXAMPLES = `
It never overwrites a file.

Examples:
  trustlint init
  trustlint init --root services/agent`;

interface InitOptions extends CacheOptions {
  root?: string;
}

export function addInit(program: Command, run: Run): void {
  const command = program
    .command('init')
    .description('write a config, an ESLint config and a CI workflow for this project')
    .addOption(rootOption())
    .addHelpText('after', EXAMPLES);
  addCacheOptions(command).action(async (options: InitOptions) => {
    const { setUp } = await import('./init/set-up.js');
    await setUp(run, chooseRoot(run.cwd, options.root), options);
  });
}
