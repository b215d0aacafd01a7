import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { declaredRootOf, packageRootOf } from '../../analyzers/project/find-root.js';
import { contains } from '../../analyzers/project/paths.js';

/** `start` is a file or folder that the project must hold. */
export function chooseRoot(cwd: string, requested: string | undefined, start = cwd): string {
  if (requested !== undefined) return resolve(cwd, requested);
  const folder = statSync(start).isDirectory() ? start : dirname(start);
  return declaredRootOf(folder) ?? packageRootOf(folder) ?? (contains(cwd, folder) ? cwd : folder);
}
