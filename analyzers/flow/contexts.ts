import { blur, outline } from '../values/blur.js';
import { has, hashAll } from '../values/identity.js';
import { CALLER } from '../values/labels.js';
import { isConstant } from '../values/read.js';
import { hide } from '../values/stand-ins.js';
import { truncate } from '../values/transform.js';
import type { Value } from '../values/types.js';
import { atomsOf, childrenOf, Holds, INPUT, NEVER, SESSION } from '../values/value.js';
import { widen } from '../values/widen.js';
import { type Inputs, valuesOf } from './effects.js';
import { holdsOf, mapInputs, type Summarised } from './frames.js';

/** What one function has cost so far. Costs are counted in steps, so results repeat. */
export interface Usage {
  contexts: number;
  steps: number;
  isMutator: boolean;
  /** Stand-ins have been tried, and escaped from it. */
  leaks: boolean;
  /** The position of the argument whose parts it calls itself with. */
  walked?: number;
  readonly running: Summarised[];
}

export interface Context {
  readonly inputs: Inputs;
  readonly hasStandIns: boolean;
}

/** The steps that all functions together may spend on exact contexts. */
const EXACT_STEPS = 2 ** 21;
const CHARACTERS_PER_STEP = 12;
/** How many contexts keep a model's choices exact, and then with their columns. */
const EXACT_CHOICES = 3;
const BLURRED_CHOICES = 16;
const MAX_EXACT_SIZE = 64;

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
  if (!(holds & Holds.telling)) {
    const isExact = !outer && (isCheap || (usage.contexts === 0 && exact.args.some(isConstant)));
    return { inputs: isExact ? exact : mapInputs(exact, generalInput), hasStandIns: false };
  }
  if (outer && sizeOf(exact) < sizeOf(outer)) {
    // A walk down a structure ends by itself, and widening it would smear the fields.
    usage.walked ??= exact.args.findIndex((it, index) => it.size < (outer.args[index]?.size ?? 0));
    return { inputs: exact, hasStandIns: false };
  }
  if (outer && usage.running.length > 1 && isSameCode(outer, exact)) {
    return { inputs: widenInputs(outer, exact), hasStandIns: false };
  }
  if (isCheap) return { inputs: exact, hasStandIns: false };
  const keep = keeperFor(exact, usage, holds);
  const hasStandIns =
    (holds & Holds.text) !== 0 && !(holds & Holds.pinned) && !usage.leaks && !outer;
  const inputs = mapInputs(exact, (value, position) =>
    hasStandIns ? hide(value, site, [String(position)], keep) : keep(value),
  );
  return { inputs, hasStandIns };
}

function generalInput({ labels }: Value): Value {
  return has(labels, CALLER) ? SESSION : INPUT;
}

function keeperFor(
  { args }: Inputs,
  { contexts, isMutator }: Usage,
  holds: number,
): (value: Value) => Value {
  const isChosen = holds & Holds.proposal;
  if (contexts < (isChosen ? EXACT_CHOICES : 1)) return (value) => value;
  const approximate = isChosen && contexts < BLURRED_CHOICES ? blur : outline;
  // A call that brings its own callback has a context to itself anyway, so its names are free.
  const isUnique = args.some(bringsFunction);
  return (value) => {
    const isChanged = isMutator && value.refs !== 0 && !(value.holds & Holds.code);
    const isFree = isUnique && !(value.holds & Holds.tracked);
    return (isChanged || isFree) && value.size <= MAX_EXACT_SIZE ? value : approximate(value);
  };
}

function bringsFunction(value: Value): boolean {
  const isFunction = ({ atoms }: Value): boolean => atoms[0]?.kind === 'function';
  return (
    (value.holds & Holds.code) !== 0 && (isFunction(value) || childrenOf(value).some(isFunction))
  );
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
