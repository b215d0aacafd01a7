import { meet } from '../values/facts.js';
import { EMPTY, without } from '../values/identity.js';
import { join } from '../values/join.js';
import { baker } from '../values/refine.js';
import type { Facts, Value } from '../values/types.js';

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
    this.values.forEach((value, slot) => {
      if (value) this.set(slot, change(value));
    });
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
    if (this.values !== other.values) {
      const bakeOwn = baker(without(this.facts, facts));
      const bakeOther = baker(without(other.facts, facts));
      other.values.forEach((theirs, slot) => {
        const ours = this.values[slot];
        if (!theirs || ours?.id === theirs.id) return;
        this.set(slot, ours ? join(bakeOwn(ours), bakeOther(theirs)) : theirs);
      });
    }
    this.facts = facts;
    return this;
  }
}
