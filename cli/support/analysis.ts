import { resolve } from 'node:path';
import { cacheFolderFor } from '../../analyzers/project/disk-cache.js';
import { type LoadOptions, loadProject } from '../../analyzers/project/load.js';
import { mergeProjects } from '../../analyzers/project/merge.js';
import { cachedLowerer } from '../../analyzers/project/module-cache.js';
import type { Project } from '../../analyzers/project/project.js';
import type { Databases } from '../../analyzers/schema/databases.js';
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
    lower: cachedLowerer(request.cache ? cacheFolderFor(root, cacheDir) : undefined),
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
    // The analysis is imported while other threads parse.
    const [project, { analyse }, { reportOn }] = await Promise.all([
      loadMerged(optionsFor(root), otherRoots.map(optionsFor)),
      import('../../analyzers/analysis.js'),
      import('../../rules/report.js'),
    ]);
    const analysis = await analyse(project, { columns: request.columns });
    return { project, report: reportOn(analysis), databases: analysis.databases };
  } finally {
    progress.clear();
  }
}

async function loadMerged(first: LoadOptions, others: LoadOptions[]): Promise<Project> {
  const projects: [Project, ...Project[]] = [await loadProject(first)];
  for (const other of others) projects.push(await loadProject(other));
  return mergeProjects(...projects);
}
