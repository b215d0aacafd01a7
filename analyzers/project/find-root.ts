import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from './config.js';
import { diskSource, findUp, gitRootOf } from './disk-source.js';
import { objectOf, parseJson } from './json.js';
import { contains } from './paths.js';

/** The nearest folder with a trustlint config, else the workspace root. Neither lies above git's. */
export function declaredRootOf(folder: string): string | undefined {
  return (
    findInRepository(folder, (each) => existsSync(join(each, CONFIG_FILE))) ??
    findInRepository(folder, isWorkspaceRoot)
  );
}

export function packageRootOf(folder: string): string | undefined {
  return findInRepository(folder, (each) => existsSync(join(each, 'package.json')));
}

function findInRepository(start: string, test: (folder: string) => boolean): string | undefined {
  const top = gitRootOf(start);
  return findUp(start, (folder) => (top === undefined || contains(top, folder)) && test(folder));
}

function isWorkspaceRoot(folder: string): boolean {
  if (existsSync(join(folder, 'pnpm-workspace.yaml'))) return true;
  if (!existsSync(join(folder, 'package.json'))) return false;
  const { value } = parseJson('package.json', diskSource(folder).read('package.json') ?? '');
  return 'workspaces' in objectOf(value);
}
