import { objectAtom } from '../../values/atoms.js';
import { join, joinAll } from '../../values/join.js';
import { elementOf, itemAt, onlyConstant } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import {
  BOOLEAN,
  isNever,
  listOf,
  NEVER,
  objectOf,
  single,
  Slot,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { picked, selectByToolName } from '../operations/access.js';
import type { Activation, Invocation } from '../activation.js';
import { allocateEmpty } from '../operations/allocation.js';
import { type Change, changed } from '../operations/changes.js';
import { isToolName } from '../conditions/comparisons.js';
import { mapEntriesOf, namedEntriesOf } from '../operations/iterables.js';
import { isAmong } from '../syntax/operators.js';
import { type BuiltinFunction, changeReceiver, type Method, tableOf } from './builtin.js';

function slotFor(key: Value): string | undefined {
  const only = onlyConstant(key);
  return only && Slot.entry + String(only.value);
}

function changesFor(map: Value, key: Value, value: Value): Change[] {
  const slot = slotFor(key);
  if (slot !== undefined) return [{ kind: 'set', key: slot, value }];
  const keys = join(map.fields?.get(Slot.keys) ?? NEVER, key);
  const keyChange = keys.holds === 0 ? [] : [{ kind: 'set', key: Slot.keys, value: keys } as const];
  return [{ kind: 'add', value }, ...keyChange];
}

/** A long-lived collection may be filled by code that stores nothing worth following. */
function unseenIn(run: Activation, { atoms, holds }: Value): Value {
  const isShared = atoms.some(
    (atom) => atom.kind === 'object' && run.program.shared.isShared(atom.ref),
  );
  return isShared && holds === 0 ? UNKNOWN : NEVER;
}

function clear(run: Activation, collection: Value, call: Invocation): Value {
  changeReceiver(run, collection, { kind: 'replace', value: listOf(NEVER) }, call);
  return UNDEFINED;
}

function projection(pick: (entry: [Value, Value]) => Value): Method {
  return (_, map) => {
    const members = mapEntriesOf(map).map(pick);
    return map.element ? listOf(joinAll(members)) : tupleOf(members);
  };
}

export const MAP_METHODS = tableOf<Method>({
  get: (run, map, { args: [key = UNKNOWN], site }) => {
    const unnamed = join(map.element ?? NEVER, unseenIn(run, map));
    const slot = slotFor(key);
    if (slot !== undefined) return join(map.fields?.get(slot) ?? UNDEFINED, unnamed);
    if (isToolName(key)) return selectByToolName(namedEntriesOf(map), unnamed, site);
    const member = joinAll([unnamed, ...namedEntriesOf(map).map(([, value]) => value)]);
    return picked(run, isNever(member) ? UNKNOWN : member, key, site);
  },
  'set append': (run, map, call) => {
    const [key = UNKNOWN, value = UNDEFINED] = call.args;
    const changes = changesFor(map, key, value);
    for (const change of changes) changeReceiver(run, map, change, call);
    return changes.reduce((result, change) => changed(result, change, true), map);
  },
  delete: (run, map, call) => {
    const key = slotFor(call.args[0] ?? UNKNOWN);
    if (key !== undefined) changeReceiver(run, map, { kind: 'set', key, value: UNDEFINED }, call);
    return BOOLEAN;
  },
  has: (run, map, { args: [key = UNKNOWN], site }) =>
    isAmong(run, key, map.fields?.get(Slot.keys) ?? UNKNOWN, site),
  clear,
  keys: projection(([key]) => key),
  values: projection(([, value]) => value),
  entries: projection((entry) => tupleOf(entry)),
  forEach: (run, map, { args: [callback = UNKNOWN], site }) => {
    for (const [key, value] of mapEntriesOf(map)) run.callBack(callback, [value, key, map], site);
    return UNDEFINED;
  },
});

export const SET_METHODS = tableOf<Method>({
  add: (run, set, call) => {
    const change = { kind: 'add', value: call.args[0] ?? UNDEFINED } as const;
    changeReceiver(run, set, change, call);
    return changed(set, change, true);
  },
  has: (run, set, { args: [member = UNKNOWN], site }) =>
    isAmong(run, member, set.element ?? UNKNOWN, site),
  delete: () => BOOLEAN,
  clear,
  'keys values': (_, set) => listOf(elementOf(set), 0, 'iterator'),
  entries: (_, set) => listOf(tupleOf([elementOf(set), elementOf(set)])),
  'union intersection difference symmetricDifference': (_, set, { args, site }) =>
    listOf(joinAll([set, ...args].map(elementOf)), site.id, 'set'),
});

export const COLLECTION_FUNCTIONS = tableOf<BuiltinFunction>({
  'Map WeakMap': (run, { args: [entries], site }) =>
    (entries ? run.iterate(entries, site) : []).reduce(
      (map, entry) =>
        changesFor(map, itemAt(entry, 0), itemAt(entry, 1)).reduce(
          (it, change) => changed(it, change, true),
          map,
        ),
      single(objectAtom('map', site.id)),
    ),
  'URLSearchParams FormData Headers': (_, { args, site }) =>
    args.length === 0 ? single(objectAtom('map', site.id)) : undefined,
  WeakRef: (_, { args: [target = UNKNOWN] }) =>
    objectOf([['deref', withField(UNKNOWN, Slot.called, target)]]),
  'Set WeakSet': (run, { args: [members], site }) =>
    members
      ? listOf(joinAll(run.iterate(members, site)), site.id, 'set')
      : listOf(NEVER, allocateEmpty(run, site.id), 'set'),
});
