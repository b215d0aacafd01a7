import { append } from '../collections.js';
import { functionAtom, isUnknown, objectAtom, STRING_ATOM, UNDEFINED_ATOM } from './atoms.js';
import { guardsOf, meet } from './facts.js';
import { Holds } from './holds.js';
import { EMPTY, has, type IdSet, mix, setOf, union } from './identity.js';
import { isSaturated, limitLabels } from './label-bounds.js';
import { ANY_KEY, unlistedField } from './members.js';
import { Recent } from './recent.js';
import { truncate, withoutDullParts } from './transform.js';
import type {
  Atom,
  Facts,
  FunctionAtom,
  Label,
  LibraryAtom,
  ObjectAtom,
  Parts,
  Value,
} from './types.js';
import { assemble, childrenOf, isDull, isNever, isSlot, make, NEVER, UNDEFINED } from './value.js';

/** How many atoms of each kind a value may have. */
const MAX_CONSTANTS = 12;
const MAX_CHAINS = 8;
const MAX_CLOSURES = 6;
const MAX_OBJECTS = 8;

/** How much of their captures merged closures keep. */
const MERGED_DEPTH = 4;
const MAX_FIELDS = 128;
const MAX_SIZE = 150;
const MAX_TELLING_SIZE = 600;
/** The depth at which a value that is too large is first cut. */
const SHRUNK_DEPTH = 5;
/** A smaller pair is always joined exactly. */
const SMALL_SIZE = 8;

const recent = new Recent<Value>();

/** A value that may be either. */
export function join(a: Value, b: Value): Value {
  if (a.id === b.id || isNever(b)) return a;
  if (isNever(a)) return b;
  // Values share their parts, so the same pair comes up again and again.
  const key = mix(a.id, b.id);
  const isSmall = a.size + b.size < SMALL_SIZE;
  return recent.get(key) ?? recent.set(key, isSmall ? merge(a, b) : joinNested(a, b));
}

function joinNested(a: Value, b: Value): Value {
  const shallow = a.depth < b.depth ? a : b;
  const deep = shallow === a ? b : a;
  // The structure of dull data tells nothing once it may be anything.
  const isDullData = isDull(deep) && !(deep.holds & Holds.guards);
  if (isDullData && shallow.depth === 0 && shallow.atoms.some(isUnknown)) {
    return merge(shallow, truncate(deep, 0));
  }
  if ((isUnwieldy(a) || isUnwieldy(b)) && ![a, b].some(isCodeTable)) return joinRoughly(a, b);
  const joined = merge(a, b);
  return joined.size > MAX_SIZE && joined !== a && joined !== b ? shrink(joined) : joined;
}

/** A join that keeps where the two came from, but not their structure. */
export function joinRoughly(a: Value, b: Value): Value {
  return [a, b].some(isCodeTable) ? join(a, b) : merge(truncate(a, 0), truncate(b, 0));
}

function isUnwieldy(value: Value): boolean {
  return isSaturated(value) || (value.fields?.size ?? 0) > MAX_FIELDS;
}

function isCodeTable(value: Value): boolean {
  if (!(value.holds & Holds.code)) return false;
  return [value, ...childrenOf(value)].some(({ atoms }) =>
    atoms.some(({ kind }) => kind === 'function' || kind === 'tool'),
  );
}

function shrink(value: Value): Value {
  let shrunk = withoutDullParts(value);
  for (let depth = SHRUNK_DEPTH; depth > 0 && shrunk.size > MAX_TELLING_SIZE; depth--) {
    shrunk = truncate(shrunk, depth);
  }
  return shrunk;
}

function merge(a: Value, b: Value): Value {
  const atoms = limit(union(a.atoms, b.atoms));
  const labels = joinLabels(a.labels, b.labels);
  const fields = joinFields(a, b);
  const guards = joinGuards(a, b, atoms);
  const { element, items, fixed } = joinItems(a, b);
  const joined = assemble(atoms, labels, fields, guards, element, items, fixed);
  if (joined.id === a.id) return a;
  return joined.id === b.id ? b : joined;
}

export function joinAll(values: readonly Value[]): Value {
  let joined = NEVER;
  for (const value of values) joined = join(joined, value);
  return joined;
}

function joinLabels(a: IdSet<Label>, b: IdSet<Label>): IdSet<Label> {
  const labels = union(a, b);
  return labels === a || labels === b ? labels : limitLabels(labels);
}

function joinFields(a: Value, b: Value): Parts['fields'] {
  if (!a.fields && !b.fields) return undefined;
  const fields = new Map<string, Value>();
  a.fields?.forEach((child, key) => {
    fields.set(key, join(child, b.fields?.get(key) ?? missingField(b, key)));
  });
  b.fields?.forEach((child, key) => {
    if (!fields.has(key)) fields.set(key, join(missingField(a, key), child));
  });
  return fields;
}

