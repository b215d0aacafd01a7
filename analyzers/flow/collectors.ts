import { objectAtom } from '../values/atoms.js';
import { mix } from '../values/identity.js';
import type { Site } from '../values/site.js';
import type { Value } from '../values/types.js';
import { make, NEVER, Slot, tupleOf, UNDEFINED } from '../values/value.js';
import type { Activation } from './activation.js';

/**
 * A function such as a promise's `resolve`, which notes what it is called with. It is an object
 * that gains an element at each call, so the engine's mutations carry the values.
 */
export function collector(site: Site, index: number): Value {
  return make({
    atoms: [objectAtom('object', mix(site.id, index))],
    fields: new Map([[Slot.collects, UNDEFINED]]),
  });
}

/** Gives code some collectors, and tells what each was called with. */
export function collect(
  run: Activation,
  site: Site,
  count: number,
  body: (collectors: Value[]) => unknown,
): Value[] {
  const collectors = Array.from({ length: count }, (_, index) => collector(site, index));
  const filled = run.watch(tupleOf(collectors), () => body(collectors));
  return (filled.items ?? []).map(({ element }) => element ?? NEVER);
}
