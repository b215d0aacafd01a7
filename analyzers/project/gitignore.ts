import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { memoise } from '../memoise.js';
import type { FileSource } from './file-source.js';
import { folderOf, foldersUpFrom, isWithin, joinPath } from './paths.js';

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

  const matches = (path: string, isFolder: boolean, top: string): boolean => {
    for (const folder of foldersUpFrom(folderOf(path))) {
      if (!isWithin(top, folder)) break;
      const inner = folder === '' ? path : path.slice(folder.length + 1);
      const verdict = rulesAt(folder)?.test(isFolder ? `${inner}/` : inner);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };

  // Someone who names an ignored folder as the root wants it read.
  const top = prefix !== '' && matches(prefix, true, '') ? prefix : '';
  return (path, isFolder) =>
    NEVER_SOURCE.has(posix.basename(path)) || matches(joinPath(prefix, path), isFolder, top);
}
