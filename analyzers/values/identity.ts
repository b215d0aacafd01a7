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
  if (members.length < 2) return members;
  if (members.every((member, index) => index === 0 || (members[index - 1]?.id ?? 0) < member.id)) {
    return members;
  }
  // Most sets are so small that `sort` would take longer to start.
  const half = members.length >> 1;
  return union(setOf(members.slice(0, half)), setOf(members.slice(half)));
}

/** Gives `a` or `b` itself when the other adds nothing. */
export function union<T extends Identified>(a: IdSet<T>, b: IdSet<T>): IdSet<T> {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  const merged: T[] = [];
  let right = 0;
  for (const member of a) {
    let other = b[right];
    for (; other && other.id < member.id; other = b[++right]) merged.push(other);
    if (other?.id === member.id) right++;
    merged.push(member);
  }
  for (let other = b[right]; other; other = b[++right]) merged.push(other);
  if (merged.length === a.length) return a;
  return merged.length === b.length ? b : merged;
}

export function has(set: IdSet<Identified>, member: Identified): boolean {
  for (const other of set) if (other.id === member.id) return true;
  return false;
}

export function without<T extends Identified>(a: IdSet<T>, b: IdSet<T>): IdSet<T> {
  return b.length === 0 ? a : a.filter((member) => !has(b, member));
}
