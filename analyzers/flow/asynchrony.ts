import { isText, isUnknown } from '../values/atoms.js';
import { guardsOf } from '../values/facts.js';
import { join, joinAll } from '../values/join.js';
import { elementsOf, entriesOf, fieldOf, isList, isUndefined } from '../values/read.js';
import { unguarded } from '../values/refine.js';
import type { Site } from '../values/site.js';
import { filterAtoms } from '../values/transform.js';
import type { Atom, Value } from '../values/types.js';
import {
  constant,
  hasShape,
  Holds,
  isNever,
  labelled,
  labelsIn,
  NEVER,
  remake,
  Slot,
  tupleOf,
  UNKNOWN,
} from '../values/value.js';
import type { Activation } from './activation.js';
import { methodOf } from './class-members.js';
import { isLazyQuery, runLazyQuery } from './roles/queries.js';
import { State } from './state.js';
import { textWith } from './text.js';

/** Longer collections of plain data are visited as one element. */
const MAX_UNROLLED = { data: 6, text: 24, code: 96 };

export function awaited(run: Activation, value: Value, site: Site): Value {
  if (!value.atoms.some(isPending)) return value;
  const rows = value.atoms.map((atom) => (isLazyQuery(atom) ? runLazyQuery(run, atom) : NEVER));
  const content = value.fields?.get(Slot.awaited) ?? NEVER;
  const rejection = value.fields?.get(Slot.rejected);
  if (rejection) run.raise(rejection);
  const others = withoutPromise(filterAtoms(value, (atom) => !isPending(atom)));
  const result = joinAll([content, others, ...rows]);
  if (isNever(result)) run.state = State.dead();
  return hasShape(content, 'promise') ? awaited(run, result, site) : settle(run, result);
}

function isPending(atom: Atom): boolean {
  return (atom.kind === 'object' && atom.shape === 'promise') || isLazyQuery(atom);
}

function withoutPromise(value: Value): Value {
  if (!value.fields?.has(Slot.awaited)) return value;
  const fields = [...value.fields].filter(([key]) => key !== Slot.awaited && key !== Slot.rejected);
  return remake(value, { fields: fields.length > 0 ? new Map(fields) : undefined });
}

/** A function has returned this, so what holds for all of its results now holds. */
export function settle(run: Activation, result: Value): Value {
  const facts = guardsOf(result);
  if (facts.length === 0) return result;
  run.assume(facts);
  return unguarded(result, facts);
}

export function iterate(run: Activation, source: Value, site: Site): Value[] {
  const members = membersOf(run, source, site).filter((member) => !isNever(member));
  // An empty collection may be filled out of sight, and its loop is still worth reading.
  if (members.length === 0) return [labelled(UNKNOWN, source.labels)];
  const kind = source.holds & Holds.code ? 'code' : source.holds & Holds.text ? 'text' : 'data';
  return members.length > MAX_UNROLLED[kind] ? [joinAll(members)] : members;
}

function membersOf(run: Activation, source: Value, site: Site): Value[] {
  const streamed = source.fields?.get(Slot.iterated);
  if (streamed) return [streamed];
  for (const key of ['@iterator', '@asyncIterator']) {
    if (source.fields?.has(key) || methodOf(source, key)) {
      return drain(run, run.callMember(source, key, { site, args: [] }), site);
    }
  }
  if (hasShape(source, 'map')) return mapEntriesOf(source).map((entry) => tupleOf(entry));
  if (source.atoms.some(isLazyQuery)) return elementsOf(awaited(run, source, site));
  const characters = source.atoms.some(isText) ? textWith(source.labels) : NEVER;
  const isOpaque = !isList(source) && source.depth > 0 && !source.atoms.some(isUnknown);
  return isOpaque ? [labelled(UNKNOWN, labelsIn(source))] : [...elementsOf(source), characters];
}

function drain(run: Activation, iterator: Value, site: Site): Value[] {
  if (isList(iterator)) return elementsOf(iterator);
  const step = awaited(run, run.callMember(iterator, 'next', { site, args: [] }), site);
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
