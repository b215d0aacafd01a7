import { type Dirent, existsSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { UsageError } from '../usage-error.js';
import type { FileSource } from './file-source.js';
import { gitignoreFilter } from './gitignore.js';
import { joinPath, relativePath } from './paths.js';
import { decodeText } from './text.js';

/** `onListing` is told of each folder and ignore file that the list depends on, before it is read. */
export function diskSource(root: string, onListing?: (path: string) => void): FileSource {
  if (!statsOf(root)?.isDirectory()) {
    throw new UsageError(`The root ${root} is not a folder.`);
  }
  const read = (file: string): string | undefined => {
    const path = join(root, file);
    return statsOf(path)?.isFile() ? decodeText(readFileSync(path)) : undefined;
  };
  return { list: () => listFiles(root, read, onListing), read };
}

/** Undefined when nothing is there, also because a folder on the way has become a file. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** The nearest folder, `start` included, that passes the test. */
export function findUp(start: string, test: (folder: string) => boolean): string | undefined {
  if (test(start)) return start;
  return dirname(start) === start ? undefined : findUp(dirname(start), test);
}

export function gitRootOf(folder: string): string | undefined {
  return findUp(folder, (candidate) => existsSync(join(candidate, '.git')));
}

/** Where `root` lies in its repository; '' at its top, or outside any. */
export function repositoryPrefixOf(root: string): string {
  return relativePath(gitRootOf(root) ?? root, root);
}

function listFiles(
  root: string,
  read: FileSource['read'],
  onListing?: (path: string) => void,
): string[] {
  const readRules: FileSource['read'] = (file) => {
    onListing?.(file);
    return read(file);
  };
  const isIgnored = gitignoreFilter(readRules, repositoryPrefixOf(root));
  // Filtering each folder as it is read keeps the walk out of ignored trees, which can be huge.
  const readKept = (path: string): Dirent[] => {
    const folder = relativePath(root, path);
    onListing?.(folder);
    return readdirSync(path, { withFileTypes: true }).filter(
      (entry) => !isIgnored(joinPath(folder, entry.name), entry.isDirectory()),
    );
  };
  return glob.sync('**', {
    cwd: root,
    dot: true,
    followSymbolicLinks: false,
    fs: { readdirSync: readKept as unknown as glob.FileSystemAdapter['readdirSync'] },
  });
}
