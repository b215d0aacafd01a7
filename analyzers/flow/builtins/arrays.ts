import { HOLE } from '../../schema/model.js';
import { isArray, mayBeArray, objectAtom } from '../../values/atoms.js';
import { EMPTY } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { elementOf, isList, isOpen, itemAt, onlyConstant } from '../../values/read.js';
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
import { type Change, changed } from '../changes.js';
import { outcome } from '../comparisons.js';
import { appendAll } from '../objects.js';
import { isAmong } from '../operators.js';
import { sliceFrom } from '../patterns.js';
import { functionsIn } from '../roles/callbacks.js';
import { markText } from '../roles/text.js';
import { concatenate, markMixed, stringify } from '../text.js';
import { type BuiltinFunction, type Method, tableOf } from './builtin.js';
import { escapedByJoin } from './strings.js';

export function changeReceiver(
  run: Activation,
  receiver: Value,
  change: Change,
  { node }: Invocation,
): void {
  run.mutate(receiver, change, node?.callee.kind === 'member' ? node.callee.object : undefined);
}

/** The same elements in a new array, in an order that is not known. */
function reordered(list: Value, { site }: Invocation): Value {
  return listOf(elementOf(list), site.id);
}

function callComparator(run: Activation, list: Value, { args, site }: Invocation): void {
  const [comparator] = functionsIn(args);
  const element = elementOf(list);
  if (comparator && !isNever(element)) run.callBack(comparator, [element, element], site);
}

function take(run: Activation, list: Value, call: Invocation, index: number | undefined): Value {
  changeReceiver(run, list, { kind: 'shuffle', value: NEVER }, call);
  return index === undefined ? join(elementOf(list), UNDEFINED) : itemAt(list, index);
}

function joinItems(
  run: Activation,
  list: Value,
  { args: [glue = constant(',')], site }: Invocation,
): Value {
  const text = (item: Value): Value => stringify(run, item, 'join', site);
  const rest = elementOf(make({ ...list, items: undefined }));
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

export function flattened(list: Value): Value {
  const element = elementOf(list);
  if (!isList(element)) return listOf(element);
  const others = remake(element, {
    atoms: element.atoms.filter(({ kind }) => kind !== 'object'),
    items: undefined,
    element: undefined,
  });
  return listOf(
    join(
      elementOf(element),
      element.fields
        ? remake(element, { items: undefined, element: undefined })
        : isNever(others)
          ? NEVER
          : others,
    ),
  );
}

export const ARRAY_METHODS = tableOf<Method>({
  push: (run, list, call) => {
    const kind = call.isOpenEnded ? 'add' : 'append';
    for (const value of call.args) changeReceiver(run, list, { kind, value }, call);
    return NUMBER;
  },
  unshift: (run, list, call) => {
    changeReceiver(run, list, { kind: 'shuffle', value: joinAll(call.args) }, call);
    return NUMBER;
  },
  fill: (run, list, call) => {
    const change = { kind: 'shuffle', value: call.args[0] ?? UNDEFINED } as const;
    changeReceiver(run, list, change, call);
    return changed(list, change, true);
  },
  splice: (run, list, call) => {
    changeReceiver(run, list, { kind: 'shuffle', value: joinAll(call.args.slice(2)) }, call);
    return reordered(list, call);
  },
  shift: (run, list, call) => take(run, list, call, 0),
  pop: (run, list, call) =>
    take(
      run,
      list,
      call,
      isOpen(list) || list.fixed !== list.items?.length ? undefined : list.fixed - 1,
    ),
  'sort reverse copyWithin': (run, list, call) => {
    callComparator(run, list, call);
    const change = { kind: 'shuffle', value: NEVER } as const;
    changeReceiver(run, list, change, call);
    return changed(list, change, true);
  },
  'toSorted toReversed toArray take drop': (run, list, call) => {
    callComparator(run, list, call);
    return isList(list) || isOpen(list) ? reordered(list, call) : undefined;
  },
  'with toSpliced': (_, list, { args, site }) =>
    listOf(joinAll([elementOf(list), ...args.slice(1)]), site.id),
  at: (_, list, { args: [index = UNKNOWN] }) => {
    const position = onlyConstant(index)?.value;
    if (typeof position !== 'number') return join(elementOf(list), UNDEFINED);
    const isExact = !isOpen(list) && list.fixed === list.items?.length;
    return position >= 0 || isExact
      ? itemAt(list, position < 0 ? list.fixed + position : position)
      : join(elementOf(list), UNDEFINED);
  },
  slice: (_, list, call) => {
    const [start = 0, end = Infinity] = call.args.map((it) => onlyConstant(it)?.value ?? NaN);
    if (typeof start !== 'number' || !(start >= 0) || !list.items) return reordered(list, call);
    const isCut = typeof end === 'number' && end >= 0 && end <= list.fixed;
    if (isCut) return tupleOf(list.items.slice(start, end), call.site.id);
    const rest = sliceFrom(list, start, call.site.id);
    return end === Infinity ? rest : remake(rest, { fixed: 0 });
  },
  concat: (run, list, { args, site }) =>
    [list, ...args].reduce(
      (all, value) =>
        isList(value) || isOpen(value)
          ? appendAll(run, all, value, site)
          : changed(all, { kind: 'append', value }, true),
      tupleOf([], site.id),
    ),
  flat: (_, list) => flattened(list),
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
  next: (_, iterator) => {
    if (!isList(iterator)) return undefined;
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
      ? listOf(UNDEFINED)
      : appendAll(run, tupleOf([], site.id), source, site);
    return mapper ? run.callMember(copy, 'map', { site, args: [mapper] }) : copy;
  },
});
