import { FALSE_ATOM, isNullish, isNumber, TRUE_ATOM } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { has } from '../../values/identity.js';
import type { Value } from '../../values/types.js';
import { childrenOf, Slot } from '../../values/value.js';
import type { Inputs } from '../effects.js';
import { holdsOf, type Summarised } from './frames.js';

/** Whether a frame that was given stand-ins has put them where its caller cannot take them out. */
export function needsRealText(
  { summary: { result }, hasEffects }: Summarised,
  exact: Inputs,
): boolean {
  if (keepsStandIn(result)) return true;
  const mayDecide = exact.isDriven && !hasEffects && (holdsOf(exact) & Holds.words) !== 0;
  return mayDecide && isJudgement(result.fields?.get(Slot.awaited) ?? result);
}

/** A query builder holds its arguments out of reach, and uses them when its caller runs it. */
function keepsStandIn(result: Value): boolean {
  return (
    (result.holds & Holds.standIn) !== 0 && result.atoms.some(({ kind }) => kind === 'library')
  );
}

/** A flag or a score, of which it matters whose text it was made from. */
function isJudgement(outcome: Value): boolean {
  const isScore =
    outcome.atoms.some(isNumber) && outcome.atoms.every((it) => isNumber(it) || isNullish(it));
  return isScore || [outcome, ...childrenOf(outcome)].some(isFlag);
}

function isFlag({ atoms }: Value): boolean {
  return has(atoms, TRUE_ATOM) && has(atoms, FALSE_ATOM);
}
