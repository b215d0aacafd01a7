import { Holds } from '../../values/holds.js';
import { type Inputs, valuesOf } from '../effects.js';
import { bringsSql } from './cargo.js';
import { holdsOf, runsOf, type Summarised } from './frames.js';
import type { Usage } from './usage.js';

/** The steps that all functions together may spend on exact contexts. */
const EXACT_STEPS = 2 ** 21;
/** A smaller project shares out the steps as if it had this many functions. */
const MIN_SHARES = 64;
/** The steps of a whole analysis. Applications take 30 to 200 for each function. */
const STEPS_PER_FUNCTION = 300;
const MIN_STEPS = 1_500_000;
/** Those that go to analysing code again, as columns are inferred and shared state grows. */
const CATCHING_UP_PER_FUNCTION = 15;
const MIN_CATCHING_UP = 750_000;

/** What one run may make, counted in the parts of values: so much, and more for a longer function. */
const BASE_WORK = 60_000;
const WORK_PER_CHARACTER = 100;

/** The steps that one function may take over new choices of a model: so many, and more if it is long. */
const BASE_CHOICE_STEPS = 20_000;

/** Each handler's choices go through all the code under it, which is dear if many share a deep core. */
const FILES_FOR_CHOICES = [
  { upTo: 700_000, files: Infinity },
  { upTo: 850_000, files: 4 },
  { upTo: 1_000_000, files: 3 },
];
const MIN_FILES_FOR_CHOICES = 2;

/** A function's contexts times its work. A cheap one may so have many contexts, and a dear one few. */
const MAX_COST = 100_000_000;
/** The same, for a function that has only ever computed its result. */
const MAX_INERT_COST = 10_000_000;
/** The same, once the analysis as a whole has taken too many steps. */
const MAX_LATE_COST = 200_000;
const MAX_LATE_RUNS = 3;

/** What an analysis may spend. It is counted in steps and values, so results repeat. */
export class Budget {
  /** One function's share of exact steps. A power of two, so that a small edit seldom changes it. */
  readonly allowance: number;
  private readonly maxSteps: number;
  private readonly maxCatchingUp: number;

  constructor(functions: number) {
    this.allowance = EXACT_STEPS / 2 ** Math.ceil(Math.log2(Math.max(functions, MIN_SHARES)));
    this.maxSteps = Math.max(MIN_STEPS, functions * STEPS_PER_FUNCTION);
    this.maxCatchingUp = Math.max(MIN_CATCHING_UP, functions * CATCHING_UP_PER_FUNCTION);
  }

  workFor({ callee: { def } }: Inputs): number {
    return BASE_WORK + (def.end - def.start) * WORK_PER_CHARACTER;
  }

  /** Through how many files a model's choices are followed, once they have taken so many steps. */
  filesForChoices(choiceSteps: number): number {
    return (
      FILES_FOR_CHOICES.find(({ upTo }) => choiceSteps <= upTo)?.files ?? MIN_FILES_FOR_CHOICES
    );
  }

  /** Whether a frame may take in what was found after it ran, once that has taken so many steps. */
  allowsCatchingUp(frame: Summarised, steps: number): boolean {
    return runsOf(frame) === 0 || steps <= this.maxCatchingUp;
  }

  /** Whether a frame may run once more, after so many steps in all. */
  allowsRun(frame: Summarised, usage: Usage, steps: number): boolean {
    return runsOf(frame) < MAX_LATE_RUNS || (steps <= this.maxSteps && costOf(usage) <= MAX_COST);
  }

  /** Whether a function may have one more context, after so many steps in all. */
  allowsContext(inputs: Inputs, usage: Usage, steps: number): boolean {
    const holds = holdsOf(inputs);
    if (holds & Holds.sql && valuesOf(inputs).some(bringsSql)) return true;
    const { start, end } = inputs.callee.def;
    if (holds & Holds.proposal && usage.choiceSteps > BASE_CHOICE_STEPS + (end - start) / 2) {
      return false;
    }
    const cost = costOf(usage);
    // A model's choices are the last thing to be given up.
    if (steps > this.maxSteps * (holds & Holds.proposal ? 2 : 1)) return cost <= MAX_LATE_COST;
    return cost <= (usage.hasEffects || usage.usesChoices ? MAX_COST : MAX_INERT_COST);
  }
}

function costOf({ contexts, work }: Usage): number {
  return contexts * work;
}
