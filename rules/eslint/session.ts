import { DiskSnapshot } from '../../analyzers/project/disk-snapshot.js';
import type { Overlay } from '../../analyzers/project/file-source.js';
import { loadProject } from '../../analyzers/project/load.js';
import {
  lowerAnew,
  type Lowered,
  type Lowerer,
  withLastResults,
} from '../../analyzers/project/lowerer.js';
import { cacheFolderFor, withDiskCache } from '../../analyzers/project/module-cache.js';
import type { Project } from '../../analyzers/project/project.js';
import type { Finding } from '../../analyzers/report.js';
import { buildReport } from '../report.js';

const RECHECK_MS = 2000;

export interface FileResult {
  findings: Finding[];
  /** Why the file could not be checked. */
  failure?: string;
}

type Results = (file: string) => FileResult;

/** What a long-lived ESLint process knows about one root. */
export class Session {
  private readonly snapshot: DiskSnapshot;
  private readonly lastGood = new Map<string, Lowered>();
  private readonly lower: Lowerer;
  private readonly lintedSinceCheck = new Set<string>();
  private checkedAt = Date.now();
  private saved?: Promise<Results>;
  private unsaved?: { file: string; text: string; results: Promise<Results> };

  constructor(private readonly root: string) {
    this.snapshot = new DiskSnapshot(root);
    const cached = withDiskCache(lowerAnew, cacheFolderFor(root));
    // Unsaved text never reaches the cache on disk.
    const lower: Lowerer = (file, text) =>
      (text === this.snapshot.read(file) ? cached : lowerAnew)(file, text);
    this.lower = withLastResults(lower, this.lastGood);
  }

  async lint(file: string, text: string): Promise<FileResult> {
    if (this.mayBeStale(file, text)) this.refresh();
    this.lintedSinceCheck.add(file);

    const onDisk = this.snapshot.read(file);
    if (text === onDisk) {
      this.saved ??= this.analyse({});
      return (await this.saved)(file);
    }
    const isGitIgnored = onDisk !== undefined && !this.snapshot.list().includes(file);
    if (isGitIgnored) return { findings: [] };
    if (this.unsaved?.file !== file || this.unsaved.text !== text) {
      this.unsaved = { file, text, results: this.analyse({ [file]: text }) };
    }
    // The buffer may be saved at any moment, so the next lint must look at the disk.
    this.checkedAt = -Infinity;
    return (await this.unsaved.results)(file);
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
      this.unsaved = undefined;
      const files = new Set(this.snapshot.list());
      for (const file of this.lastGood.keys()) if (!files.has(file)) this.lastGood.delete(file);
    }
    this.lintedSinceCheck.clear();
    this.checkedAt = Date.now();
  }

  private async analyse(overlay: Overlay): Promise<Results> {
    const current = await this.load(overlay);
    const { failures } = current;
    const standIns = failures.flatMap(({ file }) => {
      const text = this.lastGood.get(file)?.text;
      return text === undefined ? [] : [[file, text] as const];
    });
    const project =
      standIns.length === 0
        ? current
        : await this.load({ ...overlay, ...Object.fromEntries(standIns) });
    const { findings } = await buildReport(project, { leavesEslintComments: true });
    return resultsOf(findings, failures);
  }

  private load(overlay: Overlay): Promise<Project> {
    return loadProject({ root: this.root, source: this.snapshot, lower: this.lower, overlay });
  }
}

/** Made outside the class's method, so that the closure keeps no project alive. */
function resultsOf(findings: Finding[], failures: Project['failures']): Results {
  return (file) => {
    const failure = failures.find((each) => each.file === file);
    if (failure) return { findings: [], failure: failure.reason };
    return { findings: findings.filter((finding) => finding.file === file) };
  };
}
