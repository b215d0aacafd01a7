import type { Step } from '../../analyzers/location.js';

export interface NumberedStep {
  step: Step;
  /** Its place in the whole trace, from 1. */
  number: number;
  /** How many steps were left out just before it. */
  skipped: number;
}

/** At most `limit` steps: those nearest to the source and to the sink. */
export function abridge(trace: Step[], limit: number): NumberedStep[] {
  const excess = Math.max(0, trace.length - limit);
  const cut = Math.ceil(limit / 2);
  return trace
    .map((step, index) => ({
      step,
      number: index + 1,
      skipped: index === cut + excess ? excess : 0,
    }))
    .toSpliced(cut, excess);
}
