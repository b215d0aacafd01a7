import { mix } from '../../values/identity.js';
import { onlyString } from '../../values/read.js';
import { refsOf } from '../../values/refs.js';
import { visitAll } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { refBit } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { type Inputs, valuesOf } from '../effects.js';

/** In characters. */
const MAX_FACTORY = 800;

/**
 * The identity of an object that is made here. It differs between the rounds of an unrolled loop,
 * and from that of an object which a factory made earlier and is now given, as in `pair(pair())`.
 */
export function allocate(run: Activation, place: number): number {
  let ref = run.round === 0 ? place : mix(place, run.round);
  const { def } = run.frame.callee;
  if (def.end - def.start > MAX_FACTORY) return ref;
  while (isGiven(run.frame, ref)) ref = mix(ref, 1);
  return ref;
}

/** `on(name, listener)` makes a list for each name, and they must not be taken for one. */
export function allocateEmpty(run: Activation, place: number): number {
  const [name] = run.frame.args;
  return allocate(run, name && onlyString(name) !== undefined ? mix(place, name.id) : place);
}

function isGiven(inputs: Inputs, ref: number): boolean {
  const bit = refBit(ref);
  const mayHold = ({ refs }: Value): boolean => (refs & bit) !== 0;
  const given = valuesOf(inputs);
  if (!given.some(mayHold)) return false;
  let isFound = false;
  visitAll(given, mayHold, (value) => {
    isFound ||= refsOf(value).includes(ref);
  });
  return isFound;
}
