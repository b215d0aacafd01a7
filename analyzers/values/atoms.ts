import type { FunctionDef } from '../lower/ir.js';
import { HOLE } from '../schema/model.js';
import { EMPTY, hashAll, hashText, mix } from './identity.js';
import type { Site } from './site.js';
import type {
  Atom,
  ClassAtom,
  ConstantAtom,
  FunctionAtom,
  ObjectAtom,
  ObjectShape,
  OpaqueAtom,
  Primitive,
  Value,
} from './types.js';

const STATEMENT =
  /^\s*(?:select\s[^]*\sfrom\s|(?:insert|replace)\s[\w\s]*into\s|update\s+\S+\s+(?:\w+\s+){0,2}set\s|delete\s+from\s|with\s+(?:recursive\s+)?\S+\s+as\s*\()/i;

export function constantAtom(value: Primitive): ConstantAtom {
  const id = typeof value === 'string' ? hashText(value) : mix(hashText(String(value)), 1);
  return { kind: 'constant', id, value, isSql: typeof value === 'string' && isStatement(value) };
}

export function opaqueAtom(type: OpaqueAtom['type'], name?: string): OpaqueAtom {
  return { kind: 'opaque', id: mix(hashText(type + (name ?? '')), 2), type, name };
}

const SHAPE_IDS = { object: 3, array: 4, map: 5, set: 6, promise: 7, iterator: 8 };

export function objectAtom(shape: ObjectShape, ref = 0, of?: ClassAtom): ObjectAtom {
  return { kind: 'object', id: mix(mix(ref, SHAPE_IDS[shape]), of?.id ?? 0), shape, ref, of };
}

export function functionAtom(
  def: FunctionDef,
  site: Site,
  captures: readonly Value[],
  self?: Value,
  bound?: readonly Value[],
): FunctionAtom {
  // An implicit constructor and a class's static code share a span, but never a name.
  const code = mix(site.id, def.name.length + def.params.length);
  const id = hashAll(mix(hashAll(code, captures), self?.id ?? 0), bound ?? EMPTY);
  return { kind: 'function', id, def, site, captures, self, bound };
}

export const ANY_ATOM = opaqueAtom('any');
/** Just as unknown, but exactly what a stand-in among its labels stands for. */
export const STAND_IN_ATOM: OpaqueAtom = Object.assign(opaqueAtom('any'), { id: ANY_ATOM.id + 1 });
export const STAND_IN_ATOMS = [STAND_IN_ATOM];
export const STRING_ATOM = opaqueAtom('string');
export const NUMBER_ATOM = opaqueAtom('number');
export const UNDEFINED_ATOM = constantAtom(undefined);
export const TRUE_ATOM = constantAtom(true);
export const FALSE_ATOM = constantAtom(false);

/** A constant with no unknown piece. */
export function isExact(atom: Atom): atom is ConstantAtom {
  return atom.kind === 'constant' && !(typeof atom.value === 'string' && atom.value.includes(HOLE));
}

export function isNullish(atom: Atom): boolean {
  return atom.kind === 'constant' && (atom.value === undefined || atom.value === null);
}

export function mayBeNullish(atom: Atom): boolean {
  return isNullish(atom) || atom.kind === 'library' || isUnknown(atom);
}

export function mayBeTruthy(atom: Atom): boolean {
  return atom.kind !== 'constant' || Boolean(atom.value);
}

/** Functions and wrappers are often optional, but then `undefined` stands beside them. */
export function mayBeFalsy(atom: Atom): boolean {
  if (atom.kind === 'constant') return !atom.value;
  return atom.kind === 'opaque' || atom.kind === 'library';
}

export function isUnknown(atom: Atom): boolean {
  return atom.kind === 'opaque' && (atom.type === 'any' || atom.type === 'foreign');
}

export function isText(atom: Atom): boolean {
  return atom.kind === 'constant' ? typeof atom.value === 'string' : atom.id === STRING_ATOM.id;
}

export function isNumber(atom: Atom): boolean {
  return atom.kind === 'constant' ? typeof atom.value === 'number' : atom.id === NUMBER_ATOM.id;
}

function isStatement(text: string): boolean {
  return text.length > 14 && STATEMENT.test(text);
}

export function isArray(atom: Atom): boolean {
  return atom.kind === 'object' && atom.shape === 'array';
}

export function mayBeArray(atom: Atom): boolean {
  return isArray(atom) || isUnknown(atom) || atom.kind === 'library';
}

export function isTrulyUnknown(atom: Atom): boolean {
  return isUnknown(atom) && atom !== STAND_IN_ATOM;
}
