import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);
/** By the package's own name, which works from the source and from the build alike. */
const manifest = require.resolve('trustlint/package.json');

export const { version } = require(manifest) as { version: string };

/** A file that ships in the package. */
export function packageFile(path: string): URL {
  return new URL(path, pathToFileURL(manifest));
}
