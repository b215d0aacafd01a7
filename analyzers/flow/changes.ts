import { join, joinAll } from '../values/join.js';
import { fieldOf, itemAt } from '../values/read.js';
import { refsOf, rewriter, truncate } from '../values/transform.js';
import type { Value } from '../values/types.js';
import { isSlot, NEVER, refBit, remake, withField } from '../values/value.js';

export type Change =
  | { readonly kind: 'set'; readonly key: string; readonly value: Value }
  /** `append` adds an item at the end, and `add` an element at a place that is not known. */
  | { readonly kind: 'append' | 'add'; readonly value: Value }
  /** The items of an array move, as in `shift` or `sort`. */
  | { readonly kind: 'shuffle'; readonly value: Value };

export interface Mutation {
  readonly refs: readonly number[];
  readonly change: Change;
  /** It happens on every path, so the old value is gone. */
  readonly isCertain: boolean;
}

const MAX_ITEMS = 64;
const MAX_STORED_DEPTH = 10;

export function changed(target: Value, change: Change, isCertain: boolean): Value {
  const value = truncate(change.value, MAX_STORED_DEPTH);
  const { items = [], fixed, element } = target;
  if (change.kind === 'set') return withMember(target, change.key, value, isCertain);
  if (change.kind === 'append' && target.items && !element && items.length < MAX_ITEMS) {
    const isPlaced = isCertain && fixed === items.length;
    return remake(target, { items: [...items, value], fixed: isPlaced ? fixed + 1 : fixed });
  }
  if (change.kind !== 'shuffle') return remake(target, { element: join(element ?? NEVER, value) });
  const all = joinAll([...items, element ?? NEVER, value]);
  return all.atoms.length === 0 ? target : remake(target, { items: undefined, element: all });
}

function withMember(target: Value, key: string, value: Value, isCertain: boolean): Value {
  const index = target.items && /^\d+$/.test(key) ? Number(key) : undefined;
  if (target.items && index !== undefined) {
    if (index >= target.fixed) return changed(target, { kind: 'add', value }, false);
    const item = isCertain ? value : join(itemAt(target, index), value);
    return remake(target, { items: target.items.with(index, item) });
  }
  if (isCertain) return withField(target, key, value);
  const before = isSlot(key) ? (target.fields?.get(key) ?? NEVER) : fieldOf(target, key);
  return withField(target, key, join(before, value));
}

/** Applies a mutation to every copy of its objects inside a value. */
export function mutator({ refs, change, isCertain }: Mutation): (value: Value) => Value {
  const mask = refs.reduce((bits, ref) => bits | refBit(ref), 0);
  return rewriter(
    (value) => (value.refs & mask) !== 0,
    (value, isElement) => {
      const own = refsOf(value);
      if (!own.some((ref) => refs.includes(ref))) return value;
      // An element stands for many objects, and so does a value with several references.
      const isOnlyOne = !isElement && own.length === 1 && refs.length === 1;
      return changed(value, change, isCertain && isOnlyOne);
    },
  );
}
