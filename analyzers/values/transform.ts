import { compact, mapShared } from '../collections.js';
import { functionAtom, isExact, isNullish, isText, isUnknown } from './atoms.js';
import { Holds } from './holds.js';
import { mapSet, mix, setOf, union } from './identity.js';
import { limitLabels } from './label-bounds.js';
import type { Atom, Facts, Label, Parts, Value } from './types.js';
import {
  assemble,
  copyOf,
  isDull,
  isNever,
  labelsIn,
  make,
  NEVER,
  remake,
  Slot,
  UNKNOWN,
} from './value.js';

type Fields = ReadonlyMap<string, Value>;
type Mapper = (child: Value, isElement: boolean) => Value;

/** Maps the values directly inside, what functions capture included. */
export function mapChildren(value: Value, map: Mapper): Value {
  if (value.depth === 0) return value;
  const atoms = value.holds & Holds.code ? mapCaptures(value.atoms, map) : value.atoms;
  const fields = value.fields && mapFields(value.fields, map);
  const items = value.items && mapValues(value.items, map);
  const element = value.element && map(value.element, true);
  const isSame =
    atoms === value.atoms &&
    fields === value.fields &&
    items === value.items &&
    element?.id === value.element?.id;
  if (isSame) return value;
  return assemble(setOf(atoms), value.labels, fields, value.guards, element, items, value.fixed);
}

function mapCaptures(atoms: readonly Atom[], map: Mapper): readonly Atom[] {
  return mapShared(atoms, (atom) => {
    if (atom.kind !== 'function') return atom;
    const captures = mapValues(atom.captures, map);
    const self = atom.self && map(atom.self, false);
    const bound = atom.bound && mapValues(atom.bound, map);
    const isSame = captures === atom.captures && self?.id === atom.self?.id && bound === atom.bound;
    return isSame ? atom : functionAtom(atom.def, atom.site, captures, self, bound);
  });
}

function mapFields(fields: Fields, map: Mapper): Fields {
  let copy: Map<string, Value> | undefined;
  for (const [key, child] of fields) {
    const mapped = map(child, false);
    if (mapped.id !== child.id) (copy ??= copyOf(fields)).set(key, mapped);
  }
  return copy ?? fields;
}

function mapValues(values: readonly Value[], map: Mapper): readonly Value[] {
  if (values.length === 0) return values;
  return mapShared(values, (value) => {
    const mapped = map(value, false);
    return mapped.id === value.id ? value : mapped;
  });
}

/** Rewrites from the leaves up, entering only what `isAffected`. Shared parts are visited once. */
export function rewriter(
  isAffected: (value: Value) => boolean,
  change: Mapper,
): (value: Value) => Value {
  let done: Map<number, Value> | undefined;
  const visit: Mapper = (value, isElement) => {
    if (!isAffected(value)) return value;
    const key = isElement ? -value.id : value.id;
    let result = done?.get(key);
    if (!result) {
      result = change(mapChildren(value, visit), isElement);
      (done ??= new Map()).set(key, result);
    }
    return result;
  };
  return (value) => visit(value, false);
}

/** Maps every label inside the values that hold one of the `holds` bits. */
export function labelMapper(
  holds: number,
  map: (label: Label) => Label | undefined,
): (value: Value) => Value {
  return rewriter(
    (value) => (value.holds & holds) !== 0,
    (value) => {
      const labels = mapSet(value.labels, map);
      return labels === value.labels ? value : remake(value, { labels });
    },
  );
}

/** Visits each value inside once, entering only what `isAffected`. */
export function visitAll(
  values: readonly Value[],
  isAffected: (value: Value) => boolean,
  visit: (value: Value) => void,
): void {
  const seen = new Set<number>();
  const enter = (value: Value): void => {
    if (!isAffected(value) || seen.has(value.id)) return;
    seen.add(value.id);
    visit(value);
    if (value.depth === 0) return;
    value.fields?.forEach(enter);
    value.items?.forEach(enter);
    if (value.element) enter(value.element);
    for (const atom of value.atoms) {
      if (atom.kind !== 'function') continue;
      atom.captures.forEach(enter);
      atom.bound?.forEach(enter);
      if (atom.self) enter(atom.self);
    }
  };
  values.forEach(enter);
}

/** Forgets the structure, and keeps where all of it came from. */
export function flatten(value: Value, atoms: readonly Atom[] = UNKNOWN.atoms): Value {
  return assemble(atoms, limitLabels(labelsIn(value)));
}

export function truncate(value: Value, depth: number): Value {
  if (value.depth <= depth) return value;
  if (depth === 0) return flatten(value, union(value.atoms.filter(isLeaf), UNKNOWN.atoms));
  const done = new Map<number, Value>();
  const cut = (child: Value, left: number): Value => {
    if (child.depth <= left || left === 0) return truncate(child, left);
    const key = mix(child.id, left);
    const result = done.get(key) ?? mapChildren(child, (inner) => cut(inner, left - 1));
    done.set(key, result);
    return result;
  };
  return cut(value, depth);
}

/** Flattens the nested data inside that holds nothing telling. */
export function withoutDullParts(value: Value): Value {
  const prune = rewriter(
    (child) => child.size > 1 && !isDull(child),
    (child) => mapChildren(child, flattenIfDull),
  );
  return isDull(value) ? truncate(value, 1) : prune(value);
}

function flattenIfDull(value: Value): Value {
  return isDull(value) && value.depth > 0 ? truncate(value, 0) : value;
}

function isLeaf(atom: Atom): boolean {
  return atom.kind === 'object' ? atom.of !== undefined : atom.kind !== 'function';
}

/** The part of a value that is one of some of its atoms. */
export function filterAtoms(value: Value, keep: (atom: Atom) => boolean): Value {
  if (value.atoms.every(keep)) return value;
  const atoms = compact(value.atoms.filter(keep));
  if (atoms.length === 0) return NEVER;
  const guards = value.guards && guardsOfAtoms(value.guards, atoms);
  const isBlank = atoms.every((atom) => isExact(atom) && !atom.value);
  if (isBlank) return make({ atoms, guards });
  return remake(value, { atoms, guards, ...partsOf(value, atoms) });
}

function guardsOfAtoms(
  guards: ReadonlyMap<number, Facts>,
  atoms: readonly Atom[],
): Parts['guards'] {
  const kept = [...guards].filter(([id]) => atoms.some((atom) => atom.id === id));
  return kept.length > 0 ? new Map(kept) : undefined;
}

/** Text has no fields and a plain object has no items, whatever it was joined with. */
function partsOf({ fields }: Value, atoms: readonly Atom[]): Partial<Parts> {
  if (atoms.every((atom) => isText(atom) || isNullish(atom))) {
    const parsed = fields?.get(Slot.parsed);
    return {
      fields: parsed && new Map([[Slot.parsed, parsed]]),
      items: undefined,
      element: undefined,
    };
  }
  const mayBeList = atoms.some((it) =>
    it.kind === 'object' ? it.shape !== 'object' : isUnknown(it),
  );
  return mayBeList ? {} : { items: undefined };
}

export function functionsIn(values: readonly Value[]): Value[] {
  return values
    .map((it) => filterAtoms(it, ({ kind }) => kind === 'function'))
    .filter((it) => !isNever(it));
}
