import { carriesText } from './labels.js';
import type { Label } from './types.js';

const BITS = {
  /** Untrusted text, its labels, and a model's prose. */
  text: 1 << 0,
  /** Proposals and records: what the containment rules follow. */
  proposal: 1 << 1,
  ambient: 1 << 2,
  wrapper: 1 << 3,
  /** Functions, classes, library values and tools. */
  code: 1 << 4,
  guards: 1 << 5,
  sql: 1 << 6,
  standIn: 1 << 7,
  /** Text whose treatment depends on what it is, so that no stand-in can take its place. */
  pinned: 1 << 8,
  /** Text that is not a stand-in. */
  words: 1 << 9,
} as const;

/** What may lie anywhere inside a value. */
export const Holds = {
  ...BITS,
  labels: BITS.text | BITS.proposal | BITS.ambient,
  tracked: BITS.text | BITS.proposal | BITS.wrapper,
  /** What is worth keeping when detail is dropped. */
  telling: BITS.text | BITS.proposal | BITS.wrapper | BITS.code | BITS.sql | BITS.pinned,
} as const;

/** A length, or a row that no model picked, is followed only as far as that comes cheaply. */
export function holdsOfLabel(label: Label): number {
  switch (label.kind) {
    case 'text':
      if (label.source.place) return Holds.text | Holds.standIn;
      if (label.source.grade === 'attached') return Holds.text | Holds.pinned;
      return carriesText(label) ? Holds.text | Holds.words : Holds.ambient;
    case 'trust':
      return Holds.text | Holds.pinned;
    case 'proposal':
      return label.source.kind === 'reply' ? Holds.text : Holds.proposal;
    case 'record':
      return label.selection.subjects.length > 0 ? Holds.proposal : Holds.ambient;
    default:
      return Holds.ambient;
  }
}
