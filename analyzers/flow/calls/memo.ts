import type { FunctionDef } from '../../lower/ir.js';
import { blur, gistOf } from '../../values/blur.js';
import { essenceOf } from '../../values/essence.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, hashAll, mix } from '../../values/identity.js';
import { limitLabels } from '../../values/label-bounds.js';
import type { Value } from '../../values/types.js';
import { isDull, labelled, labelsInAll, UNKNOWN } from '../../values/value.js';
import { widen } from '../../values/widen.js';
import { TooMuchWork, work } from '../../values/work.js';
import { type Inputs, valuesOf } from '../effects.js';
import type { Budget } from './budget.js';
import { contextFor, needsDriving, withoutChoices } from './contexts.js';
import {
  bringsChoices,
  DETAILED_CHANGES,
  holdsOf,
  keyOf,
  newFrame,
  runsOf,
  usersOf,
  type Summarised,
  type Summary,
} from './frames.js';
import { Kin } from './kin.js';
import { needsRealChoices, needsRealText } from './second-thoughts.js';
import { learnFrom, newUsage, type Usage } from './usage.js';
import { Worklist } from './worklist.js';

/** How many runs of one function may be under way at once. */
const MAX_NESTED_RUNS = 12;
/** Deeper calls wait their turn instead of using the native stack. */
const MAX_STACK = 80;
/** After this many runs of one frame, its result is widened. */
const EXACT_RUNS = 4;
const MAX_RUNS = 24;

export interface Analysed {
  readonly frame: Summarised;
  readonly hasStandIns: boolean;
  /** The frame was not shown the model's choices, though it would use them. */
  readonly isBlind?: boolean;
  /** The frame's summary, and what this call last made of its stand-ins. */
  revealed?: { from: Summary; summary: Summary };
}

/** Analyses each function once for each set of inputs, and again when what it used has grown. */
export class Memo {
  /** How many expressions have been evaluated. Bounds count these, so results repeat. */
  steps = 0;
  /** A frame of each function that has been refused another, in case no other stays in use. */
  readonly lastResorts = new Set<Summarised>();
  protected readonly frames = new Map<number, Summarised>();
  /** By exact inputs. A call that is met again keeps its frame, whatever has been spent since. */
  protected readonly answers = new Map<number, Analysed>();
  protected readonly usage = new Map<FunctionDef, Usage>();
  protected readonly stale = new Worklist<Summarised>();
  /** Stale frames that nothing calls any more. One runs again only if it is called again. */
  protected readonly neglected = new Set<Summarised>();
  /** The inputs of each call, and each frame, that a bound has cut short. */
  protected readonly refusals = new Set<number>();
  /** The steps of first runs that were brought a model's choices, and those of `settle`. */
  protected spent = { onChoices: 0, onCatchingUp: 0 };
  private readonly kin = new Kin();
  private readonly stack: Summarised[] = [];
  private finished = 0;
  /** The steps of the runs that have ended. */
  private finishedSteps = 0;

  constructor(
    private readonly analyse: (frame: Summarised) => Summary,
    private readonly budget: Budget,
    private readonly namesTable: (text: string) => boolean,
  ) {}

  /** Undefined when the function has used up its bound. */
  frameFor(exact: Inputs, caller: Summarised): Analysed | undefined {
    const usage = this.usageOf(exact.callee.def);
    const key = keyOf(exact);
    const earlier = this.answers.get(key);
    const isStale =
      !earlier ||
      (earlier.hasStandIns && usage.refusesStandIns) ||
      (earlier.isBlind === true && !this.isTooDeep(exact, usage));
    const answer = isStale ? this.choose(exact, key, usage) : earlier;
    if (!answer) {
      this.refusals.add(key);
      return undefined;
    }
    if (isStale) this.answers.set(key, answer);
    const { frame, hasStandIns } = answer;
    if (this.neglected.size > 0 && this.neglected.delete(frame)) this.start(frame);
    if (hasStandIns && needsRealText(frame, exact)) {
      usage.refusesStandIns = true;
      return this.frameFor(exact, caller);
    }
    if (hasStandIns && !answer.isBlind && needsRealChoices(frame, exact)) {
      const isNews = !usage.usesChoices;
      usage.usesChoices = true;
      this.answers.delete(key);
      if (isNews || !isStale) return this.frameFor(exact, caller);
    }
    frame.dependants.set(caller, caller.runs);
    return answer;
  }

