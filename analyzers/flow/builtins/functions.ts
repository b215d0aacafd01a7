import { functionAtom } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { has, setOf } from '../../values/identity.js';
import { CALLER } from '../../values/labels.js';
import { flatten, visitAll } from '../../values/transform.js';
import { join } from '../../values/join.js';
import type { FunctionAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  hasShape,
  make,
  NUMBER,
  remake,
  SESSION,
  STRING,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { isBuiltinFunction } from '../operations/ambient.js';
import { changed } from '../operations/changes.js';
import { spreadArguments } from '../syntax/call-expressions.js';
import { type BuiltinFunction, type Method, tableOf } from './builtin.js';

/** Reading a method fixes its receiver, but unlike `bind` only until it is given another object. */
function receiverOf(atom: FunctionAtom, given: Value): Value | undefined {
  if (atom.def.thisSlot === undefined) return undefined;
  const isOverridden = atom.bound === undefined && hasShape(given, 'object');
  return isOverridden ? given : (atom.self ?? given);
}

export function boundTo(callee: Value, self: Value, args: readonly Value[]): Value {
  const atoms = callee.atoms.map((it) =>
    it.kind === 'function'
      ? functionAtom(it.def, it.site, it.captures, receiverOf(it, self), [
          ...(it.bound ?? []),
          ...args,
        ])
      : it,
  );
  return remake(callee, { atoms: setOf(atoms) });
}

function isFunction(value: Value): boolean {
  return atomsOf(value, 'function').length > 0 || isBuiltinFunction(value);
}

function apply(run: Activation, callee: Value, self: Value, list: Value, call: Invocation): Value {
  const spread = spreadArguments(run, list, call.site);
  return run.call(boundTo(callee, self, []), { ...call, ...spread, node: undefined, self });
}

/** A proxy is taken for its target, with any text that its `get` trap adds. */
function makeProxy(
  run: Activation,
  { args: [target = UNKNOWN, handler], site }: Invocation,
): Value {
  // A proxy of an empty object exists for its traps.
  const trap = handler?.fields?.get('get');
  const proxy = target.holds === 0 ? join(target, holdsSession(trap) ? SESSION : UNKNOWN) : target;
  if (!trap || !(trap.holds & Holds.text)) return proxy;
  // The target's own members are known already, and would each be taken for any other.
  const added = flatten(run.callBack(trap, [UNKNOWN, STRING], site));
  return added.holds & Holds.text
    ? changed(proxy, { kind: 'scatter', value: added }, false)
    : proxy;
}

/** A trap that has captured the session forwards to a client of the session's. */
function holdsSession(trap: Value = UNKNOWN): boolean {
  let isFound = false;
  visitAll(
    [trap],
    ({ holds }) => (holds & Holds.ambient) !== 0,
    ({ labels }) => (isFound ||= has(labels, CALLER)),
  );
  return isFound;
}

export const FUNCTION_METHODS = tableOf<Method>({
  call: (run, callee, call) => {
    const [self = UNDEFINED, ...args] = call.args;
    if (!isFunction(callee)) return undefined;
    return run.call(boundTo(callee, self, []), { ...call, node: undefined, self, args });
  },
  apply: (run, callee, call) => {
    const [self = UNDEFINED, list = tupleOf([])] = call.args;
    return isFunction(callee) ? apply(run, callee, self, list, call) : undefined;
  },
  bind: (_, callee, { args: [self = UNDEFINED, ...args] }) => {
    const atoms = atomsOf(callee, 'function');
    return atoms.length > 0 ? boundTo(make({ atoms }), self, args) : undefined;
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
  Proxy: makeProxy,
});
