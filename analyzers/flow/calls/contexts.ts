import { generalInput, outline } from '../../values/blur.js';
import { Holds } from '../../values/holds.js';
import { hashAll } from '../../values/identity.js';
import { isConstant, onlyName } from '../../values/read.js';
import { hide, standingIn } from '../../values/stand-ins.js';
import { flatten, truncate } from '../../values/transform.js';
import type { Atom, Value } from '../../values/types.js';
import { atomsOf, isCode, NEVER } from '../../values/value.js';
import { widen } from '../../values/widen.js';
import { type Inputs, valuesOf } from '../effects.js';
import { EXACT_CHOICES, isPropertyName, keeperFor } from './approximations.js';
import { bringsFunction, bringsVerdict, isFunction } from './cargo.js';
import { bringsChoices, holdsOf, mapInputs } from './frames.js';
import { isLight, type Usage } from './usage.js';

export interface Context {
  readonly inputs: Inputs;
  readonly hasStandIns: boolean;
}

const CHARACTERS_PER_STEP = 12;
const MAX_RECURSION_STEPS = 50_000;
/** How much of its inputs a recursion keeps once they are widened. */
const WIDENED_DEPTH = 5;

/** The inputs in as much detail as the function's cost so far allows, and any table that they name. */
export function contextFor(
  exact: Inputs,
  usage: Usage,
  allowance: number,
  namesTable: (text: string) => boolean,
): Context {
  const context = approximated(exact, usage, allowance);
  const isTable = (value: Value): boolean => {
    const name = onlyName(value);
    return name !== undefined && namesTable(name);
  };
  if (context.inputs === exact) return context;
  const given = valuesOf(exact);
  if (!given.some(isTable)) return context;
  const inputs = mapInputs(context.inputs, (value, position) => {
    const original = given[position] ?? value;
    return isTable(original) ? original : value;
  });
  return { inputs, hasStandIns: context.hasStandIns };
}

function approximated(exact: Inputs, usage: Usage, allowance: number): Context {
  const { def } = exact.callee;
  const outer = usage.running.at(-1);
  const isCheap = usage.steps + (def.end - def.start) / CHARACTERS_PER_STEP <= allowance;
  if (!outer && isAssertion(exact, usage)) return plain(exact);
  // A recursion may hand back an object that it was given.
  const keepsIdentity = outer !== undefined && isCheap && exact.args.some(({ refs }) => refs !== 0);
  if (!(holdsOf(exact) & Holds.telling) && !keepsIdentity) {
    return plain(dullInputs(exact, usage, isCheap));
  }
  if (!isCheap && onlyComputes(exact, usage)) return whollyHidden(exact);

  const isRecursion = outer !== undefined && isSameCode(outer, exact);
  if (isRecursion && sizeOf(exact) < sizeOf(outer)) {
    usage.walked ??= exact.args.findIndex((it, index) => it.size < (outer.args[index]?.size ?? 0));
  }
  if (isRecursion && usage.steps > MAX_RECURSION_STEPS) return plain(runawayInputs(exact, outer));
  const hidden = isCheap ? 0 : hideable(exact, usage);
  return hidden
    ? partlyHidden(exact, usage, hidden)
    : plain(withoutStandIns(exact, usage, isCheap));
}

function plain(inputs: Inputs): Context {
  return { inputs, hasStandIns: false };
}

/** All that it tells its caller is what the verdict shows, and any approximation would lose that. */
function isAssertion(inputs: Inputs, usage: Usage): boolean {
  return isLight(usage) && inputs.args.some(bringsVerdict);
}

/** A walk through a library's objects would find a new path at every step, so only known ones stay. */
function runawayInputs(inner: Inputs, outer: Inputs): Inputs {
  const known = new Set(valuesOf(outer).flatMap(({ atoms }) => atoms.map(({ id }) => id)));
  const isNewPath = ({ kind, id }: Atom): boolean => kind === 'library' && !known.has(id);
  return mapInputs(inner, (value) =>
    value.atoms.some(isNewPath) ? outline(flatten(value)) : outline(truncate(value, 1)),
  );
}

/** Calls that bring nothing telling soon share one context. */
function dullInputs(exact: Inputs, { running, contexts }: Usage, isCheap: boolean): Inputs {
  const isAffordable = isCheap || (contexts === 0 && exact.args.some(isConstant));
  return isAffordable && running.length === 0 ? exact : mapInputs(exact, generalInput);
}

