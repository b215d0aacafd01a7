import { codeVersion } from '../analyzers/project/code-version.js';
import { DiskCache } from '../analyzers/project/disk-cache.js';
import type { RecordedSource } from '../analyzers/project/file-source.js';
import { hashOf } from '../analyzers/project/hash.js';

const ANALYSIS_CODE = ['../analyzers', '.'].map((path) => new URL(path, import.meta.url));

interface Entry<Result> {
  /** Every file that the analysis asked for, present or not. */
  inputs: string[];
  digest: string;
  result: Result;
}

/** The last answer to a question about some files, which stands until one of them changes. */
export class Remembered<Result> {
  private readonly cache: DiskCache;
  private readonly key: string;

  /** `question` holds, as JSON, all that the answer depends on beside the files. */
  constructor(
    cacheFolder: string,
    question: unknown,
    private readonly source: RecordedSource,
  ) {
    this.cache = new DiskCache(cacheFolder);
    this.key = hashOf(codeVersion(ANALYSIS_CODE), JSON.stringify(question));
  }

  read(): Result | undefined {
    const bytes = this.cache.read(this.key);
    const entry = bytes && (JSON.parse(bytes.toString()) as Entry<Result>);
    return entry && entry.digest === this.digestOf(entry.inputs) ? entry.result : undefined;
  }

  write(result: Result): void {
    const inputs = this.source.filesRead();
    const entry: Entry<Result> = { inputs, digest: this.digestOf(inputs), result };
    this.cache.write(this.key, Buffer.from(JSON.stringify(entry)));
  }

  private digestOf(inputs: string[]): string {
    const hashes = inputs.map((file) => {
      const text = this.source.read(file);
      return text === undefined ? '' : hashOf(text);
    });
    return hashOf(this.source.list().toSorted().join('\0'), hashes.join());
  }
}
