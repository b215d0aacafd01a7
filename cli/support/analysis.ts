import { resolve } from 'node:path';
import { analyse } from '../../analyzers/analysis.js';
import { type LoadOptions, loadProject } from '../../analyzers/project/load.js';
import { lowerAnew } from '../../analyzers/project/lowerer.js';
import { mergeProjects } from '../../analyzers/project/merge.js';
import { cacheFolderFor, withDiskCache } from '../../analyzers/project/module-cache.js';
import type { Project } from '../../analyzers/project/project.js';
import { Databases } from '../../analyzers/schema/databases.js';
import { reportOn } from '../../rules/report.js';
import type { CheckReport } from '../../rules/since/changes.js';
import type { CacheOptions } from './options.js';
import { Progress } from './progress.js';
import type { Run } from './run.js';

export interface Request extends CacheOptions {
  /** Absolute. The first is the one that `since` applies to. */
  roots: [string, ...string[]];
  since?: string;
  /** Report on these columns alone. */
  columns?: string[];
}

export interface Outcome {
  project: Project;
  report: CheckReport;
  /** Absent with `since`. */
  databases?: Databases;
}

/** Runs the analysis for a command, with the cache and a progress line. */
export async function runAnalysis(run: Run, request: Request): Promise<Outcome> {
  const progress = new Progress(run.stderr);
  const cacheDir = request.cacheDir === undefined ? undefined : resolve(run.cwd, request.cacheDir);
  const optionsFor = (root: string): LoadOptions => ({
    root,
    lower: withDiskCache(lowerAnew, request.cache ? cacheFolderFor(root, cacheDir) : undefined),
    onProgress: (done, total) => {
      progress.update(done, total);
    },
  });

  const [root, ...otherRoots] = request.roots;
  try {
    if (request.since !== undefined) {
      const { reportSince } = await import('../../rules/since/report-since.js');
      return await reportSince(request.since, optionsFor(root));
    }
    const first = await loadProject(optionsFor(root));
    const others: Project[] = [];
    for (const other of otherRoots) others.push(await loadProject(optionsFor(other)));
    const project = mergeProjects(first, ...others);
    const analysis = await analyse(project, { columns: request.columns });
    return { project, report: reportOn(analysis), databases: analysis.databases };
  } finally {
    progress.clear();
  }
}
