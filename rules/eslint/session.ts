import { isDeepStrictEqual } from 'node:util';
import { cacheFolderFor } from '../../analyzers/project/disk-cache.js';
import { DiskSnapshot } from '../../analyzers/project/disk-snapshot.js';
import {
  type FileSource,
  type Overlay,
  recorded,
  type RecordedSource,
  withOverlay,
} from '../../analyzers/project/file-source.js';
import { loadProject } from '../../analyzers/project/load.js';
import {
  lowerAnew,
  type Lowered,
  type Lowerer,
  withLastResults,
} from '../../analyzers/project/lowerer.js';
import { cachedLowerer } from '../../analyzers/project/module-cache.js';
import type { Project } from '../../analyzers/project/project.js';
import type { Finding, Report } from '../../analyzers/report.js';
import { Remembered } from '../remembered.js';
import type { Analyser } from './analyser.js';

const RECHECK_MS = 2000;

export interface FileResult {
  findings: Finding[];
  /** Why the file could not be checked. */
  failure?: string;
}

interface Analysed {
  source: RecordedSource;
  findings: Finding[];
}

type Results = Pick<Report, 'findings' | 'failures'>;

/** What a long-lived ESLint process knows about one root. */
export class Session {
  private readonly snapshot: DiskSnapshot;
  private readonly remembered?: Remembered<Results>;
  private readonly lowered = new Map<string, Lowered>();
  /** The text of each file when the remembered results were read, since none is lowered then. */
  private readonly firstTexts = new Map<string, string | undefined>();
  private readonly lower: Lowerer;
  private readonly lintedSinceCheck = new Set<string>();
  private checkedAt = Date.now();
  private saved?: Promise<Results>;
  private last?: Analysed;
  private analyser?: Analyser;

  constructor(private readonly root: string) {
    this.snapshot = new DiskSnapshot(root);
    const cacheFolder = cacheFolderFor(root);
    const cached = cachedLowerer(cacheFolder);
    // Unsaved text never reaches the cache on disk.
    const lower: Lowerer = (file, text) =>
      (text === this.snapshot.read(file) ? cached : lowerAnew)(file, text);
    this.lower = withLastResults(lower, this.lowered);
    if (cacheFolder === undefined) return;
    this.remembered = new Remembered(cacheFolder, [root, 'editor'], this.snapshot);
    const results = this.remembered.read();
    if (!results) return;
    this.saved = Promise.resolve(results);
    for (const file of this.snapshot.filesRead()) {
      this.firstTexts.set(file, this.snapshot.read(file));
    }
  }

  async lint(file: string, text: string): Promise<FileResult> {
    if (this.mayBeStale(file, text)) this.refresh();
    this.lintedSinceCheck.add(file);

    const onDisk = this.snapshot.read(file);
    if (text === onDisk) {
      this.saved ??= this.analyse({});
      return resultFor(file, await this.saved);
    }
    const isGitIgnored = onDisk !== undefined && !this.snapshot.list().includes(file);
    if (isGitIgnored) return { findings: [] };

    // The buffer may be saved at any moment, so the next lint must look at the disk.
    this.checkedAt = -Infinity;
    return resultFor(file, await this.analyse({ [file]: text }));
  }

  /** A batch run lints each file once, as it is on disk, and so rarely has to look again. */
  private mayBeStale(file: string, text: string): boolean {
    return (
      this.lintedSinceCheck.has(file) ||
      text !== this.snapshot.read(file) ||
      Date.now() - this.checkedAt > RECHECK_MS
    );
  }

  private refresh(): void {
    if (this.snapshot.refresh()) {
      this.saved = undefined;

      const files = new Set(this.snapshot.list());
      for (const file of this.lowered.keys()) if (!files.has(file)) this.lowered.delete(file);
    }
    this.lintedSinceCheck.clear();
    this.checkedAt = Date.now();
  }

  private async analyse(overlay: Overlay): Promise<Results> {
    // The analysis is imported while other threads parse, and never if its results are remembered.
    const [current, { Analyser }] = await Promise.all([
      this.load(overlay),
      import('./analyser.js'),
    ]);
    const failures = [...current.project.failures];
    if (failures.some(({ file }) => file in overlay)) return { findings: [], failures };
    const standIns = failures.flatMap(({ file }) => {
      const text = this.lowered.get(file)?.text ?? this.firstTexts.get(file);
      return text === undefined ? [] : [[file, text] as const];
    });
    const unsaved = { ...overlay, ...Object.fromEntries(standIns) };
    const { source, project } = standIns.length > 0 ? await this.load(unsaved) : current;
    // Saving a buffer, or linting it again, leaves the analysis with the same texts.
    this.analyser ??= new Analyser();
    const changed = this.last && changedFiles(this.last.source, source);
    if (!this.last || changed?.length !== 0) {
      this.last = undefined;
      this.last = { source, findings: await this.analyser.findingsFor(project, changed) };
    }
    const results = { findings: this.last.findings, failures };
    if (Object.keys(unsaved).length === 0 && this.analyser.isFresh) this.remembered?.write(results);
    return results;
  }

  private async load(overlay: Overlay): Promise<{ source: RecordedSource; project: Project }> {
    const source = recorded(withOverlay(this.snapshot, overlay));
    return { source, project: await loadProject({ root: this.root, source, lower: this.lower }) };
  }
}

/** Undefined when a file has come or gone. */
function changedFiles(before: RecordedSource, now: FileSource): string[] | undefined {
  if (!isDeepStrictEqual(new Set(before.list()), new Set(now.list()))) return undefined;
  return before.filesRead().filter((file) => before.read(file) !== now.read(file));
}

function resultFor(file: string, { findings, failures }: Results): FileResult {
  const failure = failures.find((each) => each.file === file);
  if (failure) return { findings: [], failure: failure.reason };
  return { findings: findings.filter((finding) => finding.file === file) };
}
