import { objectAtom } from '../../values/atoms.js';
import { join, joinAll } from '../../values/join.js';
import { markText, TextState } from '../../values/labels.js';
import {
  anyMemberOf,
  elementOf,
  elementsOf,
  entriesOf,
  fieldOf,
  isList,
  isOpen,
  onlyString,
} from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  labelsIn,
  listOf,
  make,
  objectOf,
  Slot,
  STRING,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { textWith } from '../operations/text.js';
import { keysOf } from '../syntax/objects.js';
import { flattened } from './arrays.js';
import { tableOf } from './builtin.js';
import { ITERATION_METHODS } from './iteration.js';

/** `lodash#chunk`, `lodash/chunk#` or `lodash.chunk#`. Those that take their data last are left out. */
const TOOLKIT_FUNCTION =
  /^(?:lodash(?:-es)?|underscore|es-toolkit(?:\/compat|\/array|\/object)?)(?:#(\w+)|[/.](\w+)(?:\.js)?#)$/;

interface ToolkitCall {
  readonly run: Activation;
  readonly site: Site;
  readonly data: Value;
  readonly options: readonly Value[];
}

type ToolkitFunction = (call: ToolkitCall) => Value | undefined;

/** A function of Lodash or its like. Unlike unseen code, it keeps a row's fields apart. */
export function callToolkit(
  run: Activation,
  foreignName: string,
  { args: [data, ...options], site }: Invocation,
): Value | undefined {
  const [, member, module] = TOOLKIT_FUNCTION.exec(foreignName) ?? [];
  const implementation = TOOLKIT_FUNCTIONS.get((member ?? module ?? '').toLowerCase());
  return data && implementation?.({ run, site, data, options });
}

function memberOf({ data }: ToolkitCall): Value {
  const member = isList(data) ? elementOf(data) : anyMemberOf(data);
  return isNever(member) ? UNKNOWN : member;
}

function valueAtPath(object: Value, path: string): Value {
  return (path.match(/[^.[\]]+/g) ?? []).reduce(fieldOf, object);
}

/** What the second argument, a function or a path, makes of a member. */
function iterateeResult(call: ToolkitCall): Value {
  const [iteratee = UNDEFINED] = call.options;
  const member = memberOf(call);
  const path = onlyString(iteratee);
  if (path !== undefined) return valueAtPath(member, path);
  if (atomsOf(iteratee, 'function').length === 0) return member;
  return call.run.callBack(iteratee, [member, STRING], call.site);
}

function someMembers(call: ToolkitCall): Value {
  iterateeResult(call);
  return listOf(memberOf(call));
}

function keyed(key: Value, value: Value, { id }: Site): Value {
  const table = make({ atoms: [objectAtom('object', id)], element: value });
  return withField(table, Slot.keys, textWith(labelsIn(key)));
}

/** As the array method of that name, where it is given a function. */
function asMethod(name: string, otherwise: ToolkitFunction): ToolkitFunction {
  return (call) => {
    const { run, site, data, options } = call;
    const list = isList(data) ? data : listOf(memberOf(call));
    const isFunction = atomsOf(options[0] ?? UNDEFINED, 'function').length > 0;
    if (!isFunction) return otherwise(call);
    return ITERATION_METHODS.get(name)?.(run, list, { site, args: [...options] });
  };
}

/** The top-level fields that the further arguments name. Undefined unless all are known. */
function namedFields({ options }: ToolkitCall): string[] | undefined {
  const names = options.flatMap((it) => (isList(it) ? elementsOf(it) : it)).map(onlyString);
  return names.every((it): it is string => it?.includes('.') === false) ? names : undefined;
}

const oneMember: ToolkitFunction = (call) => join(elementOf(someMembers(call)), UNDEFINED);

const TOOLKIT_FUNCTIONS = tableOf<ToolkitFunction>({
  'uniq uniqby uniqwith sortby orderby shuffle samplesize compact without reject': someMembers,
  'take takeright drop dropright difference differenceby intersection': someMembers,
  'first head last sample maxby minby': oneMember,
  'chunk partition': (call) => listOf(someMembers(call)),
  flatten: ({ data }) => (isList(data) ? flattened(data, 1) : undefined),
  groupby: (call) => keyed(iterateeResult(call), listOf(memberOf(call)), call.site),
  'keyby indexby': (call) => keyed(iterateeResult(call), memberOf(call), call.site),
  mapvalues: (call) => keyed(elementOf(keysOf(call.data)), iterateeResult(call), call.site),
  'map pluck': asMethod('map', (call) => listOf(iterateeResult(call))),
  filter: asMethod('filter', someMembers),
  find: asMethod('find', oneMember),
  'each foreach': asMethod('forEach', () => undefined),
  get: ({ data, options: [path = UNDEFINED, fallback = UNDEFINED] }) => {
    const text = onlyString(path);
    return text === undefined ? undefined : joinAll([valueAtPath(data, text), fallback]);
  },
  pick: (call) => {
    const names = namedFields(call);
    return names && objectOf(names.map((name) => [name, fieldOf(call.data, name)]));
  },
  omit: (call) => {
    const names = namedFields(call);
    if (!names) return undefined;
    if (isOpen(call.data)) {
      return names.reduce((it, key) => withField(it, key, UNDEFINED), call.data);
    }
    return objectOf(entriesOf(call.data).filter(([name]) => !names.includes(name)));
  },
  escape: ({ data }) => textWith(markText(labelsIn(data), TextState.safeForHtml)),
});
