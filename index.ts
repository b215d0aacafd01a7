import type { ConfigInput } from './analyzers/project/config.js';
import { loadProject } from './analyzers/project/load.js';
import type { Report } from './analyzers/report.js';
import { buildReport } from './rules/report.js';

export type { Library } from './analyzers/libraries/library.js';
export type { Gap, Location, Step } from './analyzers/location.js';
export type { ConfigInput as Config, RuleSetting } from './analyzers/project/config.js';
export type * from './analyzers/report.js';
export { UsageError } from './analyzers/usage-error.js';

export interface AnalyzeOptions {
  /** The folder to analyse. */
  root: string;
  /** Replaces the config file. */
  config?: ConfigInput;
}

/** Gives what `trustlint check --format json` prints. A bad config rejects with a `UsageError`. */
export async function analyze({ root, config }: AnalyzeOptions): Promise<Report> {
  return buildReport(await loadProject({ root, config }));
}
