import { functionAtom } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { hashAll, mix } from '../../values/identity.js';
import type { Value } from '../../values/types.js';
import { NEVER } from '../../values/value.js';
import type { Mutation } from '../operations/changes.js';
import type { Frame, Inputs } from '../effects.js';

/** After this many changes to a cell or a summary, only one to its essence makes its users run again. */
export const DETAILED_CHANGES = 2;

/** State that outlives a call. It only grows, and its readers run again when it does. */
export interface Cell {
  value: Value;
  readonly readers: Set<Summarised>;
  writes: number;
  /** How often its readers have had to run again. */
  changes: number;
}

/** What a caller needs to know of a frame. */
export interface Summary {
  readonly result: Value;
  readonly thrown: Value;
  readonly mutations: readonly Mutation[];
  readonly parameterUpdates: ReadonlyMap<number, Value>;
}

export interface Summarised extends Frame {
  summary: Summary;
  /** The frames that have used the summary, each with which of its runs did so. */
  readonly dependants: Map<Summarised, number>;
  isRoot: boolean;
  /** Callees finish first, so this is a good order in which to run frames again. */
  finishedAt: number;
  runs: number;
  /** How many of those runs an edit has made void. */
  voidRuns: number;
  /** What it writes to shared state, when that holds stand-ins. */
  writes: Map<Cell, Value> | undefined;
  hasEffects: boolean;
  /** It, or a frame under it, does something that a containment rule reads. */
  acts: boolean;
  usesChoices: boolean;
  /** It would use a model's choices, if that is what its stand-ins stand for. */
  usesStandIns: boolean;
}

export const BOTTOM: Summary = {
  result: NEVER,
  thrown: NEVER,
  mutations: [],
  parameterUpdates: new Map(),
};

export function newFrame({ callee, args, self, isDriven }: Inputs, isRoot = false): Summarised {
  return {
    callee,
    args,
    self,
    isDriven,
    effects: [],
    locals: [],
    reliances: undefined,
    summary: BOTTOM,
    dependants: new Map(),
    isRoot,
    finishedAt: 0,
    runs: 0,
    voidRuns: 0,
    writes: undefined,
    hasEffects: false,
    acts: false,
    usesChoices: false,
    usesStandIns: false,
  };
}

/** The runs that still count. */
export function runsOf({ runs, voidRuns }: Summarised): number {
  return runs - voidRuns;
}

/** The frames whose latest run used its summary. */
export function usersOf({ dependants }: Summarised): Summarised[] {
  const users: Summarised[] = [];
  dependants.forEach((run, dependant) => {
    if (dependant.runs === run) users.push(dependant);
  });
  return users;
}

/** Something that one run of a frame has left outside it. */
export interface Deed {
  readonly frame: Summarised;
  readonly run: number;
}

export function stands({ frame, run }: Deed): boolean {
  return run > frame.voidRuns;
}

export function keyOf({ callee, args, self, isDriven }: Inputs): number {
  return hashAll(mix(mix(callee.id, self?.id ?? 0), Number(isDriven)), args);
}

export function holdsOf({ callee, args, self }: Inputs): number {
  let holds = self?.holds ?? 0;
  for (const value of args) holds |= value.holds;
  for (const value of callee.captures) holds |= value.holds;
  return holds;
}

export function bringsChoices(inputs: Inputs): boolean {
  return (holdsOf(inputs) & Holds.proposal) !== 0;
}

/** `position` is as in `valuesOf`. */
export function mapInputs(
  { callee, args, self, isDriven }: Inputs,
  map: (value: Value, position: number) => Value,
): Inputs {
  const captures = callee.captures.map((value, index) => map(value, args.length + index));
  return {
    callee: captures.length > 0 ? functionAtom(callee.def, callee.site, captures) : callee,
    args: args.map(map),
    self: self && map(self, args.length + captures.length),
    isDriven,
  };
}
