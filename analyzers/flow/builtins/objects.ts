import { objectAtom } from '../../values/atoms.js';
import { joinAll } from '../../values/join.js';
import { elementOf, entriesOf, fieldOf, itemAt, onlyString } from '../../values/read.js';
import { refsOf, renameRefs } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import {
  BOOLEAN,
  isNever,
  listOf,
  make,
  single,
  Slot,
  TRUE,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { readComputed } from '../access.js';
import type { Activation, Invocation } from '../activation.js';
import { changed, type Change } from '../changes.js';
import { keysOf, listFields, ObjectBuilder } from '../objects.js';
import { hasKey } from '../operators.js';
import { tableOf, type BuiltinFunction } from './builtin.js';

function changeTarget(
  run: Activation,
  { args: [target = UNKNOWN], node }: Invocation,
  changes: Change[],
): Value {
  const written = node?.args[0];
  for (const change of changes)
    run.mutate(target, change, written?.kind === 'spread' ? undefined : written);
  return changes.reduce((result, change) => changed(result, change, true), target);
}

function changeOf(key: Value, value: Value): Change {
  const name = onlyString(key);
  return name === undefined ? { kind: 'add', value } : { kind: 'set', key: name, value };
}

function assign(run: Activation, call: Invocation): Value {
  const [target = UNKNOWN, ...sources] = call.args;
  const builder = new ObjectBuilder(refsOf(target)[0] ?? 0);
  for (const value of call.args) builder.spread(value);
  const merged = builder.build();
  const isLiteral = call.node?.args[0]?.kind === 'object';
  if (isLiteral) return merged;
  const names = new Set(
    [...entriesOf(target), ...sources.flatMap(entriesOf)].map(([name]) => name),
  );
  const sets = [...names].map((key): Change => ({ kind: 'set', key, value: fieldOf(merged, key) }));
  const rest = joinAll(sources.map(elementOf));
  return changeTarget(run, call, isNever(rest) ? sets : [...sets, { kind: 'add', value: rest }]);
}

function defineProperty(run: Activation, call: Invocation): Value {
  const [, key = UNKNOWN, descriptor = UNKNOWN] = call.args;
  const name = onlyString(key);
  const getter = descriptor.fields?.get('get');
  const isAccessor = getter !== undefined && name !== undefined;
  const change: Change = isAccessor
    ? { kind: 'set', key: Slot.getter + name, value: getter }
    : changeOf(key, fieldOf(descriptor, 'value'));
  return changeTarget(run, call, [change]);
}

function first({ args: [value = UNKNOWN] }: Invocation): Value {
  return value;
}

export const OBJECT_FUNCTIONS = tableOf<BuiltinFunction>({
  'Object.keys Object.getOwnPropertyNames Reflect.ownKeys': (_, call) => keysOf(first(call)),
  'Object.values': (_, call) => listFields(first(call), (_key, value) => value),
  'Object.entries': (_, call) => listFields(first(call), (key, value) => tupleOf([key, value])),
  'Object.fromEntries': (run, call) => {
    const builder = new ObjectBuilder(call.site.id);
    const source = first(call);
    const entries = source.items && !source.element ? source.items : run.iterate(source, call.site);
    for (const entry of entries) builder.setComputed(itemAt(entry, 0), itemAt(entry, 1));
    return builder.build();
  },
  'Object.assign': assign,
  'Object Object.freeze Object.seal Object.preventExtensions': (_, call) => first(call),
  structuredClone: (_, call) => renameRefs(first(call), call.site.id, () => true),
  'Object.create': (_, call) => {
    const blank = single(objectAtom('object', call.site.id));
    return first(call).depth > 0 ? withField(blank, Slot.prototype, first(call)) : blank;
  },
  'Object.setPrototypeOf Reflect.setPrototypeOf': (run, call) =>
    changeTarget(run, call, [{ kind: 'set', key: Slot.prototype, value: call.args[1] ?? UNKNOWN }]),
  'Object.getPrototypeOf Reflect.getPrototypeOf': (_, call) =>
    first(call).fields?.get(Slot.prototype) ?? UNKNOWN,
  'Object.defineProperty Reflect.defineProperty': defineProperty,
  'Object.groupBy': (run, { args: [list = UNKNOWN, pick = UNKNOWN], site }) => {
    const element = joinAll(run.iterate(list, site));
    const keys = run.callBack(pick, [element], site);
    return make({
      atoms: [objectAtom('object', site.id)],
      element: listOf(element),
      fields: new Map([[Slot.keys, keys]]),
    });
  },
  'Object.hasOwn Reflect.has': (run, { args: [object = UNKNOWN, key = UNKNOWN], site }) =>
    hasKey(run, object, key, site),
  'Object.is Object.isFrozen': () => BOOLEAN,
  'Reflect.get': (run, { args: [object = UNKNOWN, key = UNKNOWN], site }) =>
    readComputed(run, object, key, site),
  'Reflect.set': (run, call) => {
    changeTarget(run, call, [changeOf(call.args[1] ?? UNKNOWN, call.args[2] ?? UNDEFINED)]);
    return TRUE;
  },
  'Reflect.deleteProperty': (run, call) => {
    changeTarget(run, call, [changeOf(call.args[1] ?? UNKNOWN, UNDEFINED)]);
    return TRUE;
  },
});
