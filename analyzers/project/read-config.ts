import { UsageError } from '../usage-error.js';
import { type Config, CONFIG_FILE, type ConfigInput, emptyConfig } from './config.js';
import type { FileSource } from './file-source.js';
import { parseJson } from './json.js';

/** `given` replaces the config file. */
export async function readConfig(
  source: Pick<FileSource, 'read'>,
  given?: ConfigInput,
): Promise<Config> {
  const value = given ?? parseConfigFile(source.read(CONFIG_FILE) ?? '');
  if (value === undefined) return emptyConfig();
  const { validateConfig } = await import('./config-schema.js');
  return validateConfig(value, given ? 'config' : CONFIG_FILE);
}

function parseConfigFile(text: string): unknown {
  const { value, error } = parseJson(CONFIG_FILE, text);
  if (error) throw new UsageError(`${CONFIG_FILE}:${error.line}:${error.column}: ${error.reason}.`);
  return value;
}