  private choose(exact: Inputs, key: number, usage: Usage): Analysed | undefined {
    const known = holdsOf(exact) & Holds.standIn ? undefined : this.frames.get(key);
    if (known) return { frame: known, hasStandIns: false };
    if (this.isTooDeep(exact, usage)) return this.chooseBlind(exact, key, usage);
    const context = contextFor(exact, usage, this.budget.allowance, this.namesTable);
    const isIdle = exact.isDriven && !needsDriving(exact, usage, this.budget.allowance);
    const inputs = isIdle ? { ...context.inputs, isDriven: false } : context.inputs;
    const frame =
      this.frames.get(keyOf(inputs)) ?? this.kin.find(inputs, usage) ?? this.create(inputs, usage);
    usage.isSecondGuessed ||= isIdle || context.hasStandIns;
    return frame && { frame, hasStandIns: context.hasStandIns };
  }

  private isTooDeep(inputs: Inputs, usage: Usage): boolean {
    const maxFiles = this.budget.filesForChoices(this.spent.onChoices);
    if (maxFiles === Infinity || !usage.usesChoices || !bringsChoices(inputs)) return false;
    const path = [...this.stack, inputs].filter(bringsChoices);
    return new Set(path.map(({ callee }) => callee.site.file)).size > maxFiles;
  }

  private chooseBlind(exact: Inputs, key: number, usage: Usage): Analysed | undefined {
    this.refusals.add(key);
    const inputs = withoutChoices(exact, usage);
    const frame = inputs && (this.frames.get(keyOf(inputs)) ?? this.create(inputs, usage));
    return frame && { frame, hasStandIns: true, isBlind: true };
  }

  /** A frame that is not a call, such as a module's top level. `prepare` sees it before it runs. */
  root(inputs: Inputs, prepare: (frame: Summarised) => void): Summarised {
    const frame = newFrame(inputs, true);
    prepare(frame);
    this.runToRest(frame);
    return frame;
  }

  get running(): Summarised | undefined {
    return this.stack.at(-1);
  }

  invalidate(frame: Summarised): void {
    const isSpent =
      runsOf(frame) >= MAX_RUNS || (!frame.isRoot && this.usageOf(frame.callee.def).isAbandoned);
    if (!isSpent) this.stale.add(frame);
  }

  /** Runs stale frames until nothing changes. */
  settle(): void {
    for (let frame = this.stale.take(-1); frame; frame = this.stale.take(-1)) {
      const { steps } = this;
      this.refresh(frame, undefined, this.budget.allowsCatchingUp(frame, this.spent.onCatchingUp));
      this.spent.onCatchingUp += this.steps - steps;
    }
  }

  /** `head` is needed, though its caller is not yet among its users. */
  private refresh(frame: Summarised, head?: Summarised, isAffordable = true): void {
    if (!isNeeded(frame, head)) this.neglect(frame);
    else if (
      isAffordable &&
      this.budget.allowsRun(frame, this.usageOf(frame.callee.def), this.steps)
    ) {
      this.run(frame);
    } else {
      this.refusals.add(keyOf(frame));
      noteGap(
        frame,
        'This function takes too long to analyse, so some of what reaches it is not followed.',
      );
    }
  }

  private create(inputs: Inputs, usage: Usage): Summarised | undefined {
    const isSpent = !this.budget.allowsContext(inputs, usage, this.steps);
    if (isSpent || usage.isAbandoned || usage.running.length > MAX_NESTED_RUNS) {
      if (usage.latest) this.lastResorts.add(usage.latest);
      return undefined;
    }
    const frame = newFrame(inputs);
    usage.latest = frame;
    this.frames.set(keyOf(inputs), frame);
    usage.contexts++;
    this.start(frame);
    this.kin.note(frame, usage);
    return frame;
  }

