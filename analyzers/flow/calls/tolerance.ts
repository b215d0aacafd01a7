import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import type { Activation } from '../activation.js';

/** Runs code whose failure, and whose checks, the caller cannot count on. */
export function tolerantly(run: Activation, body: () => Value): Value {
  const skipped = run.state.fork();
  const result = body();
  run.state = skipped.merge(run.state);
  return result;
}

/** What a callback resolves to, when a library may or may not call it. */
export function resultOfCallback(
  run: Activation,
  callback: Value,
  args: readonly Value[],
  site: Site,
): Value {
  return tolerantly(run, () => run.awaited(run.callBack(callback, args, site), site));
}
