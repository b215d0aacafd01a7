import type { FunctionDef } from '../../lower/ir.js';
import { BOTTOM, runsOf, type Summarised, usersOf } from '../calls/frames.js';
import { Memo } from '../calls/memo.js';
import { newUsage, type Usage } from '../calls/usage.js';
import type { Frame } from '../effects.js';
import { areAlike, lessonsOf, outcomeOf } from './comparisons.js';
import { FarReachingEdit } from './far-reaching.js';

/** A frame starts over again when it has run ahead of one that it calls. That is seldom repeated. */
const MAX_RESTARTS = 4;

/** A longer revision saves little, and would give many calls a coarser frame than they had. */
const MAX_SHARE_OF_STEPS = 1 / 16;
const MIN_STEPS = 20_000;

type Costs = Pick<Usage, 'contexts' | 'steps' | 'work' | 'choiceSteps'>;

/**
 * A memo whose frames can start over from nothing, as an edit may take text or a check away. The
 * first analysis never does that: there, what a frame gives only grows.
 *
 * `retire` voids a frame's runs, so that its next call starts it over. `redo` also queues it, and
 * `drop` is for one that has lost its callers.
 */
export class RevisableMemo extends Memo {
  /** The frames that have started over in this revision, and how often. */
  readonly restarts = new Map<Summarised, number>();
  /** Whether the effects of any frame have changed since this was last cleared. */
  hasNews = false;
  /** Frames whose effects are remembered elsewhere, so that running them again would not help. */
  frozen: ReadonlySet<Frame> = new Set();
  private first?: { steps: number; spent: Memo['spent']; costs: Map<Usage, Costs> };
  private readonly samples: Summarised[] = [];
  private readonly onCycles = new Set<Summarised>();

  get isRevising(): boolean {
    return this.first !== undefined;
  }

  /** Each revision has the budget that the first analysis left, so precision does not wear off. */
  beginRevision(): void {
    const usages = [...this.usage.values()];
    this.first ??= {
      steps: this.steps,
      spent: this.spent,
      costs: new Map(usages.map((it) => [it, costsOf(it)])),
    };
    const none = costsOf(newUsage());
    for (const usage of usages) Object.assign(usage, this.first.costs.get(usage) ?? none);
    this.steps = this.first.steps;
    this.spent = { ...this.first.spent };
    this.restarts.clear();
    this.onCycles.clear();
  }

  framesOf(defs: ReadonlySet<FunctionDef>): Summarised[] {
    if (defs.size === 0) return [];
    return [...this.frames.values()].filter(({ callee }) => defs.has(callee.def));
  }

  /** What it has done no longer counts. It starts over if it is called again. */
  retire(frame: Summarised): void {
    frame.voidRuns = frame.runs;
    this.neglected.add(frame);
  }

  /** For a frame that nothing calls any more. */
  drop(frame: Summarised): void {
    this.retire(frame);
    this.neglect(frame);
    this.restarts.delete(frame);
    this.lastResorts.delete(frame);
  }

  get outdated(): Summarised[] {
    return [...this.neglected].filter((frame) => this.isOutdated(frame));
  }

  private isOutdated(frame: Summarised): boolean {
    return this.neglected.has(frame) && runsOf(frame) === 0;
  }

  /** A recursion starts over as a whole, or its parts would hand the old result back to each other. */
  redo(frame: Summarised): void {
    if (this.frozen.has(frame)) throw new FarReachingEdit('It changes how a query was built.');
    if (runsOf(frame) > 0 && !this.onCycles.has(frame)) {
      for (const member of cycleThrough(frame)) {
        this.onCycles.add(member);
        this.queue(member);
      }
    }
    this.queue(frame);
  }

  /** Each call of it chooses its frame again. */
  reconsider(def: FunctionDef): void {
    for (const [key, { frame }] of this.answers) {
      if (frame.callee.def === def) this.answers.delete(key);
    }
    for (const frame of this.framesOf(new Set([def]))) {
      for (const user of usersOf(frame)) this.invalidate(user);
    }
  }