function missingField(value: Value, key: string): Value {
  if (isSlot(key)) return NEVER;
  const unlisted = unlistedField(value, key);
  if (unlisted) return unlisted;
  if (!value.atoms.some((atom) => atom.kind === 'object')) return NEVER;
  // That the field is absent tells which side this is, and so what is known there.
  const facts = guardsOf(value, (atom) => atom.kind === 'object');
  const absent =
    facts.length === 0
      ? UNDEFINED
      : make({ atoms: UNDEFINED.atoms, guards: new Map([[UNDEFINED_ATOM.id, facts]]) });
  return value.element ? join(absent, value.element) : absent;
}

function joinItems(a: Value, b: Value): Pick<Parts, 'items' | 'fixed' | 'element'> {
  const element = a.element && b.element ? join(a.element, b.element) : (a.element ?? b.element);
  const longer = (a.items?.length ?? -1) >= (b.items?.length ?? -1) ? a : b;
  const shorter = longer === a ? b : a;
  if (!longer.items) return { items: undefined, fixed: 0, element };
  if (!shorter.items) {
    const isList = shorter.element !== undefined || unlistedField(shorter, ANY_KEY) !== undefined;
    return { items: longer.items, fixed: isList ? 0 : longer.fixed, element };
  }
  const items = longer.items.map((item, index) => join(item, shorter.items?.[index] ?? NEVER));
  return { items, fixed: Math.min(a.fixed, b.fixed), element };
}

function joinGuards(a: Value, b: Value, atoms: IdSet<Atom>): Parts['guards'] {
  if (!a.guards && !b.guards) return undefined;
  const guards = new Map<number, Facts>();
  for (const atom of atoms) {
    const left = factsOf(a, atom);
    const right = factsOf(b, atom);
    const facts =
      left && right ? meet(left, right) : (left ?? right ?? meet(guardsOf(a), guardsOf(b)));
    if (facts.length > 0) guards.set(atom.id, facts);
  }
  return guards.size > 0 ? guards : undefined;
}

function factsOf(value: Value, atom: Atom): Facts | undefined {
  return value.guards?.get(atom.id) ?? (has(value.atoms, atom) ? EMPTY : undefined);
}

/**
 * Keeps a set of atoms small. Of strings and builder chains that grow under conditions, the
 * shortest has what is always there and the longest has all that may be.
 */
export function limit(atoms: IdSet<Atom>): IdSet<Atom> {
  return atoms.length <= MAX_CLOSURES ? atoms : limitEachKind(atoms);
}

function limitEachKind(atoms: IdSet<Atom>): IdSet<Atom> {
  const strings: [Atom, number][] = [];
  const chains: LibraryAtom[] = [];
  const closures = new Map<number, FunctionAtom[]>();
  const objects: ObjectAtom[] = [];
  const kept: Atom[] = [];
  for (const atom of atoms) {
    if (atom.kind === 'constant' && typeof atom.value === 'string') {
      strings.push([atom, atom.value.length]);
    } else if (atom.kind === 'library') {
      chains.push(atom);
    } else if (atom.kind === 'function') {
      append(closures, atom.site.id, atom);
    } else if (atom.kind === 'object') {
      objects.push(atom);
    } else {
      kept.push(atom);
    }
  }
  if (strings.length > MAX_CONSTANTS) kept.push(STRING_ATOM, ...extremes(strings));
  else kept.push(...strings.map(([atom]) => atom));
  kept.push(...(chains.length > MAX_CHAINS ? extremeChains(chains) : chains));
  const losesIdentities = objects.length > MAX_OBJECTS;
  kept.push(
    ...(losesIdentities ? objects.map(({ shape, of }) => objectAtom(shape, 0, of)) : objects),
  );
  for (const group of closures.values()) {
    kept.push(...(group.length > MAX_CLOSURES ? [group.reduce(mergeClosures)] : group));
  }
  return kept.length === atoms.length && !losesIdentities ? atoms : setOf(kept);
}

function extremes(sized: [Atom, number][]): Atom[] {
  const sorted = sized.toSorted(([, a], [, b]) => a - b);
  return [...sorted.slice(0, 1), ...sorted.slice(-1)].map(([atom]) => atom);
}

function extremeChains(chains: LibraryAtom[]): Atom[] {
  const states = new Set(chains.map((chain) => chain.state));
  return [...states].flatMap((state) =>
    extremes(chains.filter((chain) => chain.state === state).map((chain) => [chain, chain.length])),
  );
}

export function mergeClosures(a: FunctionAtom, b: FunctionAtom): FunctionAtom {
  // Closures that are kept in the object that they capture would otherwise nest without end.
  const both = (own: Value, other = NEVER): Value =>
    join(truncate(own, MERGED_DEPTH), truncate(other, MERGED_DEPTH));
  const captures = a.captures.map((value, index) => both(value, b.captures[index]));
  const self = a.self ? both(a.self, b.self) : b.self;
  const bound = a.bound?.map((value, index) => join(value, b.bound?.[index] ?? NEVER));
  return functionAtom(a.def, a.site, captures, self, bound);
}
