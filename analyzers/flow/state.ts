import { meet } from '../values/facts.js';
import { EMPTY, without } from '../values/identity.js';
import { join } from '../values/join.js';
import { baker } from '../values/refine.js';
import type { Facts, Value } from '../values/types.js';

type Baker = ReturnType<typeof baker>;

/** The variables and known facts at one point of a function. Forks share slots until they write. */
export class State {
  private ownsSlots = false;

  constructor(
    private values: (Value | undefined)[] = [],
    public facts: Facts = EMPTY,
    /** No run of the program gets here. */
    public isDead = false,
  ) {}

  static dead(): State {
    return new State([], EMPTY, true);
  }

  get slots(): readonly (Value | undefined)[] {
    return this.values;
  }

  set(slot: number, value: Value): void {
    if (this.values[slot]?.id === value.id) return;
    if (!this.ownsSlots) this.values = this.values.slice();
    this.ownsSlots = true;
    this.values[slot] = value;
  }

  /** Empties the last slot, and gives what it held. */
  take(slot: number): Value | undefined {
    const value = this.values[slot];
    this.values = this.values.slice(0, slot);
    this.ownsSlots = true;
    return value;
  }

  update(change: (value: Value) => Value): void {
    const { values } = this;
    for (let slot = 0; slot < values.length; slot++) {
      const value = values[slot];
      const changed = value && change(value);
      if (changed && changed !== value) this.set(slot, changed);
    }
  }

  fork(): State {
    this.ownsSlots = false;
    return new State(this.values, this.facts, this.isDead);
  }

  /** The state where this path and another meet. Neither may be used afterwards. */
  merge(other: State): State {
    if (this.isDead) return other;
    if (other.isDead) return this;
    const facts = meet(this.facts, other.facts);
    if (this.values !== other.values) this.mergeSlots(other, facts);
    this.facts = facts;
    return this;
  }

  private mergeSlots(other: State, shared: Facts): void {
    let bakeOwn: Baker | undefined;
    let bakeOther: Baker | undefined;
    for (let slot = 0; slot < other.values.length; slot++) {
      const ours = this.values[slot];
      const theirs = other.values[slot];
      if (!theirs || ours === theirs || ours?.id === theirs.id) continue;
      if (ours) {
        bakeOwn ??= baker(without(this.facts, shared));
        bakeOther ??= baker(without(other.facts, shared));
        this.set(slot, join(bakeOwn(ours), bakeOther(theirs)));
      } else this.set(slot, theirs);
    }
  }
}
