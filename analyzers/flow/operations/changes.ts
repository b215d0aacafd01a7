import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { fieldOf, itemAt, onlyConstant } from '../../values/read.js';
import { refsOf } from '../../values/refs.js';
import { rewriter, truncate } from '../../values/transform.js';
import type { Atom, Value } from '../../values/types.js';
import { isNever, isSlot, NEVER, refBit, remake, withField } from '../../values/value.js';

export type Change =
  | { readonly kind: 'set'; readonly key: string; readonly value: Value }
  /** `append` adds an item at the end, and `add` an element at a place that is not known. */
  | { readonly kind: 'append' | 'add'; readonly value: Value }
  /** `scatter` writes under a key that is not known, and `replace` gives a collection new contents. */
  | { readonly kind: 'scatter' | 'replace'; readonly value: Value }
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
  switch (change.kind) {
    case 'set':
      return withMember(target, change.key, value, isCertain);
    case 'append':
      return withItem(target, value, isCertain);
    case 'add':
      return withElement(target, value);
    case 'scatter':
      return withElement(withAnyOverwritten(target, value), value);
    case 'replace': {
      const replaced = remake(value, { atoms: target.atoms, guards: target.guards });
      return isCertain ? replaced : join(target, replaced);
    }
    case 'shuffle': {
      const all = joinAll([...(target.items ?? []), target.element ?? NEVER, value]);
      return isNever(all) ? target : remake(target, { items: undefined, element: all });
    }
  }
}

/** The change that `target[key] = value` makes. */
export function assignment(key: Value, value: Value): Change {
  const only = onlyConstant(key);
  return only ? { kind: 'set', key: String(only.value), value } : { kind: 'scatter', value };
}

function withItem(target: Value, value: Value, isCertain: boolean): Value {
  const { items, fixed, element } = target;
  if (!items || element || items.length >= MAX_ITEMS) return withElement(target, value);
  const isPlaced = isCertain && fixed === items.length;
  return remake(target, { items: [...items, value], fixed: isPlaced ? fixed + 1 : fixed });
}

function withElement(target: Value, value: Value): Value {
  return remake(target, { element: join(target.element ?? NEVER, value) });
}

/** Only text is taken to land on a listed member: other data would blur them for nothing. */
function withAnyOverwritten(target: Value, value: Value): Value {
  if (!(value.holds & Holds.text)) return target;
  const fields = target.fields && new Map(target.fields);
  fields?.forEach((field, key) => {
    if (!isSlot(key) && !(field.holds & Holds.code)) fields.set(key, join(field, value));
  });
  return remake(target, { fields, items: target.items?.map((item) => join(item, value)) });
}

function withMember(target: Value, key: string, value: Value, isCertain: boolean): Value {
  const index = target.items && /^\d+$/.test(key) ? Number(key) : undefined;
  if (target.items && index !== undefined) {
    if (index >= target.fixed) return withElement(target, value);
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
  const isTarget = (atom: Atom): boolean =>
    atom.kind === 'object' && atom.ref !== 0 && refs.includes(atom.ref);
  return rewriter(
    (value) => (value.refs & mask) !== 0,
    (value, isElement) => {
      if (!value.atoms.some(isTarget)) return value;
      const own = refsOf(value);
      // An element stands for many objects, and so does a value with several references.
      const isOnlyOne = !isElement && own.length === 1 && refs.length === 1;
      return changed(value, change, isCertain && isOnlyOne);
    },
  );
}
