import type { Analysis } from '../analyzers/analysis.js';
import type { FaultKind } from '../analyzers/containment/faults.js';
import type { Location, Step } from '../analyzers/location.js';
import type { Severity, Suggestion } from '../analyzers/report.js';

export interface Rule {
  name: string;
  /** One sentence. */
  description: string;
  severity: Severity;
  /** The kind of fault in a handler that it reports. */
  fault?: FaultKind;
  check(analysis: Analysis): Violation[];
}

export interface Violation {
  at: Location;
  /** Names the value, where it came from and what an attacker gains. */
  problem: string;
  fix: string;
  trace: Step[];
  related?: Step[];
  suggestions?: Suggestion[];
  /** The text is only inferred to be untrusted, which makes the finding a warning. */
  inferred?: boolean;
}
