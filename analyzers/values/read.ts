import { flatMap } from '../collections.js';
import { isExact, isNullish, isUnknown } from './atoms.js';
import { Holds } from './holds.js';
import { has } from './identity.js';
import { join, joinAll } from './join.js';
import { alteredProposal, isChosen } from './labels.js';
import { ANY_KEY, unlistedField } from './members.js';
import { labelMapper } from './transform.js';
import type { LibraryAtom, Primitive, ProposalLabel, Value } from './types.js';
import { atomsOf, isNever, isSlot, NEVER, Slot, UNDEFINED } from './value.js';

const DIGIT_ZERO = 0x30;
const DIGIT_NINE = 0x39;

/** A field as data: no getter runs, and no method or library member is found. */
export function fieldOf(value: Value, key: string): Value {
  const listed = value.fields?.get(key);
  if (listed) return listed;
  if (isIndex(key)) return itemAt(value, Number(key));
  const keyed = value.element && !value.items && !isList(value) ? value.element : NEVER;
  return join(keyed, unlistedField(value, key) ?? UNDEFINED);
}

export function itemAt(value: Value, index: number): Value {
  const { items = [], fixed } = value;
  const exact = index < fixed ? items[index] : undefined;
  if (exact) return exact;
  const rest = join(joinAll(items.slice(Math.max(index, fixed))), chosenAt(value, index));
  return isNever(rest) || !value.atoms.some(isUnknown) ? join(rest, UNDEFINED) : rest;
}

/** A check of one item that a model has listed says nothing of the others. */
function chosenAt(list: Value, index: number): Value {
  const item = unplaced(list);
  // The pieces of one item's text are still that item.
  if (!(item.holds & Holds.proposal) || list.fields?.has(Slot.separator)) return item;
  const isListed = (label: ProposalLabel): boolean =>
    label.path.includes(ANY_KEY) && !has(list.labels, label);
  return labelMapper(Holds.proposal, (label) =>
    isChosen(label) && isListed(label) ? alteredProposal(label, { index }) : label,
  )(item);
}

/** Any one element of an array or other collection. */
export function elementOf(value: Value): Value {
  return join(value.items ? joinAll(value.items) : NEVER, unplaced(value));
}

function unplaced(value: Value): Value {
  return join(value.element ?? NEVER, unlistedField(value, ANY_KEY) ?? NEVER);
}

/** Any one field or element. */
export function anyMemberOf(value: Value): Value {
  return join(joinAll(entriesOf(value).map(([, child]) => child)), elementOf(value));
}

/** The elements one by one, followed by one value for those whose place is not known. */
export function elementsOf(value: Value): Value[] {
  const rest = unplaced(value);
  return [...(value.items ?? []), ...(isNever(rest) ? [] : [rest])];
}

/** The listed fields that may be there. */
export function entriesOf(value: Value): [string, Value][] {
  const entries: [string, Value][] = [];
  value.fields?.forEach((child, key) => {
    if (!isSlot(key) && !isUndefined(child)) entries.push([key, child]);
  });
  return entries;
}

/** It may have fields or elements that are not listed. */
export function isOpen(value: Value): boolean {
  return !isNever(unplaced(value));
}

export function isUndefined(value: Value): boolean {
  return value.atoms.every((atom) => atom.kind === 'constant' && atom.value === undefined);
}

export function isAbsent(value: Value): boolean {
  return value.atoms.every(isNullish);
}

export function isList(value: Value): boolean {
  return value.atoms.some((atom) => atom.kind === 'object' && atom.shape !== 'object');
}

/** The strings that it may be, unknown pieces marked with `HOLE`. */
export function stringsOf(value: Value): string[] {
  return flatMap(value.atoms, (atom) =>
    atom.kind === 'constant' && typeof atom.value === 'string' ? [atom.value] : [],
  );
}

/** The one constant that it surely is, in a box so that `undefined` can be told from no answer. */
export function onlyConstant(value: Value): { value: Primitive } | undefined {
  const [atom] = value.atoms;
  return value.atoms.length === 1 && atom && isExact(atom) ? atom : undefined;
}

export function onlyString(value: Value): string | undefined {
  const only = onlyConstant(value)?.value;
  return typeof only === 'string' ? only : undefined;
}

export function isConstant(value: Value): boolean {
  return value.atoms.every(isExact) && value.labels.length === 0;
}

/** The steps of a library path, from the import on. */
export function chainOf(atom: LibraryAtom): LibraryAtom[] {
  const chain: LibraryAtom[] = [];
  for (let step: LibraryAtom | undefined = atom; step; step = step.parent) chain.push(step);
  return chain.reverse();
}

/** Each library path that the value may be. */
export function chainsOf(value: Value): LibraryAtom[][] {
  return atomsOf(value, 'library').map(chainOf);
}

function isIndex(key: string): boolean {
  const code = key.charCodeAt(0);
  return code >= DIGIT_ZERO && code <= DIGIT_NINE && /^\d+$/.test(key);
}

/** It may be an instance of one of the project's classes. */
export function isInstance({ atoms }: Value): boolean {
  return atoms.some((atom) => atom.kind === 'object' && atom.of !== undefined);
}

/** The one word, such as `orders` or `shop.orders`, that the program has written here. */
export function onlyName(value: Value): string | undefined {
  const text = value.labels.length === 0 ? onlyString(value) : undefined;
  return text !== undefined && /^[\w.]+$/.test(text) ? text : undefined;
}
