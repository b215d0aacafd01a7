import { objectAtom } from '../../values/atoms.js';
import { join, joinAll } from '../../values/join.js';
import { elementOf, entriesOf, fieldOf, itemAt, onlyString } from '../../values/read.js';
import { refsOf, renameRefs } from '../../values/refs.js';
import type { Value } from '../../values/types.js';
import {
  BOOLEAN,
  constant,
  isNever,
  listOf,
  make,
  objectOf,
  single,
  Slot,
  TRUE,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { compare } from '../conditions/comparisons.js';
import { readComputed } from '../operations/access.js';
import { assignment, type Change, changed } from '../operations/changes.js';
import { showIfMarkup } from '../syntax/assignments.js';
import { keysOf, listFields, ObjectBuilder, withGettersRead } from '../syntax/objects.js';
import { hasKey } from '../syntax/operators.js';
import { type BuiltinFunction, type Method, tableOf } from './builtin.js';

function changeTarget(
  run: Activation,
  { args: [target = UNKNOWN], node }: Invocation,
  changes: Change[],
): Value {
  const written = node?.args[0];
  for (const change of changes) {
    run.mutate(target, change, written?.kind === 'spread' ? undefined : written);
  }
  return changes.reduce((result, change) => changed(result, change, true), target);
}

function assign(run: Activation, call: Invocation): Value {
  const [target = UNKNOWN, ...sources] = call.args;
  const builder = new ObjectBuilder(refsOf(target)[0] ?? 0);
  for (const value of call.args) builder.spread(withGettersRead(run, value, call.site));
  const merged = builder.build();
  const isLiteral = call.node?.args[0]?.kind === 'object';
  if (isLiteral) return merged;
  for (const [key, value] of sources.flatMap(entriesOf)) showIfMarkup(run, key, value, call.site);
  const names = new Set(
    [...entriesOf(target), ...sources.flatMap(entriesOf)].map(([name]) => name),
  );
  const sets = [...names].map((key): Change => ({ kind: 'set', key, value: fieldOf(merged, key) }));
  const rest = joinAll(sources.map(elementOf));
  return changeTarget(run, call, isNever(rest) ? sets : [...sets, { kind: 'add', value: rest }]);
}

function changesOfDescriptor(key: Value, descriptor: Value): Change[] {
  const name = onlyString(key);
  const accessors = (['getter', 'setter'] as const).flatMap((kind): Change[] => {
    const value = descriptor.fields?.get(kind === 'getter' ? 'get' : 'set');
    return value && name !== undefined ? [{ kind: 'set', key: Slot[kind] + name, value }] : [];
  });
  return accessors.length > 0 ? accessors : [assignment(key, fieldOf(descriptor, 'value'))];
}

function changesOfDescriptors(descriptors: Value = UNDEFINED): Change[] {
  return entriesOf(descriptors).flatMap(([name, it]) => changesOfDescriptor(constant(name), it));
}

function create(
  _: Activation,
  { args: [prototype = UNKNOWN, descriptors], site }: Invocation,
): Value {
  const blank = single(objectAtom('object', site.id));
  const object = prototype.depth > 0 ? withField(blank, Slot.prototype, prototype) : blank;
  return changesOfDescriptors(descriptors).reduce(
    (it, change) => changed(it, change, true),
    object,
  );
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
  'Object.create': create,
  'Object.setPrototypeOf Reflect.setPrototypeOf': (run, call) =>
    changeTarget(run, call, [{ kind: 'set', key: Slot.prototype, value: call.args[1] ?? UNKNOWN }]),
  'Object.getPrototypeOf Reflect.getPrototypeOf': (_, call) =>
    first(call).fields?.get(Slot.prototype) ?? UNKNOWN,
  'Object.defineProperty Reflect.defineProperty': (run, call) => {
    const [, key = UNKNOWN, descriptor = UNKNOWN] = call.args;
    return changeTarget(run, call, changesOfDescriptor(key, descriptor));
  },
  'Object.defineProperties': (run, call) =>
    changeTarget(run, call, changesOfDescriptors(call.args[1])),
  'Object.getOwnPropertyDescriptor': (run, { args: [object = UNKNOWN, key = UNKNOWN], site }) =>
    join(objectOf([['value', readComputed(run, object, key, site)]]), UNDEFINED),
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
  'Object.is': (run, { args: [a = UNDEFINED, b = UNDEFINED], site }) =>
    compare(run, '===', a, b, site),
  'Object.isFrozen': () => BOOLEAN,
  'Reflect.get': (run, { args: [object = UNKNOWN, key = UNKNOWN], site }) =>
    readComputed(run, object, key, site),
  'Reflect.set': (run, call) => {
    changeTarget(run, call, [assignment(call.args[1] ?? UNKNOWN, call.args[2] ?? UNDEFINED)]);
    return TRUE;
  },
  'Reflect.deleteProperty': (run, call) => {
    changeTarget(run, call, [assignment(call.args[1] ?? UNKNOWN, UNDEFINED)]);
    return TRUE;
  },
});

export const OBJECT_METHODS = tableOf<Method>({
  'hasOwnProperty propertyIsEnumerable': (run, object, { args: [key = UNKNOWN], site }) =>
    hasKey(run, object, key, site),
});
