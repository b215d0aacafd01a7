import { isNullish, isText, isUnknown } from '../../values/atoms.js';
import { isList } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { hasShape, Slot } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { coerce } from '../operations/text.js';
import { ARRAY_EDITS } from './array-edits.js';
import { ARRAY_FUNCTIONS, ARRAY_METHODS } from './arrays.js';
import { COLLECTION_FUNCTIONS, MAP_METHODS, SET_METHODS } from './collections.js';
import { CONVERSION_FUNCTIONS } from './conversions.js';
import { FUNCTION_METHODS, SCHEDULING_FUNCTIONS } from './functions.js';
import { ITERATION_METHODS } from './iteration.js';
import { JSON_FUNCTIONS } from './json.js';
import { OBJECT_FUNCTIONS, OBJECT_METHODS } from './objects.js';
import { PLATFORM_FUNCTIONS } from './platform.js';
import { PROMISE_FUNCTIONS, PROMISE_METHODS } from './promises.js';
import { RESULT_FUNCTIONS } from './results.js';
import { STREAM_FUNCTIONS, STREAM_METHODS } from './streams.js';
import { REGEX_METHODS, STRING_METHODS } from './strings.js';
import { callToolkit } from './toolkits.js';
import { VALUE_OBJECT_FUNCTIONS, VALUE_OBJECT_METHODS } from './value-objects.js';

const FUNCTIONS = new Map([
  ...ARRAY_FUNCTIONS,
  ...COLLECTION_FUNCTIONS,
  ...CONVERSION_FUNCTIONS,
  ...JSON_FUNCTIONS,
  ...OBJECT_FUNCTIONS,
  ...PLATFORM_FUNCTIONS,
  ...PROMISE_FUNCTIONS,
  ...RESULT_FUNCTIONS,
  ...SCHEDULING_FUNCTIONS,
  ...STREAM_FUNCTIONS,
  ...VALUE_OBJECT_FUNCTIONS,
]);

const LIST_TABLES = [
  PROMISE_METHODS,
  ITERATION_METHODS,
  ARRAY_EDITS,
  ARRAY_METHODS,
  STRING_METHODS,
];
const UNKNOWN_TABLES = [
  PROMISE_METHODS,
  ITERATION_METHODS,
  STRING_METHODS,
  ARRAY_EDITS,
  ARRAY_METHODS,
  REGEX_METHODS,
  FUNCTION_METHODS,
  OBJECT_METHODS,
  VALUE_OBJECT_METHODS,
];

/** `name` is as in `JSON.parse`, or for a package's function, `lodash#chunk`. */
export function callBuiltinFunction(
  run: Activation,
  name: string,
  call: Invocation,
): Value | undefined {
  const builtin = FUNCTIONS.get(name) ?? FUNCTIONS.get(name.replace(/\.\w+$/, '.*'));
  return builtin ? builtin(run, call) : callToolkit(run, name, call);
}

/** The receiver's type is often not known. Then a standard method's name is taken at its word. */
export function callBuiltinMethod(
  run: Activation,
  receiver: Value,
  name: string,
  call: Invocation,
): Value | undefined {
  for (const table of tablesFor(receiver)) {
    const result = table.get(name)?.(run, receiver, call);
    if (!result) continue;
    if (takesOnlyText(table, receiver)) {
      for (const it of call.args) coerce(run, it, 'conversion', call.site);
    }
    return result;
  }
  return undefined;
}

/** An unknown receiver of `includes` may be a list, which holds wrappers as they are. */
function takesOnlyText(table: typeof STRING_METHODS, { atoms }: Value): boolean {
  if (table === REGEX_METHODS) return true;
  return table === STRING_METHODS && atoms.every(isText);
}

function tablesFor(receiver: Value): (typeof STRING_METHODS)[] {
  const { atoms } = receiver;
  if (atoms.some(({ kind }) => kind === 'function')) return [FUNCTION_METHODS];
  if (atoms.some(({ kind }) => kind === 'regex')) return [REGEX_METHODS];
  if (hasShape(receiver, 'map')) return [MAP_METHODS];
  if (hasShape(receiver, 'set')) return [SET_METHODS, ITERATION_METHODS];
  if (receiver.fields?.has(Slot.iterated)) return [STREAM_METHODS, PROMISE_METHODS];
  if (isList(receiver)) return LIST_TABLES;
  if (atoms.every((atom) => isText(atom) || isNullish(atom))) return [STRING_METHODS];
  const isOpaque = atoms.some((atom) => isUnknown(atom) || atom.kind !== 'object');
  return isOpaque ? UNKNOWN_TABLES : [PROMISE_METHODS, OBJECT_METHODS];
}
