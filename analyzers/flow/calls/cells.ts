import { gistOf } from '../../values/blur.js';
import { essenceOf } from '../../values/essence.js';
import { Holds } from '../../values/holds.js';
import { join } from '../../values/join.js';
import { refsIn, refsOf } from '../../values/refs.js';
import { labelMapper } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { isDull, NEVER } from '../../values/value.js';
import { widen } from '../../values/widen.js';
import { type Change, type Mutation, mutator } from '../operations/changes.js';
import { DETAILED_CHANGES, type Cell, type Deed, stands } from './frames.js';
import { FarReachingEdit } from '../edits/far-reaching.js';
import type { RevisableMemo } from '../edits/revisable-memo.js';

/** After this many writes, a cell is widened. */
const EXACT_WRITES = 24;

/** What a frame has put in a cell. An edit that takes a gift back cannot be followed in place. */
export interface Gift extends Deed {
  readonly cell: Cell;
  readonly value: Value;
  /** The change that put it into an object in the cell. */
  readonly change?: Change;
}

export function newCell(value = NEVER): Cell {
  return { value, readers: new Set(), writes: 0, changes: 0 };
}

/** Module variables, long-lived instances and queues. */
export class SharedState {
  gifts: Gift[] = [];
  private readonly holders = new Map<number, Set<Cell>>();
  private readonly channels = new Map<string, Cell>();

  constructor(private readonly memo: RevisableMemo) {}

  channel(name: string): Cell {
    const cell = this.channels.get(name) ?? newCell();
    this.channels.set(name, cell);
    return cell;
  }

  write(cell: Cell, value: Value): void {
    this.noteGift(cell, value);
    this.grow(cell, value);
  }

  /** Writes a value whose objects may be changed later, from anywhere. */
  store(cell: Cell, value: Value): void {
    this.noteGift(cell, value);
    this.keep(cell, value);
  }

  private noteGift(cell: Cell, value: Value, change?: Change): void {
    const frame = this.memo.running;
    if (!frame || value.holds & Holds.standIn) return;
    this.gifts.push({ frame, run: frame.runs, cell, value, change });
  }

  private grow(cell: Cell, value: Value): void {
    if (value.holds & Holds.standIn) {
      this.postpone(cell, value);
      return;
    }
    const grown = (cell.writes < EXACT_WRITES ? join : widen)(cell.value, value);
    if (grown.id === cell.value.id) return;
    cell.writes++;
    const view = cell.changes < DETAILED_CHANGES ? gistOf : essenceOf;
    const isNews = cell.readers.size > 0 && !isDull(value) && view(grown) !== view(cell.value);
    cell.value = grown;
    if (!isNews) return;
    cell.changes++;
    for (const reader of cell.readers) this.memo.invalidate(reader);
    cell.readers.clear();
  }

  /** As `store`, for the value that a variable is declared with. */
  keep(cell: Cell, value: Value): void {
    const before = cell.value;
    this.grow(cell, value.holds & Holds.proposal ? withoutProposals(value) : value);
    if (cell.value !== before) this.watch(cell, value);
  }

  /** Later changes to the value's objects will reach the cell. */
  watch(cell: Cell, value: Value): void {
    for (const ref of refsIn([value])) {
      this.holders.set(ref, (this.holders.get(ref) ?? new Set<Cell>()).add(cell));
    }
  }

  /** An edit has changed what a variable is declared with. */
  replace(cell: Cell, value: Value): void {
    const others = this.gifts.filter((it) => it.cell === cell && it.frame !== this.memo.running);
    if (others.some(stands)) throw new FarReachingEdit('It changes a variable that others write.');
    this.gifts = this.gifts.filter((it) => it.cell !== cell);
    const readers = [...cell.readers];
    Object.assign(cell, newCell());
    this.keep(cell, value);
    for (const reader of readers) this.memo.redo(reader);
  }

  /** Only a caller knows what a stand-in stands for, so the write is left to it. */
  private postpone(cell: Cell, value: Value): void {
    const frame = this.memo.running;
    if (!frame) return;
    frame.writes ??= new Map();
    frame.writes.set(cell, join(frame.writes.get(cell) ?? NEVER, value));
  }

  isShared(ref: number): boolean {
    return this.holders.has(ref);
  }

  /** Plain data is left out: readers already allow for it, and it would only cause reruns. */
  mutate(mutation: Mutation): void {
    const { value } = mutation.change;
    if (!(value.holds & (Holds.text | Holds.wrapper | Holds.code)) && !isEmptyContainer(value)) {
      return;
    }
    const cells = new Set(mutation.refs.flatMap((ref) => [...(this.holders.get(ref) ?? [])]));
    if (cells.size === 0) return;
    const { change } = mutation;
    const unordered = change.kind === 'append' ? { ...change, kind: 'add' as const } : change;
    const apply = mutator({ ...mutation, change: unordered, isCertain: false });
    for (const cell of cells) {
      this.noteGift(cell, change.value, change);
      this.keep(cell, apply(cell.value));
    }
  }
}

/** In `(handlers[name] ??= []).push(handler)`, the list must be in the cell before it is filled. */
function isEmptyContainer(value: Value): boolean {
  return value.size === 1 && refsOf(value).length > 0;
}

/** A cache would otherwise hand one handler's pointers to every other. */
function withoutProposals(value: Value): Value {
  return labelMapper(Holds.proposal, (label) =>
    label.kind === 'proposal' || label.kind === 'record' ? undefined : label,
  )(value);
}
