import { posix } from 'node:path';
import { memoise } from '../memoise.js';
import { repositoryPrefixOf } from './disk-source.js';
import type { FileSource } from './file-source.js';
import { git } from './git.js';
import { gitignoreFilter } from './gitignore.js';
import { folderOf, isWithin } from './paths.js';
import { decodeText } from './text.js';

const TREE_ENTRY = /^(\d+) \w+ (\w+)\t(.*)$/s;
const REGULAR_FILE = /^100/;
const SUBMODULE = '160000';

export interface CommitSource extends FileSource {
  /** A file's path in the commit, to its path in the work tree. */
  renames: ReadonlyMap<string, string>;
}

/** The files under `root` as they were at `commit`. Unchanged ones are read from `workTree`. */
export function commitSource(root: string, commit: string, workTree: FileSource): CommitSource {
  const prefix = repositoryPrefixOf(root);
  const fromRoot = (path: string): string => posix.relative(`/${prefix}`, `/${path}`);
  const { changed, renames } = differencesFrom(root, commit, fromRoot);

  const blobs = new Map<string, string>();
  const submodules: string[] = [];
  for (const entry of fieldsOf(git(root, 'ls-tree', '-r', '-z', '--full-tree', commit))) {
    const [, mode = '', id = '', path = ''] = TREE_ENTRY.exec(entry) ?? [];
    if (REGULAR_FILE.test(mode)) blobs.set(fromRoot(path), id);
    else if (mode === SUBMODULE && !changed.has(fromRoot(path))) submodules.push(fromRoot(path));
  }
  const isInSubmodule = (file: string): boolean => submodules.some((it) => isWithin(it, file));

  const read = (file: string): string | undefined => {
    const id = blobs.get(file);
    if (id === undefined) return isInSubmodule(file) ? workTree.read(file) : undefined;
    const unchanged = changed.has(file) ? undefined : workTree.read(file);
    return unchanged ?? decodeText(git(root, 'cat-file', 'blob', id));
  };

  const list = (): string[] => {
    const isIgnored = gitignoreFilter(read, prefix);
    const isKeptFolder: (folder: string) => boolean = memoise(
      (folder: string) =>
        folder === '' || (isKeptFolder(folderOf(folder)) && !isIgnored(folder, true)),
    );
    const committed = [...blobs.keys()].filter(
      (file) => !isWithin('..', file) && isKeptFolder(folderOf(file)) && !isIgnored(file, false),
    );
    return submodules.length === 0
      ? committed
      : [...committed, ...workTree.list().filter(isInSubmodule)];
  };

  return { list, read, renames };
}

function differencesFrom(
  root: string,
  commit: string,
  fromRoot: (path: string) => string,
): { changed: Set<string>; renames: Map<string, string> } {
  const options = ['--name-status', '-z', '--find-renames', '--no-relative'];
  const fields = fieldsOf(git(root, 'diff', ...options, commit, '--'));
  const changed = new Set<string>();
  const renames = new Map<string, string>();
  const nextPath = (): string => fromRoot(fields.shift() ?? '');
  for (let status = fields.shift(); status !== undefined; status = fields.shift()) {
    const path = nextPath();
    changed.add(path);
    if (status.startsWith('R')) renames.set(path, nextPath());
  }
  return { changed, renames };
}

function fieldsOf(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}