/** The `Holds` bits that stand-ins can replace in this call, or none. */
function hideable(exact: Inputs, usage: Usage): number {
  const holds = holdsOf(exact);
  if (holds & Holds.pinned || usage.refusesStandIns || isLocal(exact, usage)) return 0;
  const passesChoicesOn =
    usage.choiceRuns >= EXACT_CHOICES && !usage.usesChoices && !bringsCallback(exact, usage);
  const hidden = passesChoicesOn ? Holds.text | Holds.proposal : Holds.text;
  return holds & hidden ? hidden : 0;
}

/** It has a context for each one of its caller's, whose stand-ins it already holds. */
function isLocal(inputs: Inputs, { running }: Usage): boolean {
  const hasOnlyStandIns = (holdsOf(inputs) & (Holds.words | Holds.standIn)) === Holds.standIn;
  if (!hasOnlyStandIns || running.length > 0) return false;
  return (
    inputs.args.some(isFunction) ||
    inputs.callee.captures.some(({ holds }) => holds & Holds.standIn)
  );
}

function partlyHidden(exact: Inputs, usage: Usage, hidden: number): Context {
  const keep = keeperFor(exact, usage, holdsOf(exact) & ~hidden);
  const hiding = { owner: exact.callee.site, hidden, keep, done: new Map() };
  const inputs = mapInputs(exact, (value, position) => hide(value, [String(position)], hiding));
  return { inputs, hasStandIns: true };
}

/** Stand-ins for the model's choices too, so that all handlers share a frame. */
export function withoutChoices(exact: Inputs, usage: Usage): Inputs | undefined {
  if (usage.refusesStandIns) return undefined;
  return { ...partlyHidden(exact, usage, Holds.text | Holds.proposal).inputs, isDriven: false };
}

function whollyHidden(exact: Inputs): Context {
  const inputs = mapInputs(exact, (value, position) =>
    isPropertyName(value, exact) ? value : standingIn(exact.callee.site, [String(position)]),
  );
  const isDriven = exact.isDriven && (holdsOf(exact) & (Holds.proposal | Holds.words)) !== 0;
  return { inputs: { ...inputs, isDriven }, hasStandIns: true };
}

/** So far it has only made a result from its inputs, so one analysis can serve for all of them. */
function onlyComputes(inputs: Inputs, usage: Usage): boolean {
  const doesMore =
    usage.hasEffects || usage.isMutator || usage.usesChoices || usage.refusesStandIns;
  if (doesMore || usage.tellingRuns < EXACT_CHOICES) return false;
  const holds = holdsOf(inputs);
  const isNewToChoices = holds & Holds.proposal && usage.choiceRuns === 0;
  return (
    !isNewToChoices &&
    !(holds & (Holds.pinned | Holds.wrapper | Holds.sql)) &&
    !inputs.self &&
    !(holds & Holds.code && (usage.callsBack || valuesOf(inputs).some(isActive)))
  );
}

/** What a function does with one of these depends on which it is. */
function isActive({ atoms }: Value): boolean {
  return atoms.some(isCode);
}

/** What was learnt of a function says nothing of a callback, be it given, captured or in `this`. */
function bringsCallback(inputs: Inputs, { callsBack }: Usage): boolean {
  return callsBack ? (holdsOf(inputs) & Holds.code) !== 0 : valuesOf(inputs).some(bringsFunction);
}

function withoutStandIns(exact: Inputs, usage: Usage, isCheap: boolean): Inputs {
  const outer = usage.running.at(-1);
  // A walk down a structure ends by itself, and widening it would smear the fields.
  if (outer && sizeOf(exact) < sizeOf(outer)) return exact;
  if (outer && usage.running.length > 1 && isSameCode(outer, exact)) {
    return widenInputs(outer, exact);
  }
  return isCheap ? exact : mapInputs(exact, keeperFor(exact, usage, holdsOf(exact)));
}

/** A costly function that has shown nothing for containment to follow needs no driven contexts. */
export function needsDriving(inputs: Inputs, usage: Usage, allowance: number): boolean {
  const isKnownIdle = usage.drivenRuns > 0 && !usage.acts && usage.steps > allowance;
  return (
    !isKnownIdle ||
    isAssertion(inputs, usage) ||
    bringsCallback(inputs, usage) ||
    bringsChoices(inputs)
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
    truncate(widen(before[position] ?? NEVER, value), WIDENED_DEPTH),
  );
}
