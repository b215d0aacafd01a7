import { saysTreatment } from '../vocabulary/text.js';
import {
  ANY_ATOM,
  constantAtom,
  FALSE_ATOM,
  NUMBER_ATOM,
  objectAtom,
  STRING_ATOM,
  TRUE_ATOM,
  UNDEFINED_ATOM,
} from './atoms.js';
import { Holds, holdsOfLabel } from './holds.js';
import { EMPTY, hashAll, hashText, type IdSet, mapSet, mix, setOf, union } from './identity.js';
import { limitLabels } from './label-bounds.js';
import { CALLER, OUTSIDE, sealed } from './labels.js';
import type { Atom, Label, ObjectShape, Parts, Primitive, Value } from './types.js';
import { spend } from './work.js';

const MAX_LABELS_INSIDE = 128;
/** The width of the Bloom filter in `Value.refs`, which leaves out the sign bit. */
const REF_BITS = 31;
const PROMISE_ATOMS = [objectAtom('promise')];

/** Fields that stand for a value's internal state. No program can name them. */
export const Slot = {
  awaited: '\0awaited',
  rejected: '\0rejected',
  /** What a JSON string parses back to. */
  parsed: '\0parsed',
  /** What calling it gives. */
  called: '\0called',
  keys: '\0keys',
  /** What iterating over it gives, when it is not itself a collection. */
  iterated: '\0iterated',
  /** What a list of pieces of text was split at. */
  separator: '\0separator',
  /** Marks a function, such as `resolve`, whose arguments become its elements. */
  collects: '\0collects',
  /** The length of a list of matches. */
  matches: '\0matches',
  box: '\0box',
  prototype: '\0prototype',
  /** What a library class that it extends has made. */
  inherited: '\0inherited',
  /** What a library makes of it as a subclass, such as a tool. */
  role: '\0role',
  entry: '\0entry ',
  getter: '\0get ',
  setter: '\0set ',
} as const;

export function isSlot(key: string): boolean {
  return key.charCodeAt(0) === 0;
}

export function refBit(ref: number): number {
  return ref === 0 ? 0 : 1 << (ref % REF_BITS);
}

export function make(parts: Partial<Parts> & Pick<Parts, 'atoms'>): Value {
  const { atoms, labels, fields, items, fixed, element, guards } = parts;
  return assemble(atoms, labels, fields, guards, element, items, fixed);
}

/** Every value is made here, so this is written for speed. Hot paths call it with no object between. */
export function assemble(
  atoms: Parts['atoms'],
  labels: Parts['labels'] = EMPTY,
  fields?: Parts['fields'],
  guards?: Parts['guards'],
  element?: Value,
  items?: Parts['items'],
  sureItems?: number,
): Value {
  // One count that V8 holds as a float would change the layout of every value.
  const fixed = items ? (sureItems ?? items.length) | 0 : 0;
  const value: Draft = {
    id: NaN,
    atoms,
    labels,
    fields,
    items,
    fixed,
    element,
    guards,
    holds: 0,
    refs: 0,
    depth: 0,
    size: 1,
    allLabels: undefined,
  };
  spend(atoms.length + labels.length + (fields?.size ?? 0));
  let id = fixed;
  for (const atom of atoms) {
    id = mix(id, atom.id);
    absorbAtom(value, atom);
  }
  for (const label of labels) {
    id = mix(id, label.id);
    value.holds |= holdsOfLabel(label);
  }
  if (fields) {
    for (const [key, child] of fields) id = mix(id + hashText(key), absorbData(value, child));
  }
  if (items) {
    id = mix(id, 1);
    for (const child of items) id = mix(id, absorbData(value, child));
  }
  if (element) id = mix(mix(id, 2), absorbData(value, element));
  if (guards) {
    for (const [atom, facts] of guards) id = hashAll(mix(id, atom), facts);
    value.holds |= Holds.guards;
  }
  value.id = id;
  return value;
}

type Draft = { -readonly [Key in keyof Value]: Value[Key] };

function absorbAtom(value: Draft, atom: Atom): void {
  if (atom.kind === 'constant') {
    if (atom.isSql) value.holds |= Holds.sql;
    else if (saysTreatment(atom.value)) value.holds |= Holds.pinned;
    return;
  }
  if (atom.kind === 'object') value.refs |= refBit(atom.ref);
  if (atom.kind === 'wrapper') value.holds |= Holds.wrapper;
  else if (isCode(atom)) value.holds |= Holds.code;
  if (atom.kind !== 'function') return;
  for (const captured of atom.captures) absorb(value, captured);
  for (const bound of atom.bound ?? EMPTY) absorb(value, bound);
  if (atom.self) absorb(value, atom.self);
}

function absorb(value: Draft, child: Value): void {
  value.holds |= child.holds;
  value.refs |= child.refs;
  if (child.depth >= value.depth) value.depth = child.depth + 1;
}

