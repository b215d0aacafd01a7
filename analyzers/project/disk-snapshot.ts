import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { diskSource } from './disk-source.js';
import type { FileSource, RecordedSource } from './file-source.js';

/** The disk as it was at the last `refresh`, for a process that analyses one root many times. */
export class DiskSnapshot implements RecordedSource {
  private readonly disk: FileSource;
  private readonly texts = new Map<string, { stamp: string; text: string | undefined }>();
  private files: readonly string[];

  constructor(private readonly root: string) {
    this.disk = diskSource(root);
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
    const files = this.disk.list();
    let hasChanged = !isDeepStrictEqual(files, this.files);
    this.files = files;
    for (const [file, { stamp }] of this.texts) {
      if (stamp === this.stampOf(file)) continue;
      this.texts.delete(file);
      hasChanged = true;
    }
    return hasChanged;
  }

  private stampOf(file: string): string {
    const stats = statSync(join(this.root, file), { throwIfNoEntry: false });
    return [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
  }
}
