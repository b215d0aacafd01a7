import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findUp, gitRootOf, repositoryPrefixOf } from '../../analyzers/project/disk-source.js';

export interface PackageManager {
  lockfile: string;
  install: string;
  /** Runs an installed bin, and never downloads one. */
  exec: string;
}

export interface Repository {
  top: string;
  /** Where the project lies in it. */
  folder: string;
  host: 'github' | 'gitlab';
  packageManager: PackageManager;
}

const NPM = { lockfile: 'package-lock.json', install: 'npm ci', exec: 'npx --no --' };
const PACKAGE_MANAGERS: PackageManager[] = [
  NPM,
  {
    lockfile: 'pnpm-lock.yaml',
    install: 'corepack enable && pnpm install --frozen-lockfile',
    exec: 'pnpm exec',
  },
  {
    lockfile: 'yarn.lock',
    install: 'corepack enable && yarn install --frozen-lockfile',
    exec: 'yarn run --silent',
  },
  {
    lockfile: 'bun.lock',
    install: 'npm install --global bun && bun install --frozen-lockfile',
    exec: NPM.exec,
  },
];

export function repositoryOf(root: string): Repository {
  const top = gitRootOf(root) ?? root;
  const managerIn = (folder: string): PackageManager | undefined =>
    PACKAGE_MANAGERS.find(({ lockfile }) => existsSync(join(folder, lockfile)));
  const installRoot = findUp(root, (folder) => folder === top || managerIn(folder) !== undefined);
  return {
    top,
    folder: repositoryPrefixOf(root) || '.',
    host: existsSync(join(top, '.gitlab-ci.yml')) ? 'gitlab' : 'github',
    packageManager: managerIn(installRoot ?? top) ?? { ...NPM, install: 'npm install' },
  };
}
