import type { Colors } from 'picocolors/types.js';
import type { CheckReport } from '../../rules/since/changes.js';

/** What a format needs to know beside the report. `file` is a path as the report gives it. */
export interface View {
  colours: Colors;
  textOf(file: string): string;
  /** Relative to the working folder, so that a terminal can open it. */
  localPath(file: string): string;
  /** Relative to the top of the git repository, as code hosts expect. */
  repositoryPath(file: string): string;
}

export type Format = (report: CheckReport, view: View) => string;

export type FormatLoader = () => Promise<Format>;
