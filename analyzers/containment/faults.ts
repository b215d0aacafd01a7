import type { Table } from '../schema/model.js';
import type { Fact, ProposalLabel, Selection } from '../values/types.js';
import type { Act } from './acts.js';
import type { Evidence } from './evidence.js';
import type { Handler, Visit } from './handlers.js';
import type { OwnershipModel } from './ownership-model.js';

export type Proof = Fact | Selection;

export type FaultKind =
  'identity' | 'limit' | 'recipient' | 'ownership' | 'amount' | 'aggregate' | 'decision' | 'bypass';

export interface Fault {
  readonly kind: FaultKind;
  readonly handler: Handler;
  /** Absent when the fault shows only in what the handler returns. */
  readonly visit?: Visit;
  /** What the handler then does, as a verb phrase. */
  readonly what: string;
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
  readonly proof: Proof | Visit;
  readonly note: string;
  readonly table?: Table;
  readonly proposal?: ProposalLabel;
}

/** One handler, as each containment question sees it. */
export interface Case {
  readonly handler: Handler;
  readonly ownership: OwnershipModel;
  /** The visits that no person has to approve. */
  readonly visits: readonly Visit[];
  readonly acts: readonly Act[];
  evidenceAt(visit: Visit | undefined): Evidence;
  accept(acceptance: Acceptance): void;
}
