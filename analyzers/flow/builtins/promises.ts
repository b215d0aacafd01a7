import { isUnknown } from '../../values/atoms.js';
import { join, joinAll } from '../../values/join.js';
import { elementOf } from '../../values/read.js';
import { guarded } from '../../values/refine.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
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
import type { Activation } from '../activation.js';
import { functionsIn } from '../roles/callbacks.js';
import { tableOf, type BuiltinFunction, type Method } from './builtin.js';
import { collect } from './functions.js';

/** Runs code as if after an `await`. What it establishes holds once its promise is awaited. */
function later(run: Activation, body: () => Value, onRejected?: Value, site?: Site): Value {
  const skipped = run.state.fork();
  let value = NEVER;
  run.uncertainty++;
  const { thrown } = run.attempt(() => {
    value = body();
  });
  run.uncertainty--;
  const learnt = run.state.facts.filter((fact) => !skipped.facts.includes(fact));
  const fulfilled = run.state.isDead ? NEVER : guarded(value, learnt);
  run.state = skipped.merge(run.state);
  if (!onRejected || !site) {
    const promise = promiseOf(fulfilled);
    return thrown.holds === 0 ? promise : withField(promise, Slot.rejected, thrown);
  }
  const recovered = later(run, () =>
    run.awaited(run.call(onRejected, { site, args: [thrown] }), site),
  );
  return join(promiseOf(fulfilled), recovered);
}

function settleAll(run: Activation, list: Value, site: Site, map: (value: Value) => Value): Value {
  const settle = (item: Value): Value => map(run.awaited(item, site));
  if (!list.items) return listOf(settle(joinAll(run.iterate(list, site))));
  return remake(list, {
    items: list.items.map(settle),
    element: list.element && settle(list.element),
  });
}

export const PROMISE_METHODS = tableOf<Method>({
  then: (run, promise, { args: [onFulfilled = UNDEFINED, onRejected], site }) =>
    later(
      run,
      () => {
        const value = run.awaited(promise, site);
        const isGiven = onFulfilled.atoms.some((atom) => atom.kind !== 'constant');
        return isGiven ? run.awaited(run.call(onFulfilled, { site, args: [value] }), site) : value;
      },
      onRejected,
      site,
    ),
  catch: (run, promise, { args: [onRejected], site }) =>
    later(run, () => run.awaited(promise, site), onRejected, site),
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
    later(run, () => settleAll(run, list, site, (value) => value)),
  'Promise.allSettled': (run, { args: [list = UNKNOWN], site }) => {
    const outcomeOf = (item: Value): Value => {
      const settled = later(run, () => run.awaited(item, site));
      const value = join(settled.fields?.get(Slot.awaited) ?? NEVER, UNDEFINED);
      return objectOf(
        Object.entries({
          status: STRING,
          value,
          reason: join(settled.fields?.get(Slot.rejected) ?? NEVER, UNKNOWN),
        }),
      );
    };
    return promiseOf(
      list.items && !list.element
        ? remake(list, { items: list.items.map(outcomeOf) })
        : listOf(outcomeOf(elementOf(list))),
    );
  },
  'Promise.race Promise.any': (run, { args: [list = UNKNOWN], site }) =>
    joinAll(run.iterate(list, site).map((item) => later(run, () => run.awaited(item, site)))),
  Promise: (run, { args: [executor = UNKNOWN], site }) => {
    const [resolved = NEVER, rejected = NEVER] = collect(run, site, 2, (collectors) =>
      run.callBack(executor, collectors, site),
    );
    const promise = later(run, () =>
      run.awaited(
        isNever(resolved) || resolved.atoms.every(isUnknown) ? join(resolved, UNKNOWN) : resolved,
        site,
      ),
    );
    return rejected.holds === 0 ? promise : withField(promise, Slot.rejected, rejected);
  },
});
