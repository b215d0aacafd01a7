import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { memoise } from '../memoise.js';
import type { FileSource } from './file-source.js';
import { patternFor } from './ignore-patterns.js';
import { folderOf, foldersUpFrom, isWithin, joinPath, pathFrom } from './paths.js';

const NEVER_SOURCE = new Set(['.git', 'node_modules']);

/**
 * Says whether git ignores a path whose folder it does not ignore. `prefix` is where the root lies
 * in its repository, since the `.gitignore` files above the root count too.
 */
export function gitignoreFilter(
  read: FileSource['read'],
  prefix: string,
): (path: string, isFolder: boolean) => boolean {
  const rulesAt = memoise((folder: string): Ignore | undefined => {
    const text = read(posix.relative(`/${prefix}`, `/${joinPath(folder, '.gitignore')}`));
    return text === undefined
      ? undefined
      : ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  });

  const foldersWithRules = memoise((folder: string) => foldersUpFrom(folder).filter(rulesAt));

  const matches = (path: string, isFolder: boolean, top: string): boolean => {
    const levels = foldersWithRules(folderOf(path))
      .filter((folder) => isWithin(top, folder))
      .map((folder) => ({ rules: rulesAt(folder), inner: pathFrom(folder, path) }));
    for (const [index, { rules, inner }] of levels.entries()) {
      const verdict = rules?.test(isFolder ? `${inner}/` : inner);
      if (verdict?.ignored) return true;
      if (!verdict?.unignored) continue;
      // Otherwise an outer file that ignores this folder would still hide what is in it.
      for (const outer of levels.slice(index + 1)) outer.rules?.add(`!${patternFor(outer.inner)}`);
      return false;
    }
    return false;
  };

  // Someone who names an ignored folder as the root wants it read.
  const top = prefix !== '' && matches(prefix, true, '') ? prefix : '';
  return (path, isFolder) =>
    NEVER_SOURCE.has(posix.basename(path)) || matches(joinPath(prefix, path), isFolder, top);
}
