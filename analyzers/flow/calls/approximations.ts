import { blur, isBox, outline } from '../../values/blur.js';
import { Holds } from '../../values/holds.js';
import { setOf } from '../../values/identity.js';
import { onlyString } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { atomsOf, remake } from '../../values/value.js';
import type { Inputs } from '../effects.js';
import { bringsFunction, bringsSql, isFunction } from './cargo.js';
import { holdsOf } from './frames.js';
import { isLight, type Usage } from './usage.js';

/** How many contexts keep a model's choices exact, then with their columns, then with names. */
export const EXACT_CHOICES = 2;
const BLURRED_CHOICES = 16;
const NAMED_CHOICES = 64;
/** How many contexts keep their names, in calls that bring no text or choice. */
const MAX_PLAIN_NAMES = 128;
const MAX_EXACT_SIZE = 64;
/** In characters. */
const SMALL_FUNCTION = 600;
const ADDRESS = /^(?:https?:\/)?\/\w/;

/** How much of each input a costly function is still shown. `holds` is what no stand-in replaces. */
export function keeperFor(inputs: Inputs, usage: Usage, holds: number): (value: Value) => Value {
  const { contexts, isMutator, tellingRuns } = usage;
  const holdsChoice = holds & Holds.proposal;
  if (contexts < (holdsChoice ? EXACT_CHOICES : 1)) return (value) => value;
  // It matters which column a bound or a statement's parameter is from.
  const isBound = isLight(usage) && inputs.args.every(({ depth }) => depth === 0);
  const keepsColumns = contexts < BLURRED_CHOICES || isBound || inputs.args.some(bringsSql);
  const approximate = holdsChoice && keepsColumns ? blur : outline;
  // The path or name that an action is given says what it does, and a path may be a model's.
  const isName = (text: string | undefined): boolean =>
    text !== undefined && contexts < NAMED_CHOICES && (holdsChoice !== 0 || ADDRESS.test(text));
  // A function that translates is given thousands of keys.
  const hasRoomForNames = contexts < MAX_PLAIN_NAMES || (holdsOf(inputs) & Holds.tracked) !== 0;
  const mayMutate = tellingRuns < EXACT_CHOICES && isSmall(inputs);
  // A call that brings its own callback has a context to itself anyway, so its names are free.
  const isUnique = inputs.args.some(bringsFunction);
  return (value) => {
    if ((hasRoomForNames && isPropertyName(value, inputs)) || isName(onlyString(value))) {
      return value;
    }
    const isChanged = value.refs !== 0 && (isMutator || (mayMutate && !isBox(value)));
    const isFree = isUnique && !(value.holds & Holds.tracked) && !isFunction(value);
    const isPlain = !(value.holds & Holds.code);
    if ((isFree || (isChanged && isPlain)) && value.size <= MAX_EXACT_SIZE) return value;
    // A change reaches the caller by the object's identity.
    return isChanged ? withIdentityOf(value, approximate(value)) : approximate(value);
  };
}

function withIdentityOf(exact: Value, approximation: Value): Value {
  const others = approximation.atoms.filter(({ kind }) => kind !== 'object');
  return remake(approximation, { atoms: setOf([...atomsOf(exact, 'object'), ...others]) });
}

/** The constants that a helper such as `pick(object, ['id'])` is given decide what it returns. */
export function isPropertyName(value: Value, inputs: Inputs): boolean {
  const areNames = (value.items ?? [value]).every((it) => onlyString(it) !== undefined);
  return areNames && isSmall(inputs) && inputs.args.includes(value);
}

function isSmall({ callee: { def } }: Inputs): boolean {
  return def.end - def.start < SMALL_FUNCTION;
}
