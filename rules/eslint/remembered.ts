import { codeVersion } from '../../analyzers/project/code-version.js';
import { DiskCache } from '../../analyzers/project/disk-cache.js';
import type { DiskSnapshot } from '../../analyzers/project/disk-snapshot.js';
import { hashOf } from '../../analyzers/project/hash.js';
import type { Report } from '../../analyzers/report.js';

const ANALYSIS_CODE = ['../../analyzers', '..'].map((path) => new URL(path, import.meta.url));

export type Results = Pick<Report, 'findings' | 'failures'>;

interface Entry {
  /** Every file that the analysis asked for, present or not. */
  inputs: string[];
  digest: string;
  results: Results;
}

/** The last results for a root's saved files, which let a new process answer without analysing. */
export class Remembered {
  private readonly cache: DiskCache;
  private readonly key: string;

  constructor(
    cacheFolder: string,
    root: string,
    private readonly snapshot: DiskSnapshot,
  ) {
    this.cache = new DiskCache(cacheFolder);
    this.key = hashOf(codeVersion(ANALYSIS_CODE), root);
  }

  read(): Results | undefined {
    const bytes = this.cache.read(this.key);
    const entry = bytes && (JSON.parse(bytes.toString()) as Entry);
    return entry && entry.digest === this.digestOf(entry.inputs) ? entry.results : undefined;
  }

  write(results: Results): void {
    const inputs = this.snapshot.filesRead();
    const entry: Entry = { inputs, digest: this.digestOf(inputs), results };
    this.cache.write(this.key, Buffer.from(JSON.stringify(entry)));
  }

  private digestOf(inputs: string[]): string {
    const texts = inputs.map((file) => {
      const text = this.snapshot.read(file);
      return text === undefined ? '' : hashOf(text);
    });
    return hashOf(this.snapshot.list().toSorted().join('\0'), texts.join());
  }
}
