import type { FunctionDef } from '../lower/ir.js';
import { functionAtom, isText } from '../values/atoms.js';
import { blur, gistOf, outline } from '../values/blur.js';
import { has, hashAll, mix } from '../values/identity.js';
import { CALLER } from '../values/labels.js';
import { truncate } from '../values/transform.js';
import type { FunctionAtom, Value } from '../values/types.js';
import { Holds, INPUT, isDull, NEVER, SESSION } from '../values/value.js';
import { widen } from '../values/widen.js';
import type { Mutation } from './changes.js';
import type { Effect, Frame } from './effects.js';
import { Worklist } from './worklist.js';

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
  readonly isRoot: boolean;
  /** Callees finish first, so this is a good order in which to run frames again. */
  finishedAt: number;
  runs: number;
  /** It only computes a result: it has no effect, and changes nothing that outlives it. */
  isPure: boolean;
}

export type Inputs = Pick<Frame, 'callee' | 'args' | 'self' | 'isDriven'>;

interface Usage {
  contexts: number;
  steps: number;
  isMutator: boolean;
  /** No analysis of it has shown more than a computation of some data. */
  isComputation: boolean;
  /** The position of the argument whose parts it calls itself with. */
  walked?: number;
  readonly running: Summarised[];
}

const BOTTOM: Summary = {
  result: NEVER,
  thrown: NEVER,
  mutations: [],
  parameterUpdates: new Map(),
};

/** A function gets this many contexts of each kind, and more while they stay within the steps. */
const BOUNDS = {
  /** Past this, the calls that bring nothing telling share one context. */
  dull: { contexts: 2, steps: 500 },
  /** Past this, a function that only computes is analysed with stand-ins for its labels. */
  computation: { contexts: 4, steps: 1_000 },
  exact: { contexts: 4, steps: 4_000 },
  blurred: { contexts: 8, steps: 16_000 },
  outlined: { contexts: 400, steps: 2_000_000 },
};
/** Deeper calls wait their turn instead of using the native stack. */
const MAX_STACK = 80;
const MAX_WALK_STEPS = 1_500;
const EXACT_RUNS = 4;
const MAX_RUNS = 24;

/** Analyses each function once for each set of inputs, and again when what it used has grown. */
export class Memo {
  /** How many expressions have been evaluated. Bounds count these, so results repeat. */
  steps = 0;
  /** How many times text has been put in shared state. */
  writes = 0;
  private readonly frames = new Map<number, Summarised>();
  private readonly usage = new Map<FunctionDef, Usage>();
  private readonly stale = new Worklist<Summarised>();
  /** Stale frames that nothing calls any more. One runs again only if it is called again. */
  private readonly neglected = new Set<Summarised>();
  private depth = 0;
  private finished = 0;

  constructor(private readonly analyse: (frame: Summarised) => Summary) {}

  /** Undefined when the function has used up its bound. */
  frameFor(exact: Inputs, caller?: Summarised): Summarised | undefined {
    const frame = this.frames.get(keyOf(exact)) ?? this.approximate(exact);
    if (frame && this.neglected.delete(frame)) this.start(frame);
    if (caller) frame?.dependants.set(caller, caller.runs);
    return frame;
  }

  /** A frame that is not a call, such as a module's top level. `prepare` sees it before it runs. */
  root(inputs: Inputs, prepare: (frame: Summarised) => void): Summarised {
    const frame = newFrame(inputs, true);
    prepare(frame);
    this.run(frame);
    return frame;
  }

  /** For a function that walks any structure and has cost too much: which argument it walks. */
  walkedArgumentOf(def: FunctionDef): number | undefined {
    const usage = this.usage.get(def);
    return usage && usage.steps > MAX_WALK_STEPS ? usage.walked : undefined;
  }

  isCostlyComputation(def: FunctionDef): boolean {
    const usage = this.usage.get(def);
    return usage !== undefined && usage.isComputation && exceeds(usage, BOUNDS.computation);
  }

  invalidate(frame: Summarised): void {
    if (frame.runs < MAX_RUNS) this.stale.add(frame);
  }

  /** Runs stale frames until nothing changes. */
  settle(): void {
    for (let frame = this.stale.take(); frame; frame = this.stale.take()) {
      if (isNeeded(frame)) this.run(frame);
      else this.neglect(frame);
    }
  }

  private approximate(exact: Inputs): Summarised | undefined {
    const usage = this.usageOf(exact.callee.def);
    const inputs = affordable(exact, usage);
    const key = keyOf(inputs);
    const known = this.frames.get(key);
    if (known || exceeds(usage, BOUNDS.outlined) || usage.running.length > 12) return known;

    const frame = newFrame(inputs);
    this.frames.set(key, frame);
    usage.contexts++;
    this.start(frame);
    return frame;
  }

  /** Its callers are out of date too, should one of them be called again. */
  private neglect(frame: Summarised): void {
    if (this.neglected.has(frame)) return;
    this.neglected.add(frame);
    for (const [dependant, run] of frame.dependants)
      if (dependant.runs === run) this.neglect(dependant);
  }

  private start(frame: Summarised): void {
    if (this.depth < MAX_STACK) this.run(frame);
    else this.stale.add(frame);
  }

