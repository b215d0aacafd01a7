import type { Gap, Location, Step } from './location.js';

/** What `analyze()` returns and `--format json` prints. */
export interface Report {
  version: 1;
  findings: Finding[];
  columns: ColumnReport[];
  /** Tool handlers too. */
  authorisers: AuthoriserReport[];
  modelCalls: ModelCallReport[];
  /** Calls that take text out of an `Untrusted` wrapper unencoded. */
  escapeHatches: EscapeHatch[];
  suppressions: Suppression[];
  gaps: Gap[];
  /** Source files that could not be analysed at all. Each is also a gap. */
  failures: Gap[];
  coverage: Coverage;
}

export type Severity = 'error' | 'warning';

export interface Finding extends Location {
  rule: string;
  severity: Severity;
  /** Names the value, where it came from and what an attacker gains, and ends with `fix`. */
  message: string;
  fix: string;
  /** Stays the same when lines move. */
  fingerprint: string;
  trace: Step[];
  /** Code elsewhere that does the missing check. */
  related: Step[];
  suggestions: Suggestion[];
  /** Set when the text is only inferred to be untrusted. */
  inferred?: true;
}

/** A mechanical edit: `replacement` takes the place of the span. */
export interface Suggestion extends Location {
  description: string;
  replacement: string;
}

export interface ColumnReport {
  table: string;
  column: string;
  /** The folder that defines the schema, when the project has more than one database. */
  database?: string;
  label: 'declared' | 'inferred' | 'none';
  writers: Writer[];
  readers: Reader[];
  sinks: Sink[];
}

export interface Writer extends Location {
  /** Whose text is stored, in words. */
  stores: string[];
}

export interface Reader extends Location {
  implicit: boolean;
  filterOnly: boolean;
  certainty: 'certain' | 'possible';
  /** The views between the column and this reader, nearest to the column first. */
  via: string[];
}

export type SinkKind =
  | 'model-with-tools'
  | 'model-without-tools'
  | 'screen'
  | 'markup'
  | 'api'
  | 'index'
  | 'export'
  | 'log'
  | 'storage';

export interface Sink extends Location {
  kind: SinkKind;
  /** Starts at the query that read the column. */
  trace: Step[];
}

export type Verdict =
  'contained' | 'human-gated' | 'uncontained' | 'not-reducible' | 'not-privileged' | 'unknown';

export interface AuthoriserReport extends Location {
  name: string;
  kind: 'tool' | 'authoriser' | 'structured-output';
  verdict: Verdict;
  /** The containment rules that fire for it, silenced or not. */
  findings: string[];
  fields: ProposalField[];
  actions: ActionReport[];
  /** The guards that were accepted, and what each proves. */
  checks: Step[];
  /** Conditions that the model's choices decide. */
  branches: Step[];
  reach: { oneCall: string; unlimitedCalls: string };
  /** The factors of the attacker's remaining choices. */
  choices: Choice[];
  notes: string[];
}

export type FieldRole =
  'pointer' | 'identity' | 'fact' | 'amount' | 'recipient' | 'choice' | 'content' | 'unused';

export interface ProposalField {
  name: string;
  role: FieldRole;
}

export interface ActionReport extends Step {
  humanGated: boolean;
}

export interface Choice {
  field: string;
  /** In words, such as "the caller's own rows of orders". */
  range: string;
  /** Present when the schema fixes the number of values. */
  bits?: number;
}

export interface ModelCallReport extends Location {
  library: string;
  holdsTools: boolean;
  /** `acts` is set when the tool acts unapproved and uncontained, or cannot be seen. */
  tools: { name: string; acts: boolean }[];
  /** Where the untrusted text in its context comes from. */
  sources: Step[];
}

export interface EscapeHatch extends Location {
  method: string;
}

export interface Suppression extends Location {
  rules: string[];
  reason: string;
  /** How many findings it silences. */
  silenced: number;
}

export interface Coverage {
  files: number;
  /** Generated and minified files. */
  skippedFiles: number;
  tools: number;
  authorisers: number;
  modelCalls: number;
  queries: number;
  labelledColumns: number;
}
