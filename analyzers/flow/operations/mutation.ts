import type { Expression } from '../../lower/ir.js';
import { Holds } from '../../values/holds.js';
import { join } from '../../values/join.js';
import { refsIn, refsOf } from '../../values/refs.js';
import { truncate } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { Slot, withField } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { type Inputs, valuesOf } from '../effects.js';
import { type Change, changed, type Mutation, mutator } from './changes.js';

const MAX_ORDERED = 200;
/** Each round of a cycle would otherwise double the value. */
const CYCLE_DEPTH = 4;

export function mutate(run: Activation, target: Value, change: Change, written?: Expression): void {
  const refs = refsOf(target);
  const isLoop = change.kind === 'set' && change.value === target;
  const closed = isLoop ? { ...change, value: changed(target, change, true) } : change;
  if (refs.length > 0) applyMutation(run, { refs, change: closed, isCertain: true });
  else if (written) writeBack(run, written, changed(target, change, true));
}

/** Changes every variable that holds the object, and passes the change on to callers. */
export function applyMutation(run: Activation, mutation: Mutation): void {
  if (run.state.isDead) return;
  const closed = closeCycle(mutation);
  run.state.update(mutator(closed));
  run.program.shared.mutate(closed);
  const { refs, change, isCertain } = closed;
  run.mutations.push(
    run.uncertainty > 0 && isCertain ? { refs, change, isCertain: false } : closed,
  );
}

/** A closure that is stored in an object it captures should see itself there. */
function closeCycle(mutation: Mutation): Mutation {
  const { value, kind } = mutation.change;
  const mayBeCycle = value.refs !== 0 && value.holds & Holds.code && kind !== 'replace';
  const closed = mayBeCycle ? mutator(mutation)(value) : value;
  return closed.id === value.id ? mutation : withValue(mutation, truncate(closed, CYCLE_DEPTH));
}

/** Stores the new value of an object with no identity in the place that it was read from. */
export function writeBack(run: Activation, place: Expression, value: Value): void {
  switch (place.kind) {
    case 'local': {
      run.state.set(place.slot, value);
      const { params } = run.frame.callee.def;
      const index = params.findIndex(
        ({ target }) => target.kind === 'local' && target.slot === place.slot,
      );
      if (index >= 0 && value.holds & Holds.tracked) run.parameterUpdates.set(index, value);
      break;
    }
    case 'boxed': {
      const box = run.state.slots[place.slot];
      if (box) mutate(run, box, { kind: 'set', key: Slot.box, value });
      break;
    }
    case 'global':
      if (value.holds & (Holds.text | Holds.code)) {
        run.program.globals.write(run.file, place.slot, value);
      }
      break;
    case 'cast':
      writeBack(run, place.value, value);
      break;
    case 'member': {
      if (typeof place.key !== 'string' || !isPath(place.object)) break;
      const object = run.evaluate(place.object);
      if (refsOf(object).length > 0) mutate(run, object, { kind: 'set', key: place.key, value });
      else writeBack(run, place.object, withField(object, place.key, value));
      break;
    }
    default:
  }
}

/** Evaluating it again has no effect. */
export function isPath(expression: Expression): boolean {
  if (expression.kind === 'cast') return isPath(expression.value);
  if (expression.kind === 'member') {
    return typeof expression.key === 'string' && isPath(expression.object);
  }
  return 'slot' in expression;
}

/** The mutations of objects that a function's caller can reach, with repeats merged. */
export function visibleMutations(mutations: readonly Mutation[], inputs: Inputs): Mutation[] {
  if (mutations.length === 0) return [];
  const reachable = refsIn(valuesOf(inputs));
  const visible = new Map<string, Mutation>();
  for (const mutation of mutations) {
    const { refs, change, isCertain } = mutation;
    if (!refs.some((ref) => reachable.has(ref))) {
      foldInto(visible, mutation);
      continue;
    }
    const key = `${refs.join()} ${change.kind} ${placeOf(change, visible.size)}`;
    const earlier = isCertain && change.kind === 'set' ? undefined : visible.get(key);
    visible.set(
      key,
      earlier ? withValue(earlier, join(earlier.change.value, change.value)) : mutation,
    );
  }
  return [...visible.values()];
}

/**
 * A change to an object that the function made goes into the values that it has stored. Replaying
 * it in the caller would also change the objects that earlier calls made.
 */
function foldInto(visible: Map<string, Mutation>, mutation: Mutation): void {
  if (visible.size === 0) return;
  const apply = mutator(mutation);
  for (const [key, earlier] of visible) {
    const value = apply(earlier.change.value);
    if (value !== earlier.change.value) visible.set(key, withValue(earlier, value));
  }
}

/** Changes of one kind at the same place are merged. */
function placeOf(change: Change, count: number): string | number {
  if (change.kind === 'set') return change.key;
  if (count >= MAX_ORDERED) return '';
  if (change.kind === 'replace') return count;
  return change.kind === 'append' ? change.value.id : '';
}

function withValue(mutation: Mutation, value: Value): Mutation {
  return { ...mutation, change: { ...mutation.change, value } };
}