/** Gives the child's id. */
function absorbData(value: Draft, child: Value): number {
  absorb(value, child);
  value.size += child.size;
  return child.id;
}

/** It holds nothing that any rule could ask about. */
export function isDull(value: Value): boolean {
  return !(value.holds & Holds.telling);
}

export function isCode(atom: Atom): boolean {
  const { kind } = atom;
  if (kind === 'object') return atom.of !== undefined;
  return kind === 'function' || kind === 'library' || kind === 'class' || kind === 'tool';
}

export function remake(value: Value, changes: Partial<Parts>): Value {
  const { atoms = value.atoms, labels = value.labels } = changes;
  return assemble(
    atoms,
    labels,
    ('fields' in changes ? changes : value).fields,
    ('guards' in changes ? changes : value).guards,
    ('element' in changes ? changes : value).element,
    ('items' in changes ? changes : value).items,
    ('fixed' in changes ? changes : value).fixed,
  );
}

export const NEVER = make({ atoms: EMPTY });
export const UNKNOWN = single(ANY_ATOM);
export const STRING = single(STRING_ATOM);
export const NUMBER = single(NUMBER_ATOM);
export const UNDEFINED = single(UNDEFINED_ATOM);
export const TRUE = single(TRUE_ATOM);
export const FALSE = single(FALSE_ATOM);
export const BOOLEAN = make({ atoms: setOf([TRUE_ATOM, FALSE_ATOM]) });

export const SESSION = labelled(UNKNOWN, [CALLER]);
export const INPUT = labelled(UNKNOWN, [OUTSIDE]);

export function single(atom: Atom): Value {
  return assemble([atom]);
}

export function constant(value: Primitive): Value {
  return single(constantAtom(value));
}

export function objectOf(fields: Iterable<readonly [string, Value]>, ref = 0): Value {
  return make({ atoms: [objectAtom('object', ref)], fields: new Map(fields) });
}

export function tupleOf(items: readonly Value[], ref = 0): Value {
  return make({ atoms: [objectAtom('array', ref)], items });
}

export function listOf(element: Value, ref = 0, shape: ObjectShape = 'array'): Value {
  const atoms = [objectAtom(shape, ref)];
  return make({ atoms, element: isNever(element) ? undefined : element });
}

export function promiseOf(value: Value): Value {
  return assemble(PROMISE_ATOMS, EMPTY, new Map<string, Value>().set(Slot.awaited, value));
}

export function labelled(value: Value, labels: IdSet<Label>): Value {
  const merged = union(value.labels, labels);
  if (merged === value.labels) return value;
  const { atoms, fields, guards, element, items, fixed } = value;
  return assemble(atoms, merged, fields, guards, element, items, fixed);
}

export function withField(value: Value, key: string, child: Value): Value {
  if (value.fields?.get(key)?.id === child.id) return value;
  return remake(value, { fields: copyOf(value.fields).set(key, child) });
}

/** Several times quicker than `new Map(fields)`. */
export function copyOf(fields: Parts['fields']): Map<string, Value> {
  const copy = new Map<string, Value>();
  fields?.forEach((child, key) => copy.set(key, child));
  return copy;
}

export function isNever(value: Value): boolean {
  return value.atoms.length === 0;
}

export function hasShape(value: Value, shape: ObjectShape): boolean {
  return value.atoms.some((atom) => atom.kind === 'object' && atom.shape === shape);
}

export function atomsOf<Kind extends Atom['kind']>(
  value: Value,
  kind: Kind,
): Extract<Atom, { kind: Kind }>[] {
  return value.atoms.filter((atom): atom is Extract<Atom, { kind: Kind }> => atom.kind === kind);
}

/** The data directly inside a value. What its functions capture is not data. */
export function childrenOf(value: Value): Value[] {
  const children: Value[] = [];
  value.fields?.forEach((child) => children.push(child));
  if (value.items) children.push(...value.items);
  if (value.element) children.push(value.element);
  return children;
}

/** Every label that serialising the value would expose. */
export function labelsIn(value: Value): IdSet<Label> {
  const hasStandIn = value.holds & Holds.standIn;
  if (!hasStandIn && (value.depth === 0 || !(value.holds & Holds.labels))) return value.labels;
  return (value.allLabels ??= gatherLabels(value));
}

function gatherLabels(value: Value): IdSet<Label> {
  let labels = value.holds & Holds.standIn ? mapSet(value.labels, sealed) : value.labels;
  let isLimited = false;
  for (const child of childrenOf(value)) {
    const all = union(labels, labelsIn(child));
    if (all !== labels || !isLimited) labels = limitLabels(all, MAX_LABELS_INSIDE);
    isLimited = true;
  }
  return labels;
}

export function labelsInAll(values: readonly Value[]): IdSet<Label> {
  let labels: IdSet<Label> = EMPTY;
  for (const value of values) labels = union(labels, labelsIn(value));
  return labels;
}
