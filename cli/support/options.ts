import { type Command, Option } from 'commander';

export interface CacheOptions {
  cache: boolean;
  cacheDir?: string;
}

export interface OutputOptions<Format extends string> {
  format: Format;
  output?: string;
}

export function rootOption(): Option {
  return new Option('--root <folder>', 'the project to analyse (default: found from here)');
}

export function addCacheOptions(command: Command): Command {
  return command
    .option('--no-cache', 'neither read nor write the cache')
    .option('--cache-dir <folder>', 'where to keep the cache, outside the checkout');
}

/** The first format is the default. */
export function addOutputOptions(command: Command, formats: object): Command {
  const names = Object.keys(formats);
  return command
    .addOption(new Option('-f, --format <format>', 'how to print').choices(names).default(names[0]))
    .option('-o, --output <file>', 'write to a file instead of standard output');
}
