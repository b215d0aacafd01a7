import type { Location, Step } from '../../analyzers/location.js';
import type { Project } from '../../analyzers/project/project.js';
import type { Report, SinkKind } from '../../analyzers/report.js';

/** Under `--since`, `findings` holds only what the branch introduced. */
export interface CheckReport extends Report {
  since?: Changes;
}

export interface Changes {
  ref: string;
  mergeBase: string;
  /** How many findings the merge base has too. */
  existingFindings: number;
  /** How many findings of the merge base are no longer reported. */
  goneFindings: number;
  consumers: NewConsumer[];
  weakenings: Weakening[];
}

export interface NewConsumer extends Location {
  /** `table.column` */
  labelledColumn: string;
  kind: 'reader' | SinkKind;
}

/** A change that makes trustlint see or say less. */
export interface Weakening extends Step {
  kind: 'suppression' | 'escape-hatch' | 'ignore' | 'label' | 'rule' | 'declaration';
}

export interface Version {
  project: Project;
  report: Report;
}

export interface Comparison {
  base: Version;
  head: Version;
  /** A file's path at the merge base, to its path now. */
  renames: ReadonlyMap<string, string>;
}
