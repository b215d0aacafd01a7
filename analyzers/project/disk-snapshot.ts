import type { Stats } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { diskSource, statsOf } from './disk-source.js';
import type { FileSource, RecordedSource } from './file-source.js';

/** Some file systems count time in steps this long, so a second change may leave the same stamp. */
const CLOCK_STEP_MS = 2000;

/** The disk as it was at the last `refresh`, for a process that analyses one root many times. */
export class DiskSnapshot implements RecordedSource {
  private readonly disk: FileSource;
  private readonly texts = new Map<string, { stamp: string; text: string | undefined }>();
  /** The stamps of the folders and ignore files that the list was made from. */
  private readonly listed = new Map<string, string | undefined>();
  private files: readonly string[];

  constructor(private readonly root: string) {
    this.disk = diskSource(root, (path) => this.listed.set(path, this.settledStampOf(path)));
    this.files = this.disk.list();
  }

  list(): readonly string[] {
    return this.files;
  }

  read(file: string): string | undefined {
    let entry = this.texts.get(file);
    if (!entry) {
      entry = { stamp: this.stampOf(file), text: this.disk.read(file) };
      this.texts.set(file, entry);
    }
    return entry.text;
  }

  filesRead(): string[] {
    return [...this.texts.keys()];
  }

  /** Says whether anything changed. */
  refresh(): boolean {
    const files = this.relist();
    let hasChanged = !isDeepStrictEqual(files, this.files);
    this.files = files;
    for (const [file, { stamp }] of this.texts) {
      if (stamp === this.stampOf(file)) continue;
      this.texts.delete(file);
      hasChanged = true;
    }
    return hasChanged;
  }

  private relist(): readonly string[] {
    if ([...this.listed].every(([path, stamp]) => stamp === this.stampOf(path))) return this.files;
    this.listed.clear();
    return this.disk.list();
  }

  private settledStampOf(path: string): string | undefined {
    const stats = statsOf(join(this.root, path));
    return stats && Date.now() - stats.ctimeMs < CLOCK_STEP_MS ? undefined : stampFrom(stats);
  }

  private stampOf(path: string): string {
    return stampFrom(statsOf(join(this.root, path)));
  }
}

function stampFrom(stats: Stats | undefined): string {
  return [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
}
