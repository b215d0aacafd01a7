import { isAbsolute, posix, relative, sep } from 'node:path';

/** An empty, `.` or `..` segment. */
const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** The folder that holds a path; '' for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** A folder and each one above it, nearest first, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...foldersUpFrom(folderOf(folder))];
}

/** Joins and normalises, with '' for the root and no trailing slash. */
export function joinPath(...parts: string[]): string {
  const plain = parts.filter((part) => part !== '').join('/');
  if (!NEEDS_NORMALISING.test(plain)) return plain;
  const path = posix.join('.', ...parts).replace(/\/$/, '');
  return path === '.' ? '' : path;
}

/** What is left of `path` below `folder`, which holds it. */
export function pathFrom(folder: string, path: string): string {
  return folder === '' ? path : path.slice(folder.length + 1);
}

/** Turns a path of this machine into one relative to `root`, with `/`. */
export function relativePath(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Like `isWithin`, for absolute paths of this machine. */
export function contains(folder: string, path: string): boolean {
  const inner = relativePath(folder, path);
  return !isAbsolute(inner) && !isWithin('..', inner);
}
