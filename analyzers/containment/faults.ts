import type { Table } from '../schema/model.js';
import type { Site } from '../values/site.js';
import type { Fact, ProposalLabel, Selection } from '../values/types.js';
import type { Act } from './acts.js';
import type { Handler, Visit } from './handlers.js';
import type { OwnershipModel } from './ownership-model.js';
import type { Readings } from './readings.js';
import type { Evidence } from './ties/evidence.js';

export type FaultKind =
  'identity' | 'limit' | 'recipient' | 'ownership' | 'amount' | 'aggregate' | 'decision' | 'bypass';

/** Something that a handler does with a proposal. */
export interface Deed {
  /** Absent when it shows only in what the handler returns. */
  readonly visit?: Visit;
  /** A verb phrase. */
  readonly what: string;
}

export interface Fault extends Deed {
  readonly kind: FaultKind;
  readonly handler: Handler;
  readonly proposal?: ProposalLabel;
  /** The check that it decides. */
  readonly fact?: Fact;
  readonly selection?: Selection;
  readonly table?: Table;
  /** The authoriser that is bypassed. */
  readonly authoriser?: Handler;
}

/** A guard that was accepted. */
export interface Acceptance {
  readonly kind: 'ownership' | 'amount' | 'aggregate' | 'recipient';
  readonly site: Site;
  readonly note: string;
  readonly table?: Table;
  readonly proposal?: ProposalLabel;
}

/** One handler, as each containment question sees it and answers. */
export interface Inquiry {
  readonly handler: Handler;
  readonly ownership: OwnershipModel;
  readonly readings: Readings;
  /** Its process serves one person, so the keys that it holds are the session's. */
  readonly isPersonal: boolean;
  /** The visits that no person has to approve, and the acts among them. */
  readonly visits: readonly Visit[];
  readonly acts: readonly Act[];
  evidenceAt(visit: Visit | undefined): Evidence;
  accept(acceptance: Acceptance): void;
  report(kind: FaultKind, deed: Deed, details?: Omit<Fault, 'kind' | 'handler' | keyof Deed>): void;
}

/** The answers for one handler. */
export interface Assessment {
  readonly handler: Handler;
  /** Human-gated ones too. */
  readonly acts: readonly Act[];
  readonly accepted: readonly Acceptance[];
  readonly isApproved: boolean;
  readonly faults: readonly Fault[];
}
