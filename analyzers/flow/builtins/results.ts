import { fieldOf } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { FALSE, objectOf, TRUE, UNDEFINED } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { either, negate } from '../conditions/conditions.js';
import { type BuiltinFunction, tableOf } from './builtin.js';

// neverthrow's results. As with `{ ok }`, one field's guards say what each outcome shows.
const IS_OK = '\0isOk';

function success(value = UNDEFINED): Value {
  return objectOf([
    [IS_OK, TRUE],
    ['value', value],
  ]);
}

function failure(error = UNDEFINED): Value {
  return objectOf([
    [IS_OK, FALSE],
    ['error', error],
  ]);
}

export const RESULT_FUNCTIONS = tableOf<BuiltinFunction>({
  'neverthrow#ok neverthrow#okAsync': (_, { args }) => success(args[0]),
  'neverthrow#err neverthrow#errAsync': (_, { args }) => failure(args[0]),
});

/** Undefined for what is no result, or no method that is known. */
export function callResultMethod(
  run: Activation,
  result: Value,
  name: string,
  { args: [first = UNDEFINED, second = UNDEFINED], site }: Invocation,
): Value | undefined {
  const isOk = result.fields?.get(IS_OK);
  if (!isOk) return undefined;
  const apply = (callback: Value, field: string): Value =>
    run.awaited(run.call(callback, { site, args: [fieldOf(result, field)] }), site);
  const unchanged = (): Value => failure(fieldOf(result, 'error'));
  switch (name) {
    case 'isOk':
      return isOk;
    case 'isErr':
      return negate(run, isOk, site);
    case 'andThen':
    case 'asyncAndThen':
      return either(run, isOk, site, () => apply(first, 'value'), unchanged);
    case 'map':
    case 'asyncMap':
      return either(run, isOk, site, () => success(apply(first, 'value')), unchanged);
    case 'match':
      return either(
        run,
        isOk,
        site,
        () => apply(first, 'value'),
        () => apply(second, 'error'),
      );
    default:
      return undefined;
  }
}
