import type { Argument } from '../../lower/ir.js';
import { isNullish, objectAtom } from '../../values/atoms.js';
import { joinAll } from '../../values/join.js';
import { elementOf, isList, isOpen } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { hasShape, isNever, make, remake, tupleOf } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { allocate, allocateEmpty } from '../operations/allocation.js';
import { changed } from '../operations/changes.js';

export function evaluateArray(run: Activation, items: readonly Argument[], site: Site): Value {
  const ref = (items.length === 0 ? allocateEmpty : allocate)(run, site.id);
  if (items.every((item) => item.kind !== 'spread')) {
    return tupleOf(
      items.map((item) => run.evaluate(item)),
      ref,
    );
  }
  let array = tupleOf([], ref);
  for (const item of items) {
    array =
      item.kind === 'spread'
        ? appendAll(run, array, run.evaluate(item.value), site)
        : changed(array, { kind: 'append', value: run.evaluate(item) }, true);
  }
  return array;
}

export function appendAll(run: Activation, array: Value, source: Value, site: Site): Value {
  if (source.atoms.every(isNullish)) return array;
  if (!source.items) {
    const isEmpty = isList(source) && !isOpen(source) && !hasShape(source, 'map');
    return isEmpty
      ? array
      : changed(array, { kind: 'add', value: joinAll(run.iterate(source, site)) }, false);
  }
  const extended = source.items.reduce(
    (result, value, index) => changed(result, { kind: 'append', value }, index < source.fixed),
    array,
  );
  const rest = unplacedIn(source);
  return isNever(rest) ? extended : changed(extended, { kind: 'add', value: rest }, false);
}

export function sliceFrom(array: Value, start: number, ref: number): Value {
  const element = unplacedIn(array);
  return make({
    atoms: [objectAtom('array', ref)],
    items: array.items?.slice(Math.min(start, array.fixed)),
    fixed: start > array.fixed ? 0 : array.fixed - start,
    element: isNever(element) ? undefined : element,
  });
}

/** Any element whose place is not known. */
export function unplacedIn(list: Value): Value {
  return elementOf(list.items ? remake(list, { items: undefined }) : list);
}

/** The items of an array that surely has these and no others. */
export function exactItemsOf(list: Value): readonly Value[] | undefined {
  return list.fixed === list.items?.length && !isOpen(list) ? list.items : undefined;
}
