import ignore from 'ignore';
import { didYouMean, UsageError } from '../usage-error.js';
import { folderOf, foldersUpFrom } from './paths.js';

/** The files that the config's `ignore` patterns leave out. */
export function filesIgnoredBy(patterns: string[], files: readonly string[]): Set<string> {
  if (patterns.length === 0) return new Set();
  for (const pattern of patterns) {
    if (files.some(ignoreMatcher([pattern.replace(/^!/, '')]))) continue;
    const folders = new Set(files.flatMap((file) => foldersUpFrom(folderOf(file))));
    const candidates = [...files, ...[...folders].map((folder) => `${folder}/**`)];
    throw new UsageError(
      `The ignore entry "${pattern}" matches no file (git-ignored files need no entry).` +
        didYouMean(pattern, candidates),
    );
  }
  return new Set(files.filter(ignoreMatcher(patterns)));
}

/** The pattern that matches this one file. */
export function patternFor(file: string): string {
  return `/${file.replace(/[[\]*?\\]/g, '\\$&')}`;
}

export function ignoreMatcher(patterns: string[]): (file: string) => boolean {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1/')),
  );
  return (file) => rules.ignores(file);
}
