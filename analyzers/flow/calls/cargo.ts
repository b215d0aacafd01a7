// What a call may bring that no other call's frame can stand for: a function, a statement or a verdict.
import type { FunctionDef } from '../../lower/ir.js';
import { FALSE_ATOM, TRUE_ATOM } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, hashAll } from '../../values/identity.js';
import { isInstance } from '../../values/read.js';
import { visitAll } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { atomsOf, childrenOf } from '../../values/value.js';
import { type Frame, valuesOf } from '../effects.js';
import { holdsOf } from './frames.js';

/** How many helpers may lie between a function and its call of what it was given. */
const MAX_RELAYS = 2;

export function bringsFunction(value: Value): boolean {
  return (
    (value.holds & Holds.code) !== 0 && (isFunction(value) || childrenOf(value).some(isFunction))
  );
}

export function isFunction({ atoms }: Value): boolean {
  return atoms[0]?.kind === 'function';
}

/** Whether a frame calls a function that lies anywhere in its inputs. */
export function callsBack(frame: Frame): boolean {
  if (!(holdsOf(frame) & Holds.code)) return false;
  const given = new Set<FunctionDef>();
  visitAll(
    valuesOf(frame),
    ({ holds }) => (holds & Holds.code) !== 0,
    ({ atoms }) => {
      for (const atom of atoms) if (atom.kind === 'function') given.add(atom.def);
    },
  );
  return given.size > 0 && callsOneOf(given, frame, MAX_RELAYS);
}

function callsOneOf(defs: ReadonlySet<FunctionDef>, { effects }: Frame, relays: number): boolean {
  return effects.some((effect) => {
    if (effect.kind !== 'call') return false;
    const { frame } = effect;
    if (defs.has(frame.callee.def)) return true;
    return relays > 0 && (holdsOf(frame) & Holds.code) !== 0 && callsOneOf(defs, frame, relays - 1);
  });
}

/** A statement that some service keeps in a field is not what a call that holds the service is about. */
export function bringsSql(value: Value): boolean {
  if (!(value.holds & Holds.sql)) return false;
  if (atomsOf(value, 'constant').some(({ isSql }) => isSql)) return true;
  const captured = atomsOf(value, 'function').flatMap(({ captures }) => captures);
  return [...childrenOf(value), ...captured].some((it) => !isInstance(it) && bringsSql(it));
}

/** The outcome of a check, as in `invariant(isOwn)` or `unwrap({ ok })`, with what each outcome shows. */
export function bringsVerdict(value: Value): boolean {
  return (value.holds & Holds.guards) !== 0 && [value, ...childrenOf(value)].some(isVerdict);
}

function isVerdict({ guards }: Value): boolean {
  if (!guards) return false;
  const [ifTrue = EMPTY, ifFalse = EMPTY] = [TRUE_ATOM, FALSE_ATOM].map(({ id }) => guards.get(id));
  return hashAll(0, ifTrue) !== hashAll(0, ifFalse);
}
