import type { Expression } from '../lower/ir.js';
import { refsOf } from '../values/transform.js';
import type { Value } from '../values/types.js';
import { Holds, Slot, withField } from '../values/value.js';
import type { Activation } from './activation.js';
import { changed, mutator, type Change, type Mutation } from './changes.js';

export function mutate(run: Activation, target: Value, change: Change, written?: Expression): void {
  const refs = refsOf(target);
  if (refs.length > 0) applyMutation(run, { refs, change, isCertain: true });
  else if (written) writeBack(run, written, changed(target, change, true));
}

/** Changes every variable that holds the object, and passes the change on to callers. */
export function applyMutation(run: Activation, mutation: Mutation): void {
  if (run.state.isDead) return;
  const closed = closeCycle(mutation);
  run.state.update(mutator(closed));
  run.program.shared.mutate(closed);
  run.mutations.push(run.uncertainty > 0 ? { ...closed, isCertain: false } : closed);
}

/** A closure that is stored in an object it captures should see itself there. */
function closeCycle(mutation: Mutation): Mutation {
  const { value } = mutation.change;
  if (value.refs === 0 || !(value.holds & Holds.code)) return mutation;
  return { ...mutation, change: { ...mutation.change, value: mutator(mutation)(value) } };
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
      if (value.holds & (Holds.text | Holds.code))
        run.program.globals.write(run.file, place.slot, value);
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
function isPath(expression: Expression): boolean {
  if (expression.kind === 'cast') return isPath(expression.value);
  if (expression.kind === 'member')
    return typeof expression.key === 'string' && isPath(expression.object);
  return 'slot' in expression;
}
