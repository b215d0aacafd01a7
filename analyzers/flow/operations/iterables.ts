import { isText, isUnknown } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { elementsOf, entriesOf, fieldOf, isList, isUndefined } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
  constant,
  hasShape,
  isNever,
  labelled,
  labelsIn,
  NEVER,
  Slot,
  tupleOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { isLazyQuery } from '../roles/queries.js';
import { hasMethod } from './class-members.js';
import { textWith } from './text.js';

/** Longer collections of plain data are visited as one element. */
const MAX_UNROLLED = { data: 6, text: 24, code: 96 };

export function iterate(run: Activation, source: Value, site: Site): Value[] {
  const members = membersOf(run, source, site).filter((member) => !isNever(member));
  // An empty collection may be filled out of sight, and its loop is still worth reading.
  if (members.length === 0) return [labelled(UNKNOWN, source.labels)];
  return members.length > unrollLimit(source) ? [joinAll(members)] : members;
}

function unrollLimit({ holds }: Value): number {
  if (holds & Holds.code) return MAX_UNROLLED.code;
  return holds & Holds.text ? MAX_UNROLLED.text : MAX_UNROLLED.data;
}

/** The standard collection that an instance of a subclass of one is. */
export function inheritedCollection(instance: Value): Value | undefined {
  const inherited = instance.fields?.get(Slot.inherited);
  return inherited && isList(inherited) ? inherited : undefined;
}

function membersOf(run: Activation, source: Value, site: Site): Value[] {
  const streamed = source.fields?.get(Slot.iterated);
  if (streamed) return [streamed];
  for (const key of ['@iterator', '@asyncIterator']) {
    if (hasMethod(source, key)) {
      return drain(run, run.callMember(source, key, { site, args: [] }), site);
    }
  }
  const inherited = inheritedCollection(source);
  if (inherited) return membersOf(run, inherited, site);
  if (hasShape(source, 'map')) return mapEntriesOf(source).map((entry) => tupleOf(entry));
  if (source.atoms.some(isLazyQuery)) return elementsOf(run.awaited(source, site));
  const characters = source.atoms.some(isText) ? textWith(source.labels) : NEVER;
  const isOpaque = !isList(source) && source.depth > 0 && !source.atoms.some(isUnknown);
  return isOpaque ? [labelled(UNKNOWN, labelsIn(source))] : [...elementsOf(source), characters];
}

function drain(run: Activation, iterator: Value, site: Site): Value[] {
  if (isList(iterator)) return elementsOf(iterator);
  const step = run.awaited(run.callMember(iterator, 'next', { site, args: [] }), site);
  return [fieldOf(step, 'value')];
}

export function namedEntriesOf(map: Value): [string, Value][] {
  return [...(map.fields ?? [])].flatMap(([key, value]): [string, Value][] =>
    key.startsWith(Slot.entry) && !isUndefined(value)
      ? [[key.slice(Slot.entry.length), value]]
      : [],
  );
}

export function mapEntriesOf(map: Value): [Value, Value][] {
  const named = [...namedEntriesOf(map), ...entriesOf(map)];
  const entries = named.map(([key, value]): [Value, Value] => [constant(key), value]);
  const keys = join(map.fields?.get(Slot.keys) ?? NEVER, UNKNOWN);
  return map.element ? [...entries, [keys, map.element]] : entries;
}
