import { objectAtom } from '../../values/atoms.js';
import { mix } from '../../values/identity.js';
import { fieldOf, onlyConstant } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
  constant,
  make,
  NEVER,
  promiseOf,
  Slot,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';

/**
 * A function such as a promise's `resolve`, which notes what it is called with. It is an object
 * that gains an element at each call, so the engine's mutations carry the values.
 */
export function collector(site: Site, index: number, position = 0): Value {
  return make({
    atoms: [objectAtom('object', mix(site.id, index))],
    fields: new Map([[Slot.collects, constant(position)]]),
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

export function callCollector(run: Activation, callee: Value, { args }: Invocation): Value {
  const position = onlyConstant(fieldOf(callee, Slot.collects))?.value;
  run.mutate(callee, { kind: 'add', value: args[Number(position ?? 0)] ?? UNDEFINED });
  return UNDEFINED;
}

/** Holds a function that takes a Node callback, on what `promisify` has made of it. */
export const PROMISIFIED = '\0promisified';

export function callPromisified(
  run: Activation,
  original: Value,
  { args, site, self }: Invocation,
): Value {
  const done = collector(site, 0, 1);
  const { element } = run.watch(done, () =>
    run.call(original, { site, self, args: [...args, done] }),
  );
  return promiseOf(element ?? UNKNOWN);
}
