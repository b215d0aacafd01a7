import { resolve } from 'node:path';
import { cacheFolderFor } from '../../analyzers/project/disk-cache.js';
import { diskSource } from '../../analyzers/project/disk-source.js';
import { loadProject } from '../../analyzers/project/load.js';
import { mergeProjects } from '../../analyzers/project/merge.js';
import { cachedLowerer } from '../../analyzers/project/module-cache.js';
import type { Project } from '../../analyzers/project/project.js';
import type { Databases } from '../../analyzers/schema/databases.js';
import { loadVersion, type VersionOptions } from '../../rules/load-version.js';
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
  needsDatabases?: boolean;
}

export interface Outcome {
  project: Project;
  report: CheckReport;
  /** Present with `needsDatabases`. */
  databases?: Databases;
}

/** Runs the analysis for a command, with the cache and a progress line. */
export async function runAnalysis(run: Run, request: Request): Promise<Outcome> {
  const progress = new Progress(run.stderr);
  const cacheDir = request.cacheDir === undefined ? undefined : resolve(run.cwd, request.cacheDir);
  const optionsFor = (root: string): VersionOptions => {
    const cacheFolder = request.cache ? cacheFolderFor(root, cacheDir) : undefined;
    return {
      name: 'work tree',
      root,
      source: diskSource(root),
      lower: cachedLowerer(cacheFolder, root === request.roots[0]),
      cacheFolder,
      columns: request.columns,
      onProgress: (done, total) => {
        progress.update(done, total);
      },
    };
  };

  const [root, ...otherRoots] = request.roots;
  try {
    if (request.since !== undefined) {
      const { reportSince } = await import('../../rules/since/report-since.js');
      return await reportSince(request.since, optionsFor(root));
    }
    if (otherRoots.length > 0 || request.needsDatabases) {
      return await analyseAnew(optionsFor(root), otherRoots.map(optionsFor));
    }
    const { project, report } = await loadVersion(optionsFor(root));
    return { project, report: await report() };
  } finally {
    progress.clear();
  }
}

async function analyseAnew(first: VersionOptions, others: VersionOptions[]): Promise<Outcome> {
  const projects: [Project, ...Project[]] = [await loadProject(first)];
  for (const other of others) projects.push(await loadProject(other));
  const project = mergeProjects(...projects);
  const { analyse } = await import('../../analyzers/analysis.js');
  const { reportOn } = await import('../../rules/report.js');
  const analysis = await analyse(project, { columns: first.columns });
  return { project, report: reportOn(analysis), databases: analysis.databases };
}
