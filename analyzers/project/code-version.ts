import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { memoise } from '../memoise.js';
import { hashOf } from './hash.js';

const PARSERS = ['ts-morph', 'libpg-query'];
const CODE_FILE = /(?<!\.d)\.[jt]s$/;

/**
 * Changes with the parsers, and with any edit to the code in these folders, released or not. It is
 * taken once, as a process goes on running the code that it loaded.
 */
export const codeVersion = memoise((folders: URL[]): string => {
  const require = createRequire(import.meta.url);
  const code = folders
    .map((url) => fileURLToPath(url))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((file) => CODE_FILE.test(file))
        .sort()
        .map((file) => join(folder, file)),
    );
  const manifests = PARSERS.map((name) => require.resolve(`${name}/package.json`));
  return hashOf(...[...manifests, ...code].map((file) => readFileSync(file, 'utf8')));
});