  /** Its callers are out of date too, should one of them be called again. */
  protected neglect(frame: Summarised): void {
    const affected = new Set([frame]);
    for (const next of affected) {
      if (next !== frame && this.neglected.has(next)) continue;
      this.neglected.add(next);
      for (const user of usersOf(next)) affected.add(user);
    }
  }

  private start(frame: Summarised): void {
    if (this.stack.length < MAX_STACK) this.runToRest(frame);
    else this.stale.add(frame);
  }

  /** A caller that went on with half of a recursion's result would have to do it all again. */
  private runToRest(frame: Summarised): void {
    const { finished } = this;
    this.run(frame);
    if (frame.dependants.size === 0) return;
    for (let next = this.stale.take(finished); next; next = this.stale.take(finished)) {
      this.refresh(next, frame);
    }
  }

  protected run(frame: Summarised): void {
    const usage = this.usageOf(frame.callee.def);
    const stepsBefore = this.steps;
    const finishedBefore = this.finishedSteps;
    const view = runsOf(frame) < DETAILED_CHANGES ? gistOf : essenceOf;
    const seen = frame.dependants.size > 0 ? hashOf(frame, view) : undefined;
    usage.running.push(frame);
    this.stack.push(frame);
    frame.runs++;
    const callersWork = work.left;
    const budget = this.budget.workFor(frame);
    work.left = budget;
    let summary: Summary;
    try {
      summary = this.analyse(frame);
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      work.left = Infinity;
      usage.isAbandoned = true;
      this.refusals.add(keyOf(frame));
      summary = abandon(frame);
    } finally {
      usage.work += Math.max(0, budget - work.left);
      work.left = callersWork;
      this.stack.pop();
      usage.running.pop();
    }
    const steps = this.steps - stepsBefore;
    const ownSteps = steps - (this.finishedSteps - finishedBefore);
    this.finishedSteps += ownSteps;
    usage.steps += steps;
    if (frame.runs === 1 && bringsChoices(frame)) {
      usage.choiceSteps += ownSteps;
      this.spent.onChoices += ownSteps;
    }
    frame.finishedAt ||= ++this.finished;

    const before = frame.summary;
    frame.summary =
      runsOf(frame) > EXACT_RUNS
        ? { ...summary, result: widen(before.result, summary.result) }
        : summary;
    learnFrom(frame, usage);
    if (frame.dependants.size === 0 || seen === hashOf(frame, view)) return;
    for (const user of usersOf(frame)) this.invalidate(user);
  }

  usageOf(def: FunctionDef): Usage {
    let usage = this.usage.get(def);
    if (!usage) {
      usage = newUsage();
      this.usage.set(def, usage);
    }
    return usage;
  }
}

/** What it did so far stands, and the rest is taken for code that cannot be seen. */
function abandon(frame: Summarised): Summary {
  noteGap(frame, 'The values in this function grow too large, so the rest of it is not analysed.');
  return { ...frame.summary, result: labelled(UNKNOWN, limitLabels(labelsInAll(valuesOf(frame)))) };
}

function noteGap(frame: Summarised, reason: string): void {
  frame.effects.push({ kind: 'gap', reason, site: frame.callee.site, facts: EMPTY });
}

function isNeeded(frame: Summarised, head: Summarised | undefined): boolean {
  const seen = new Set<Summarised>();
  const pending = [frame];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.isRoot || next === head) return true;
    if (!seen.has(next)) pending.push(...usersOf(next));
    seen.add(next);
  }
  return false;
}

/** Callers run again only for a change that could matter to them. */
function hashOf({ summary, writes }: Summarised, view: (value: Value) => number): number {
  const { result, thrown, mutations, parameterUpdates } = summary;
  const changes = [...mutations.map(({ change }) => change.value), ...parameterUpdates.values()];
  const verdicts = isDull(result) ? hashAll(0, blur(result).atoms) : 0;
  return [result, thrown, ...changes, ...(writes?.values() ?? [])].map(view).reduce(mix, verdicts);
}
