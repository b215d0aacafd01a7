import { blur, isBox, outline } from '../values/blur.js';
import { has, hashAll, setOf } from '../values/identity.js';
import { CALLER } from '../values/labels.js';
import { isConstant, onlyString } from '../values/read.js';
import { hide, standingIn } from '../values/stand-ins.js';
import { truncate } from '../values/transform.js';
import type { Value } from '../values/types.js';
import {
  atomsOf,
  childrenOf,
  Holds,
  INPUT,
  isCode,
  NEVER,
  remake,
  SESSION,
} from '../values/value.js';
import { widen } from '../values/widen.js';
import { type Inputs, valuesOf } from './effects.js';
import { holdsOf, mapInputs } from './frames.js';
import type { Usage } from './usage.js';

export interface Context {
  readonly inputs: Inputs;
  readonly hasStandIns: boolean;
}

/** The steps that all functions together may spend on exact contexts. */
const EXACT_STEPS = 2 ** 21;
const CHARACTERS_PER_STEP = 12;
/** How many contexts keep a model's choices exact, and then with their columns. */
const EXACT_CHOICES = 2;
const BLURRED_CHOICES = 16;
const NAMED_CHOICES = 64;
const MAX_RECURSION_STEPS = 50_000;
const MAX_EXACT_SIZE = 64;
/** In characters. */
const SMALL_FUNCTION = 600;

/** One function's share. A power of two, so that a small edit seldom changes it. */
export function allowanceFor(functions: number): number {
  return EXACT_STEPS / 2 ** Math.ceil(Math.log2(Math.max(functions, 64)));
}

/** The inputs in as much detail as the function's cost so far allows. */
export function contextFor(exact: Inputs, usage: Usage, allowance: number): Context {
  const { def, site } = exact.callee;
  const outer = usage.running.at(-1);
  const holds = holdsOf(exact);
  const isCheap = usage.steps + (def.end - def.start) / CHARACTERS_PER_STEP <= allowance;
  if (!isCheap && holds & Holds.telling && onlyComputes(exact, usage)) {
    const inputs = mapInputs(exact, (value, position) =>
      isKey(value, exact) ? value : standingIn(site, [String(position)]),
    );
    return { inputs: { ...inputs, isDriven: false }, hasStandIns: true };
  }
  // A recursion may hand back an object that it was given.
  const keepsIdentity = outer !== undefined && isCheap && exact.args.some(({ refs }) => refs !== 0);
  if (!(holds & Holds.telling) && !keepsIdentity) {
    const isExact = !outer && (isCheap || (usage.contexts === 0 && exact.args.some(isConstant)));
    return { inputs: isExact ? exact : mapInputs(exact, generalInput), hasStandIns: false };
  }
  if (outer && sizeOf(exact) < sizeOf(outer)) {
    usage.walked ??= exact.args.findIndex((it, index) => it.size < (outer.args[index]?.size ?? 0));
  }
  if (outer && usage.steps > MAX_RECURSION_STEPS) {
    return { inputs: mapInputs(exact, (value) => outline(truncate(value, 1))), hasStandIns: false };
  }
  // What was learnt of a function says nothing of a callback that it has not seen.
  const isFamiliar =
    usage.choiceRuns >= EXACT_CHOICES && !usage.usesChoices && !exact.args.some(bringsFunction);
  const hidden = isFamiliar ? Holds.text | Holds.proposal : Holds.text;
  // Such a call has a context for each one of its caller's, and stand-ins would not share more.
  const isLocal =
    (holds & (Holds.words | Holds.standIn)) === Holds.standIn &&
    !outer &&
    (exact.args.some(isFunction) ||
      exact.callee.captures.some(({ holds }) => holds & Holds.standIn));
  if (isLocal || isCheap || !(holds & hidden) || holds & Holds.pinned || usage.leaks) {
    return { inputs: withoutStandIns(exact, usage, isCheap), hasStandIns: false };
  }
  const hiding = {
    owner: site,
    hidden,
    keep: keeperFor(exact, usage, holds & ~hidden),
    done: new Map(),
  };
  const inputs = mapInputs(exact, (value, position) => hide(value, [String(position)], hiding));
  return { inputs, hasStandIns: true };
}

