import { isDecisive, isSetting, outline } from '../../values/blur.js';
import { essenceOf } from '../../values/essence.js';
import { hashAll, hashText, mix } from '../../values/identity.js';
import { entriesOf, isInstance, onlyString } from '../../values/read.js';
import type { Label, Value } from '../../values/types.js';
import { atomsOf, isDull, labelsIn } from '../../values/value.js';
import { type Inputs, valuesOf } from '../effects.js';
import { runsOf, type Summarised } from './frames.js';
import type { Usage } from './usage.js';

/** For each context, with those of its callees. */
const MIN_HEAVY_STEPS = 2_000;

const SHAPE_DEPTH = 2;

/** Lets a heavy function's frame serve the calls that bring the same text, choices and code. */
export class Kin {
  private readonly frames = new Map<number, Summarised>();

  find(inputs: Inputs, usage: Usage): Summarised | undefined {
    const frame = isHeavy(usage) ? this.frames.get(keyOf(inputs)) : undefined;
    // Its changes would reach the objects of the call that it was made for.
    const isServing =
      frame &&
      runsOf(frame) > 0 &&
      frame.summary.mutations.every(({ change }) => isDull(change.value));
    return isServing ? frame : undefined;
  }

  note(frame: Summarised, usage: Usage): void {
    if (isHeavy(usage)) this.frames.set(keyOf(frame), frame);
  }
}

function isHeavy({ steps, contexts }: Usage): boolean {
  return steps > contexts * MIN_HEAVY_STEPS;
}

function keyOf(inputs: Inputs): number {
  return valuesOf(inputs)
    .map((value) =>
      hashAll(mix(essenceOf(value), shapeOf(value, SHAPE_DEPTH)), labelsIn(value).filter(matters)),
    )
    .reduce(mix, mix(inputs.callee.site.id, Number(inputs.isDriven)));
}

/** The names and switches in it, as it may matter which table is meant, or that `tools` is absent. */
function shapeOf(value: Value, depth: number): number {
  if (isDull(value)) return (onlyString(value) === undefined ? outline(value) : value).id;
  const fields = depth > 0 ? entriesOf(value) : [];
  // The rest of an instance's fields are its state.
  const shown = isInstance(value) ? fields.filter(([, it]) => isSetting(it, value)) : fields;
  const own = hashAll(
    0,
    atomsOf(value, 'constant').filter((it) => isDecisive(it.value)),
  );
  return shown.reduce(
    (hash, [name, it]) => mix(hash + hashText(name), shapeOf(it, depth - 1)),
    own,
  );
}

function matters({ kind }: Label): boolean {
  return kind !== 'outside' && kind !== 'stored' && kind !== 'fresh';
}