  /** These start over even if nothing calls them, for what they show of their functions. */
  sample(frames: readonly Summarised[]): void {
    this.samples.push(...frames);
  }

  override invalidate(frame: Summarised): void {
    if (this.isRevising && !this.restarts.has(frame)) this.redo(frame);
    else super.invalidate(frame);
  }

  override settle(): void {
    const refusals = this.refusals.size;
    super.settle();
    for (let frame = this.samples.pop(); frame; frame = this.samples.pop()) {
      if (this.isOutdated(frame)) this.run(frame);
      super.settle();
    }
    if (this.isRevising && this.refusals.size > refusals) {
      throw new FarReachingEdit('It reaches a bound of the analysis.');
    }
  }

  protected override run(frame: Summarised): void {
    const { effects } = frame;
    const isFromNothing = this.isRevising && runsOf(frame) === 0;
    if (isFromNothing) this.countRestart(frame);
    if (isFromNothing && frame.runs > 0) this.startOver(frame);
    else super.run(frame);
    if (!this.isRevising) return;
    // The call graph holds the old ones.
    if (areAlike(effects, frame.effects)) frame.effects = effects;
    else this.hasNews = true;
  }

  private countRestart(frame: Summarised): void {
    const restarts = (this.restarts.get(frame) ?? 0) + 1;
    this.restarts.set(frame, restarts);
    const first = this.first?.steps ?? 0;
    const maxSteps = first + Math.max(first * MAX_SHARE_OF_STEPS, MIN_STEPS);
    if (restarts > MAX_RESTARTS || this.steps > maxSteps) {
      throw new FarReachingEdit('It changes too much.');
    }
  }

  private startOver(frame: Summarised): void {
    const { def } = frame.callee;
    const usage = this.usageOf(def);
    const before = {
      outcome: outcomeOf(frame),
      shown: lessonsOf(frame),
      learnt: lessonsOf(usage),
      costs: costsOf(usage),
    };
    const users = usersOf(frame).map((user) => ({ user, run: user.runs }));
    this.neglected.delete(frame);
    this.stale.delete(frame);
    blank(frame);
    super.run(frame);
    // Its first run has been paid for.
    Object.assign(usage, before.costs);

    const showsMore = lessonsOf(frame) !== before.shown;
    const hasChanged = showsMore || outcomeOf(frame) !== before.outcome;
    for (const { user, run } of users) {
      if (user.runs !== run) continue;
      frame.dependants.set(user, run);
      if (hasChanged) this.redo(user);
      if (showsMore && user.isDriven) this.sample([user]);
    }
    if (usage.isSecondGuessed && lessonsOf(usage) !== before.learnt) this.reconsider(def);
  }

  private queue(frame: Summarised): void {
    // One that is under way cannot be taken back, so it only runs again.
    if (this.usageOf(frame.callee.def).running.includes(frame)) {
      super.invalidate(frame);
      return;
    }
    this.retire(frame);
    this.stale.add(frame);
  }
}

function blank(frame: Summarised): void {
  frame.dependants.clear();
  frame.locals.length = 0;
  frame.summary = BOTTOM;
  frame.reliances = undefined;
  frame.writes = undefined;
  frame.hasEffects = false;
  frame.acts = false;
  frame.usesChoices = false;
  frame.usesStandIns = false;
}

function costsOf({ contexts, steps, work, choiceSteps }: Usage): Costs {
  return { contexts, steps, work, choiceSteps };
}

/** The frames that both use it and are used by it, however indirectly. */
function cycleThrough(frame: Summarised): Summarised[] {
  const above = new Set(usersOf(frame));
  for (const user of above) for (const next of usersOf(user)) above.add(next);
  if (!above.has(frame)) return [];
  const members = new Set([frame]);
  for (const { effects } of members) {
    for (const effect of effects) {
      const callee = effect.kind === 'call' ? (effect.frame as Summarised) : undefined;
      if (callee && above.has(callee)) members.add(callee);
    }
  }
  return [...members];
}