/** So far it has only made a result from its inputs, so one analysis can serve for all of them. */
function onlyComputes(inputs: Inputs, usage: Usage): boolean {
  if (
    usage.tellingRuns < EXACT_CHOICES ||
    usage.hasEffects ||
    usage.isMutator ||
    usage.usesChoices ||
    usage.leaks
  )
    return false;
  const holds = holdsOf(inputs);
  const isNewToChoices = holds & Holds.proposal && usage.choiceRuns === 0;
  return (
    !isNewToChoices &&
    !(holds & (Holds.pinned | Holds.wrapper | Holds.sql)) &&
    !inputs.self &&
    !valuesOf(inputs).some(isActive)
  );
}

/** What a function does with one of these depends on which it is. */
function isActive({ atoms }: Value): boolean {
  return atoms.some(isCode);
}

function withoutStandIns(exact: Inputs, usage: Usage, isCheap: boolean): Inputs {
  const outer = usage.running.at(-1);
  // A walk down a structure ends by itself, and widening it would smear the fields.
  if (outer && sizeOf(exact) < sizeOf(outer)) return exact;
  if (outer && usage.running.length > 1 && isSameCode(outer, exact))
    return widenInputs(outer, exact);
  return isCheap ? exact : mapInputs(exact, keeperFor(exact, usage, holdsOf(exact)));
}

/** A costly function that has shown nothing for containment to follow needs no driven contexts. */
export function needsDriving(inputs: Inputs, usage: Usage, allowance: number): boolean {
  const isKnownIdle = usage.drivenRuns > 0 && !usage.acts && usage.steps > allowance;
  return (
    !isKnownIdle || inputs.args.some(bringsFunction) || (holdsOf(inputs) & Holds.proposal) !== 0
  );
}

function generalInput({ labels }: Value): Value {
  return has(labels, CALLER) ? SESSION : INPUT;
}

function keeperFor(
  inputs: Inputs,
  { contexts, isMutator, tellingRuns }: Usage,
  holds: number,
): (value: Value) => Value {
  const isChosen = holds & Holds.proposal;
  if (contexts < (isChosen ? EXACT_CHOICES : 1)) return (value) => value;
  const approximate = isChosen && contexts < BLURRED_CHOICES ? blur : outline;
  // A call that brings its own callback has a context to itself anyway, so its names are free.
  // The path or name that an action is given says what it does.
  const isNamed = isChosen && contexts < NAMED_CHOICES;
  const mayMutate = isMutator || (tellingRuns < EXACT_CHOICES && isSmall(inputs));
  const isUnique = inputs.args.some(bringsFunction);
  return (value) => {
    if (isKey(value, inputs) || (isNamed && onlyString(value) !== undefined)) return value;
    const isChanged = value.refs !== 0 && !isBox(value) && mayMutate;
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

/** The constant that a helper such as `pick(object, 'id')` is given decides what it returns. */
function isKey(value: Value, inputs: Inputs): boolean {
  return isSmall(inputs) && onlyString(value) !== undefined && inputs.args.includes(value);
}

function isSmall({ callee: { def } }: Inputs): boolean {
  return def.end - def.start < SMALL_FUNCTION;
}

function bringsFunction(value: Value): boolean {
  return (
    (value.holds & Holds.code) !== 0 && (isFunction(value) || childrenOf(value).some(isFunction))
  );
}

function isFunction({ atoms }: Value): boolean {
  return atoms[0]?.kind === 'function';
}

function sizeOf({ args }: Inputs): number {
  return args.reduce((size, value) => size + value.size, 0);
}

/** A wrapper such as `retry` that is nested around different callbacks is not a recursion. */
function isSameCode(outer: Inputs, inner: Inputs): boolean {
  const codeOf = (inputs: Inputs): number =>
    hashAll(
      0,
      valuesOf(inputs).flatMap((value) => atomsOf(value, 'function').map(({ site }) => site)),
    );
  return codeOf(outer) === codeOf(inner);
}

function widenInputs(outer: Inputs, inner: Inputs): Inputs {
  const before = valuesOf(outer);
  return mapInputs(inner, (value, position) =>
    truncate(widen(before[position] ?? NEVER, value), 5),
  );
}
