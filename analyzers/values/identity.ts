import { compact, mapShared } from '../collections.js';

/**
 * Everything abstract is immutable and carries a 52-bit hash of its content. Equal hashes are
 * taken as equal content, so there is no interning table to grow, and sets have a stable order.
 */
export interface Identified {
  readonly id: number;
}

const WORD = 2 ** 32;
const PER_WORD = 1 / WORD;

export function mix(a: number, b: number): number {
  let low = (Math.imul(a | 0, 0x9e3779b1) + (b | 0)) | 0;
  let high = (Math.imul((a * PER_WORD) | 0, 0x85ebca6b) + ((b * PER_WORD) | 0) + 1) | 0;
  low = Math.imul(low ^ (low >>> 15) ^ high, 0xc2b2ae35);
  low ^= low >>> 13;
  high = Math.imul(high ^ low, 0x27d4eb2f);
  high ^= high >>> 16;
  return (high & 0xfffff) * WORD + (low >>> 0);
}

export function hashText(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  return mix(low >>> 0, high >>> 0);
}

export function hashAll(seed: number, members: readonly Identified[]): number {
  let hash = seed;
  for (const member of members) hash = mix(hash, member.id);
  return hash;
}

/** Sorted by id, with no repeats. */
export type IdSet<T extends Identified> = readonly T[];

export const EMPTY: readonly never[] = [];

export function setOf<T extends Identified>(members: readonly T[]): IdSet<T> {
  if (isSet(members)) return members;
  // Most sets are so small that `sort` would take longer to start.
  const half = members.length >> 1;
  return union(setOf(members.slice(0, half)), setOf(members.slice(half)));
}

function isSet(members: readonly Identified[]): boolean {
  if (members.length < 2) return true;
  let last = -Infinity;
  for (const { id } of members) {
    if (id <= last) return false;
    last = id;
  }
  return true;
}

/** Gives `a` or `b` itself when the other adds nothing. */
export function union<T extends Identified>(a: IdSet<T>, b: IdSet<T>): IdSet<T> {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  if (a.length < b.length) return includes(b, a) ? b : merged(a, b);
  return includes(a, b) ? a : merged(a, b);
}

function includes(set: IdSet<Identified>, subset: IdSet<Identified>): boolean {
  let found = 0;
  for (const { id } of set) {
    const wanted = (subset[found] as Identified).id;
    if (id > wanted) return false;
    if (id === wanted && ++found === subset.length) return true;
  }
  return false;
}

function merged<T extends Identified>(a: IdSet<T>, b: IdSet<T>): IdSet<T> {
  const members: T[] = [];
  let left = 0;
  let right = 0;
  while (left < a.length && right < b.length) {
    const ours = a[left] as T;
    const theirs = b[right] as T;
    const order = ours.id - theirs.id;
    members.push(order <= 0 ? ours : theirs);
    if (order <= 0) left++;
    if (order >= 0) right++;
  }
  while (left < a.length) members.push(a[left++] as T);
  while (right < b.length) members.push(b[right++] as T);
  return compact(members);
}

export function has(set: IdSet<Identified>, member: Identified): boolean {
  for (const other of set) if (other.id === member.id) return true;
  return false;
}

export function without<T extends Identified>(a: IdSet<T>, b: IdSet<T>): IdSet<T> {
  return b.length === 0 ? a : a.filter((member) => !has(b, member));
}

/** The set of what the members map to, which is `set` itself if each maps to itself. */
export function mapSet<T extends Identified>(
  set: readonly T[],
  map: (member: T) => T | undefined,
): IdSet<T> {
  const mapped = mapShared(set, map);
  return setOf(isFilled(mapped) ? mapped : compact(mapped.filter((it) => it !== undefined)));
}

function isFilled<T>(items: readonly (T | undefined)[]): items is readonly T[] {
  return !items.includes(undefined);
}
