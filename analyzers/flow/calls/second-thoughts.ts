// A frame that was given stand-ins may show that its call needed the real thing.
import { isExact, isNullish, isNumber } from '../../values/atoms.js';
import { guardsOf } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import type { Fact, Value } from '../../values/types.js';
import { childrenOf, Slot } from '../../values/value.js';
import type { Inputs } from '../effects.js';
import { bringsChoices, holdsOf, type Summarised } from './frames.js';

/** The frame has put the stand-ins for text where its caller cannot take them out. */
export function needsRealText({ summary: { result } }: Summarised, exact: Inputs): boolean {
  if (keepsStandIn(result)) return true;
  const mayDecide = exact.isDriven && (holdsOf(exact) & Holds.words) !== 0;
  return mayDecide && !(result.holds & Holds.standIn) && partsOf(result).some(isJudgement);
}

/** The frame was not shown a model's choices, and has acted on, converted or asserted their stand-ins. */
export function needsRealChoices(frame: Summarised, exact: Inputs): boolean {
  if (!bringsChoices(exact) || bringsChoices(frame)) return false;
  const parts = partsOf(frame.summary.result);
  return (
    frame.usesStandIns || parts.some(isScore) || parts.some((it) => guardsOf(it).some(isOfStandIn))
  );
}

/** A query builder holds its arguments out of reach, and uses them when its caller runs it. */
function keepsStandIn(result: Value): boolean {
  return (
    (result.holds & Holds.standIn) !== 0 && result.atoms.some(({ kind }) => kind === 'library')
  );
}

function partsOf(result: Value): Value[] {
  const outcome = result.fields?.get(Slot.awaited) ?? result;
  return [outcome, ...childrenOf(outcome)];
}

/** It matters whose text a flag, a score or a verdict was made from. */
function isJudgement(value: Value): boolean {
  const isOneOfFew = value.atoms.length > 1 && value.atoms.every(isExact);
  return isOneOfFew || isScore(value) || guardsOf(value).some(isOfStandIn);
}

function isScore({ atoms }: Value): boolean {
  const isComputed = atoms.some((it) => it.kind === 'opaque' && it.type === 'number');
  return isComputed && atoms.every((it) => isNumber(it) || isNullish(it));
}

function isOfStandIn(fact: Fact): boolean {
  if (fact.kind === 'compare') return ((fact.left.holds | fact.right.holds) & Holds.standIn) !== 0;
  return fact.kind === 'test' && (fact.value.holds & Holds.standIn) !== 0;
}
