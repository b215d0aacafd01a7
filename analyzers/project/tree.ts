import type { Gap } from '../location.js';
import { memoise } from '../memoise.js';
import type { FileSource } from './file-source.js';
import { type JsonObject, objectOf, parseJson } from './json.js';
import { locateMention } from './mention.js';
import { folderOf, foldersUpFrom, joinPath } from './paths.js';

/** A project's files in memory, and the gaps met while reading its settings files. */
export class Tree {
  /** Sorted. */
  readonly files: ReadonlySet<string>;
  readonly gaps: Gap[] = [];
  readonly read: FileSource['read'];

  readonly json = memoise((file: string): JsonObject | undefined => {
    const text = this.read(file);
    if (text === undefined) return undefined;
    const { value, error } = parseJson(file, text);
    if (error) this.gaps.push(error);
    return objectOf(value);
  });

  constructor(source: FileSource) {
    this.files = new Set(source.list().toSorted());
    this.read = memoise((file: string) => source.read(file));
  }

  /** The files with one of these names in the folder of `file` or above it, nearest first. */
  above(file: string, names: readonly string[]): string[] {
    return foldersUpFrom(folderOf(file))
      .flatMap((folder) => names.map((name) => joinPath(folder, name)))
      .filter((candidate) => this.files.has(candidate));
  }

  named(names: readonly string[]): string[] {
    return [...this.files].filter((file) => names.includes(file.slice(file.lastIndexOf('/') + 1)));
  }

  /** Records a gap where `file` mentions `mention`. */
  addGap(file: string, mention: string, reason: string): void {
    this.gaps.push({ ...locateMention(file, this.read(file) ?? '', mention), reason });
  }
}
