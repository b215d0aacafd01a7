import { HOLE } from '../../schema/model.js';
import { isArray, mayBeArray, objectAtom } from '../../values/atoms.js';
import { EMPTY } from '../../values/identity.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { markText } from '../../values/labels.js';
import { elementOf, entriesOf, isList, isOpen, itemAt, onlyConstant } from '../../values/read.js';
import { filterAtoms, functionsIn } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import {
  BOOLEAN,
  constant,
  isNever,
  listOf,
  make,
  NEVER,
  NUMBER,
  objectOf,
  remake,
  Slot,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { outcome } from '../conditions/comparisons.js';
import { assignment, changed } from '../operations/changes.js';
import { concatenate, markMixed, stringify } from '../operations/text.js';
import { sendTo } from '../syntax/generators.js';
import { appendAll, exactItemsOf, sliceFrom, unplacedIn } from '../syntax/lists.js';
import { isAmong } from '../syntax/operators.js';
import { type BuiltinFunction, type Method, numbersIn, tableOf } from './builtin.js';
import { escapedByJoin } from './strings.js';

/** The same elements in a new array, in an order that is not known. */
function reordered(list: Value, { site }: Invocation): Value {
  return listOf(elementOf(list), site.id);
}

export function callComparator(run: Activation, list: Value, { args, site }: Invocation): void {
  const [comparator] = functionsIn(args);
  const element = elementOf(list);
  if (comparator && !isNever(element)) run.callBack(comparator, [element, element], site);
}

function joinItems(
  run: Activation,
  list: Value,
  { args: [glue = constant(',')], site }: Invocation,
): Value {
  const text = (item: Value): Value => stringify(run, item, 'join', site);
  const rest = unplacedIn(list);
  const tail = isNever(rest) ? [] : [text(rest)];
  const items = (list.items ?? []).map(text);
  const glued = (parts: Value[]): Value =>
    concatenate(parts.flatMap((part, index) => (index === 0 ? [part] : [glue, part])));
  // A list of unknown length is written as one element, which is enough for `?, ?` in SQL.
  const longest = glued([
    ...items,
    ...tail.map((it) => (onlyConstant(it) ? it : join(it, constant(HOLE)))),
  ]);
  const isOptional = list.fixed < items.length || (tail.length > 0 && items.length > 0);
  const joined = isOptional ? join(longest, glued(items.slice(0, list.fixed))) : longest;
  const labels = markText(markMixed(tail, joined.labels), escapedByJoin(list, glue));
  return remake(joined, { labels });
}

export function flattened(list: Value, depth: number): Value {
  const element = elementOf(list);
  if (depth < 1 || !isList(element)) return listOf(element);
  const others = filterAtoms(element, (atom) => !isArray(atom));
  const loose = isNever(others) ? NEVER : remake(others, { items: undefined, element: undefined });
  return flattened(listOf(join(elementOf(element), loose)), depth - 1);
}

function slice(list: Value, call: Invocation): Value {
  const ref = call.site.id;
  const [start = 0, end = Infinity] = numbersIn(call.args);
  const items = exactItemsOf(list);
  if (items && !Number.isNaN(start) && !Number.isNaN(end)) {
    return tupleOf(items.slice(start, end), ref);
  }
  if (!(start >= 0) || !list.items) return reordered(list, call);
  if (end >= 0 && end <= list.fixed) return tupleOf(list.items.slice(start, end), ref);
  const rest = sliceFrom(list, start, ref);
  return end === Infinity ? rest : remake(rest, { fixed: 0 });
}

/** `Array.from({ length: 3 })`, perhaps with numbered fields. */
function fromArrayLike(source: Value): Value {
  const numbered = entriesOf(source).filter(([key]) => key !== 'length');
  return listOf(joinAll([UNDEFINED, ...numbered.map(([, value]) => value)]));
}

export const ARRAY_METHODS = tableOf<Method>({
  'toSorted toArray take drop': (run, list, call) => {
    callComparator(run, list, call);
    return isList(list) || isOpen(list) ? reordered(list, call) : undefined;
  },
  toReversed: (_, list, call) => {
    const items = exactItemsOf(list);
    return items ? tupleOf(items.toReversed(), call.site.id) : reordered(list, call);
  },
  with: (_, list, { args: [index = UNKNOWN, value = UNDEFINED], site }) => {
    // Query builders have a method of this name.
    if (index.holds & Holds.code) return undefined;
    const isFromEnd = Number(onlyConstant(index)?.value) < 0;
    return changed(
      sliceFrom(list, 0, site.id),
      assignment(isFromEnd ? NUMBER : index, value),
      true,
    );
  },
  toSpliced: (_, list, { args, site }) =>
    listOf(joinAll([elementOf(list), ...args.slice(2)]), site.id),
  at: (_, list, { args }) => {
    const [index = NaN] = numbersIn(args);
    if (index >= 0) return itemAt(list, index);
    const item = index < 0 ? exactItemsOf(list)?.at(index) : undefined;
    return item ?? join(elementOf(list), UNDEFINED);
  },
  slice: (_, list, call) => slice(list, call),
  concat: (run, list, { args, site }) =>
    [list, ...args].reduce(
      (all, value) =>
        isList(value) || isOpen(value)
          ? appendAll(run, all, value, site)
          : changed(all, { kind: 'append', value }, true),
      tupleOf([], site.id),
    ),
  flat: (_, list, { args }) => flattened(list, Math.min(numbersIn(args)[0] ?? 1, list.depth)),
  join: joinItems,
  'includes has': (run, list, { args: [sought = UNKNOWN], site }) => {
    const element = elementOf(list);
    return isAmong(run, sought, isNever(element) ? UNKNOWN : element, site);
  },
  'indexOf lastIndexOf': () => NUMBER,
  entries: (_, list, { args }) =>
    args.length > 0
      ? undefined
      : listOf(tupleOf([isList(list) ? NUMBER : UNKNOWN, elementOf(list)])),
  values: (_, list, { args }) =>
    args.length > 0
      ? undefined
      : make({
          ...list,
          atoms: [objectAtom('iterator')],
          element: list.items ? list.element : elementOf(list),
        }),
  keys: (_, list) => (isList(list) ? listOf(NUMBER) : undefined),
  next: (run, iterator, { args: [sent = UNDEFINED] }) => {
    if (!isList(iterator)) return undefined;
    sendTo(run, iterator, sent);
    const value = join(elementOf(iterator), iterator.fields?.get(Slot.awaited) ?? UNDEFINED);
    return objectOf(Object.entries({ value, done: BOOLEAN }));
  },
});

export const ARRAY_FUNCTIONS = tableOf<BuiltinFunction>({
  Array: (_, { args, site }) =>
    args.length === 1 ? listOf(UNDEFINED, site.id) : tupleOf(args, site.id),
  'Array.of': (_, { args, site }) => tupleOf(args, site.id),
  'Array.isArray': (_, { args: [value = UNKNOWN] }) =>
    outcome(
      value.atoms.some(mayBeArray) ? EMPTY : undefined,
      value.atoms.every(isArray) ? undefined : EMPTY,
    ),
  'Array.from Array.fromAsync': (run, { args: [source = UNKNOWN, mapper], site }) => {
    const copy = source.fields?.has('length')
      ? fromArrayLike(source)
      : appendAll(run, tupleOf([], site.id), source, site);
    return mapper ? run.callMember(copy, 'map', { site, args: [mapper] }) : copy;
  },
});
