import { objectAtom } from '../../values/atoms.js';
import { without } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { guarded } from '../../values/refine.js';
import type { Site } from '../../values/site.js';
import { functionsIn } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  listOf,
  NEVER,
  objectOf,
  promiseOf,
  remake,
  Slot,
  STRING,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { collect, collector } from '../calls/collectors.js';
import { RESOLVER } from '../operations/asynchrony.js';
import { type BuiltinFunction, type Method, tableOf } from './builtin.js';

/** Runs code as if after an `await`. What it establishes holds once its promise is awaited. */
function later(run: Activation, body: () => Value): Value {
  const skipped = run.state.fork();
  let value = NEVER;
  run.uncertainty++;
  const { thrown, state } = run.attempt(() => {
    value = body();
  });
  run.uncertainty--;
  const fulfilled = run.state.isDead
    ? NEVER
    : guarded(value, without(run.state.facts, skipped.facts));
  run.state = skipped.merge(run.state.isDead ? state : run.state);
  return rejectedWith(promiseOf(fulfilled), thrown);
}

function rejectedWith(promise: Value, reason: Value): Value {
  return reason.holds === 0 ? promise : withField(promise, Slot.rejected, reason);
}

function reasonOf(promise: Value): Value {
  return join(promise.fields?.get(Slot.rejected) ?? NEVER, UNKNOWN);
}

function isHandler({ atoms }: Value): boolean {
  return atoms.some(({ kind }) => kind !== 'constant');
}

function then(
  run: Activation,
  promise: Value,
  onFulfilled: Value,
  onRejected: Value,
  { site, isAwaited }: Invocation,
): Value {
  const handle = (handler: Value, value: Value): Value => {
    if (!isAwaited && capturesVariable(handler)) run.revisit(handler, [value], site);
    return run.awaited(run.call(handler, { site, args: [value] }), site);
  };
  const isCaught = isHandler(onRejected);

  const source =
    isCaught && promise.fields?.has(Slot.rejected)
      ? withField(promise, Slot.rejected, NEVER)
      : promise;
  const fulfilled = later(run, () => {
    const value = run.awaited(source, site);
    return isHandler(onFulfilled) ? handle(onFulfilled, value) : value;
  });
  return isCaught
    ? join(
        fulfilled,
        later(run, () => handle(onRejected, reasonOf(promise))),
      )
    : fulfilled;
}

/** The code after the call may assign to it before the handler runs. */
function capturesVariable(handler: Value): boolean {
  return atomsOf(handler, 'function').some(({ captures }) =>
    captures.some(({ fields }) => fields?.has(Slot.box)),
  );
}

function makePromise(run: Activation, { args: [executor = UNKNOWN], site }: Invocation): Value {
  let thrown = NEVER;
  const [resolved = NEVER, rejected = NEVER] = collect(run, site, 2, (collectors) => {
    ({ thrown } = run.attempt(() => run.callBack(executor, collectors, site)));
  });
  const isPending = isNever(resolved);
  const promise = later(run, () => run.awaited(isPending ? UNKNOWN : resolved, site));
  const settled = rejectedWith(promise, joinAll([rejected, thrown, reasonOf(promise)]));
  return isPending ? withField(settled, RESOLVER, collector(site, 0)) : settled;
}

function outcomeOf(run: Activation, item: Value, site: Site): Value {
  const settled = later(run, () => run.awaited(item, site));
  const value = join(settled.fields?.get(Slot.awaited) ?? NEVER, UNDEFINED);
  return objectOf(Object.entries({ status: STRING, value, reason: reasonOf(settled) }));
}

function mapItems(run: Activation, list: Value, site: Site, map: (item: Value) => Value): Value {
  if (!list.items) return listOf(map(joinAll(run.iterate(list, site))));
  return remake(list, {
    atoms: [objectAtom('array', site.id)],
    items: list.items.map(map),
    element: list.element && map(list.element),
  });
}

export const PROMISE_METHODS = tableOf<Method>({
  then: (run, promise, call) =>
    then(run, promise, call.args[0] ?? UNDEFINED, call.args[1] ?? UNDEFINED, call),
  catch: (run, promise, call) => then(run, promise, UNDEFINED, call.args[0] ?? UNDEFINED, call),
  finally: (run, promise, { args, site }) => {
    for (const callback of functionsIn(args)) run.callBack(callback, [], site);
    return promise;
  },
});

export const PROMISE_FUNCTIONS = tableOf<BuiltinFunction>({
  'Promise.resolve': (run, { args: [value = UNDEFINED], site }) =>
    later(run, () => run.awaited(value, site)),
  'Promise.reject': (_, { args: [reason = UNDEFINED] }) =>
    withField(promiseOf(NEVER), Slot.rejected, reason),
  'Promise.all': (run, { args: [list = UNKNOWN], site }) =>
    later(run, () => mapItems(run, list, site, (item) => run.awaited(item, site))),
  'Promise.allSettled': (run, { args: [list = UNKNOWN], site }) =>
    promiseOf(mapItems(run, list, site, (item) => outcomeOf(run, item, site))),
  'Promise.race Promise.any': (run, { args: [list = UNKNOWN], site }) =>
    joinAll(run.iterate(list, site).map((item) => later(run, () => run.awaited(item, site)))),
  Promise: makePromise,
  'Promise.withResolvers': (_, { site }) => {
    const resolve = collector(site, 0);
    const promise = withField(promiseOf(UNKNOWN), RESOLVER, resolve);
    return objectOf(Object.entries({ promise, resolve, reject: collector(site, 1) }));
  },
});
