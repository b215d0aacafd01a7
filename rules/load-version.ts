import { type FileSource, recorded } from '../analyzers/project/file-source.js';
import { type LoadOptions, loadProject } from '../analyzers/project/load.js';
import type { Project } from '../analyzers/project/project.js';
import type { Report } from '../analyzers/report.js';
import { Remembered } from './remembered.js';

export interface VersionOptions extends Omit<LoadOptions, 'overlay'> {
  source: FileSource;
  /** Tells the versions of one root apart in the cache. */
  name: 'work tree' | 'merge base';
  cacheFolder: string | undefined;
  /** `table.column` names to report on, without labelling them. */
  columns?: string[];
}

export interface LoadedVersion {
  project: Project;
  /** Analyses the project, unless the cache has the report for these very files. */
  report: () => Promise<Report>;
}

export async function loadVersion(options: VersionOptions): Promise<LoadedVersion> {
  const { root, name, config, columns, cacheFolder } = options;
  const source = recorded(options.source);
  // The analysis is got ready while other threads parse.
  const loading = Promise.all([loadProject({ ...options, source }), import('./report.js')]);
  const remembered =
    cacheFolder === undefined
      ? undefined
      : new Remembered<Report>(cacheFolder, [root, name, config, columns], source);
  const [project, { buildReport }] = await loading;
  const report = async (): Promise<Report> => {
    const known = remembered?.read();
    if (known) return known;
    const fresh = await buildReport(project, { columns });
    remembered?.write(fresh);
    return fresh;
  };
  return { project, report };
}
