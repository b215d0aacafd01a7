import { functionAtom, objectAtom } from '../../values/atoms.js';
import { mix, setOf } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { elementOf, isOpen } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
  atomsOf,
  make,
  NEVER,
  NUMBER,
  Slot,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { tableOf, type BuiltinFunction, type Method } from './builtin.js';

/**
 * Gives code some functions, like a promise's `resolve`, and tells what each was called with.
 * They are objects that gain an element at each call, so the engine's mutations carry the values.
 */
export function collect(
  run: Activation,
  site: Site,
  count: number,
  body: (collectors: Value[]) => unknown,
): Value[] {
  const collectors = Array.from({ length: count }, (_, index) =>
    make({
      atoms: [objectAtom('object', mix(site.id, index))],
      fields: new Map([[Slot.collects, UNDEFINED]]),
    }),
  );
  const filled = run.watch(tupleOf(collectors), () => body(collectors));
  return (filled.items ?? []).map(({ element }) => element ?? NEVER);
}

function apply(run: Activation, callee: Value, self: Value, list: Value, call: Invocation): Value {
  const isOpenEnded = isOpen(list);
  const args = isOpenEnded ? Array<Value>(3).fill(elementOf(list)) : (list.items ?? []);
  return run.call(callee, { ...call, node: undefined, self, args, isOpenEnded });
}

export const FUNCTION_METHODS = tableOf<Method>({
  call: (run, callee, call) => {
    const [self = UNDEFINED, ...args] = call.args;
    return atomsOf(callee, 'function').length > 0
      ? run.call(callee, { ...call, node: undefined, self, args })
      : undefined;
  },
  apply: (run, callee, call) => {
    const [self = UNDEFINED, list = tupleOf([])] = call.args;
    return atomsOf(callee, 'function').length > 0
      ? apply(run, callee, self, list, call)
      : undefined;
  },
  bind: (_, callee, { args: [self = UNDEFINED, ...bound] }) => {
    const atoms = atomsOf(callee, 'function').map((it) =>
      functionAtom(
        it.def,
        it.site,
        it.captures,
        it.def.thisSlot === undefined ? undefined : (it.self ?? self),
        [...(it.bound ?? []), ...bound],
      ),
    );
    return atoms.length > 0 ? make({ atoms: setOf(atoms) }) : undefined;
  },
});

function schedule(firstArgument: number): BuiltinFunction {
  return (run, { args, site }) => {
    run.defer(args[0] ?? UNKNOWN, args.slice(firstArgument), site);
    return NUMBER;
  };
}

export const SCHEDULING_FUNCTIONS = tableOf<BuiltinFunction>({
  'setTimeout setInterval': schedule(2),
  'setImmediate queueMicrotask process.nextTick requestAnimationFrame': schedule(1),
  'clearTimeout clearInterval clearImmediate': () => UNDEFINED,
  'Reflect.apply': (run, call) => {
    const [callee = UNKNOWN, self = UNDEFINED, list = UNKNOWN] = call.args;
    return apply(run, callee, self, list, call);
  },
  'Reflect.construct': (run, call) => {
    const [callee = UNKNOWN, list = UNKNOWN] = call.args;
    return apply(run, callee, UNDEFINED, list, { ...call, isNew: true });
  },
  // A proxy of an empty object exists for its traps.
  Proxy: (_, { args: [target = UNKNOWN] }) => (target.holds === 0 ? join(target, UNKNOWN) : target),
});
