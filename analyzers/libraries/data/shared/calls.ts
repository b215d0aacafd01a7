import { extended, flatMap } from '../../../collections.js';
import { elementsOf, chainsOf, fieldOf, isList, stringsOf } from '../../../values/read.js';
import type { LibraryAtom, LibraryCall, Value } from '../../../values/types.js';
import { atomsOf, UNDEFINED } from '../../../values/value.js';

export type Chain = readonly LibraryAtom[];

export interface Call extends LibraryCall {
  readonly name: string;
}

export function callsOf(chain: Chain): Call[] {
  return flatMap(chain, ({ name, call }) => (call ? extended(call, { name }) : []));
}

export function lastCall(chain: Chain): Call | undefined {
  return callsOf(chain).at(-1);
}

/** The last call with one of these names. */
export function findCall(chain: Chain, ...names: string[]): Call | undefined {
  return callsOf(chain).findLast(({ name }) => names.includes(name));
}

export function argument(call: Pick<LibraryCall, 'args'> | undefined, index = 0): Value {
  return call?.args.at(index) ?? UNDEFINED;
}

/** The members that are read after the last call. */
export function trailingMembers(chain: Chain): string[] {
  const start = Math.max(
    chain.findLastIndex(({ call }) => call),
    0,
  );
  return chain.slice(start + 1).map(({ name }) => name);
}

/** Of a builder that grows under conditions, the form with all that may be there. */
export function longestChain(value: Value): Chain | undefined {
  return longest(chainsOf(value));
}

export function longestString(value: Value): string | undefined {
  return longest(stringsOf(value));
}

export function stringArgument(
  call: Pick<LibraryCall, 'args'> | undefined,
  index = 0,
): string | undefined {
  return longestString(argument(call, index));
}

export function stringField(value: Value, key: string): string | undefined {
  return longestString(fieldOf(value, key));
}

/** For APIs that take `f(a, b)` and `f([a, b])` alike. */
export function flatten(values: readonly Value[]): Value[] {
  return values.flatMap((value) => (isList(value) ? elementsOf(value) : [value]));
}

/** The names among arguments that may be strings or arrays of them. */
export function namesIn(values: readonly Value[]): string[] {
  return flatten(values).flatMap(stringsOf);
}

export function isFunction(value: Value): boolean {
  return atomsOf(value, 'function').length > 0;
}

export function isObject(value: Value): boolean {
  return atomsOf(value, 'object').some(({ shape }) => shape === 'object');
}

export function mayBeOn(flag: Value): boolean {
  return flag.atoms.some((atom) => atom.kind !== 'constant' || Boolean(atom.value));
}

export function isSurelyOn(flag: Value): boolean {
  return mayBeOn(flag) && flag.atoms.every((atom) => atom.kind === 'constant' && atom.value);
}

export function mayBeUndefined(value: Value): boolean {
  return atomsOf(value, 'constant').some((atom) => atom.value === undefined);
}

export function isNull(value: Value): boolean {
  const given = value.atoms.filter((atom) => atom.kind !== 'constant' || atom.value !== undefined);
  return given.length > 0 && given.every((atom) => atom.kind === 'constant' && atom.value === null);
}

function longest<Item extends { length: number }>(items: Item[]): Item | undefined {
  return items.toSorted((a, b) => b.length - a.length)[0];
}