  private run(frame: Summarised): void {
    const usage = this.usageOf(frame.callee.def);
    const { steps: stepsBefore, writes: writesBefore } = this;
    usage.running.push(frame);
    this.depth++;
    frame.runs++;
    let summary: Summary;
    try {
      summary = this.analyse(frame);
    } finally {
      this.depth--;
      usage.running.pop();
    }
    usage.steps += this.steps - stepsBefore;
    usage.isMutator ||= summary.mutations.length > 0;
    frame.isPure &&=
      this.writes === writesBefore &&
      summary.mutations.length + summary.parameterUpdates.size === 0 &&
      frame.effects.every(isHarmless);
    usage.isComputation &&= frame.isPure && !isVerdict(summary.result, frame);
    frame.finishedAt ||= ++this.finished;

    const before = frame.summary;
    const result = frame.runs > EXACT_RUNS ? widen(before.result, summary.result) : summary.result;
    frame.summary = { ...summary, result };
    if (frame.dependants.size === 0 || hashOf(before) === hashOf(frame.summary)) return;
    for (const [dependant, run] of frame.dependants) {
      if (dependant.runs === run) this.invalidate(dependant);
    }
  }

  private usageOf(def: FunctionDef): Usage {
    const usage = this.usage.get(def) ?? {
      contexts: 0,
      steps: 0,
      isMutator: false,
      isComputation: true,
      running: [],
    };
    this.usage.set(def, usage);
    return usage;
  }
}

/** The inputs in as much detail as the function's cost so far allows. */
function affordable(exact: Inputs, usage: Usage): Inputs {
  const outer = usage.running.at(-1);
  const holds = holdsOf(exact);
  if (!(holds & Holds.telling) && (outer || exceeds(usage, BOUNDS.dull))) {
    return mapInputs(exact, (value) => (has(value.labels, CALLER) ? SESSION : INPUT));
  }
  if (outer && sizeOf(exact) < sizeOf(outer)) {
    // A walk down a structure ends by itself, and widening it would smear the fields.
    usage.walked ??= exact.args.findIndex((it, index) => it.size < (outer.args[index]?.size ?? 0));
    return exact;
  }
  if (outer && usage.running.length > 1 && isSameCode(outer, exact))
    return widenInputs(outer, exact);
  const isTracked = holds & Holds.tracked;
  // Its changes reach the caller by the identities that an approximation drops.
  if (
    !exceeds(usage, BOUNDS.exact) ||
    (isTracked && usage.isMutator && !exceeds(usage, BOUNDS.blurred))
  )
    return exact;
  return mapInputs(exact, isTracked && !exceeds(usage, BOUNDS.blurred) ? blur : outline);
}

function newFrame({ callee, args, self, isDriven }: Inputs, isRoot = false): Summarised {
  return {
    callee,
    args,
    self,
    isDriven,
    effects: [],
    locals: [],
    summary: BOTTOM,
    dependants: new Map(),
    isRoot,
    finishedAt: 0,
    runs: 0,
    isPure: true,
  };
}

function isHarmless(effect: Effect): boolean {
  return (
    effect.kind === 'return' || (effect.kind === 'call' && (effect.frame as Summarised).isPure)
  );
}

/** It may be a guard: what it tells of a model's choices is in its facts, and not in its data. */
function isVerdict(result: Value, inputs: Inputs): boolean {
  const isData =
    result.depth > 0 || result.atoms.some((atom) => atom.kind === 'opaque' || isText(atom));
  return !isData && (holdsOf(inputs) & Holds.proposal) !== 0;
}

function isNeeded(frame: Summarised): boolean {
  const users = new Set([frame]);
  for (const user of users) {
    if (user.isRoot) return true;
    for (const [dependant, run] of user.dependants)
      if (dependant.runs === run) users.add(dependant);
  }
  return false;
}

function keyOf({ callee, args, self, isDriven }: Inputs): number {
  return hashAll(mix(mix(callee.id, self?.id ?? 0), Number(isDriven)), args);
}

/** Callers run again only for a change that could matter to them. */
function hashOf({ result, thrown, mutations, parameterUpdates }: Summary): number {
  const changes = [...mutations.map(({ change }) => change.value), ...parameterUpdates.values()];
  const verdicts = isDull(result) ? hashAll(0, blur(result).atoms) : 0;
  return [result, thrown, ...changes].map(gistOf).reduce(mix, verdicts);
}

function exceeds(usage: Usage, bound: typeof BOUNDS.exact): boolean {
  return usage.contexts >= bound.contexts && usage.steps > bound.steps;
}

export function valuesOf({ callee, args, self }: Inputs): Value[] {
  return [...args, ...callee.captures, ...(self ? [self] : [])];
}

function sizeOf({ args }: Inputs): number {
  return args.reduce((size, value) => size + value.size, 0);
}

function holdsOf(inputs: Inputs): number {
  return valuesOf(inputs).reduce((holds, value) => holds | value.holds, 0);
}

export function mapInputs(inputs: Inputs, map: (value: Value) => Value): Inputs {
  const { callee, args, self, isDriven } = inputs;
  return {
    callee: withCaptures(callee, callee.captures.map(map)),
    args: args.map(map),
    self: self && map(self),
    isDriven,
  };
}

function withCaptures({ def, site }: FunctionAtom, captures: Value[]): FunctionAtom {
  return functionAtom(def, site, captures);
}

/** A wrapper such as `retry` that is nested around different callbacks is not a recursion. */
function isSameCode(outer: Inputs, inner: Inputs): boolean {
  const codeOf = (inputs: Inputs): string =>
    valuesOf(inputs)
      .flatMap(({ atoms }) => atoms.flatMap((it) => (it.kind === 'function' ? it.site.id : [])))
      .join();
  return codeOf(outer) === codeOf(inner);
}

function widenInputs(outer: Inputs, inner: Inputs): Inputs {
  const grow = (before: Value | undefined, value: Value): Value =>
    truncate(widen(before ?? NEVER, value), 5);
  const captures = inner.callee.captures.map((it, index) => grow(outer.callee.captures[index], it));
  return {
    callee: withCaptures(inner.callee, captures),
    args: inner.args.map((value, index) => grow(outer.args[index], value)),
    self: inner.self && grow(outer.self, inner.self),
    isDriven: inner.isDriven,
  };
}
