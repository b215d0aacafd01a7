import { normaliseText } from './text.js';

/** Where a project's files come from: the disk, a commit, or an editor's buffers. */
export interface FileSource {
  /** Every regular file that is not git-ignored or installed, relative to the root. */
  list(): readonly string[];
  /** The decoded text, or undefined when there is no such file. The path may start with `../`. */
  read(file: string): string | undefined;
}

export interface RecordedSource extends FileSource {
  /** Every path that was asked for, present or not. */
  filesRead(): string[];
}

/** Lists and reads each thing once, so that a run sees one state of a disk that may be changing. */
export function recorded(source: FileSource): RecordedSource {
  const texts = new Map<string, string | undefined>();
  let files: readonly string[] | undefined;
  return {
    list: () => (files ??= source.list()),
    read: (file) => {
      if (!texts.has(file)) texts.set(file, source.read(file));
      return texts.get(file);
    },
    filesRead: () => [...texts.keys()],
  };
}

/** Path to text. These files take the place of those on disk, or are added to them. */
export type Overlay = Readonly<Record<string, string>>;

export function withOverlay(source: FileSource, overlay: Overlay): FileSource {
  const texts = new Map(Object.entries(overlay).map(([file, text]) => [file, normaliseText(text)]));
  return {
    list: () => [...new Set([...source.list(), ...texts.keys()])],
    read: (file) => texts.get(file) ?? source.read(file),
  };
}
