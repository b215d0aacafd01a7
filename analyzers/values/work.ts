/** Thrown in place of a hang, when one function's values have grown out of hand. */
export class TooMuchWork extends Error {}

/** Counts the values that are made, so that a bound on them gives the same result on any machine. */
export const work = { left: Infinity };

export function spend(amount: number): void {
  work.left -= amount;
  if (work.left < 0) throw new TooMuchWork();
}
