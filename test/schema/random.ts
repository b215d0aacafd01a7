import fc from 'fast-check';

/** Choices that repeat for the same seed. */
export function randomFrom(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(1_000_000)), { seed, numRuns: 4096 });
  let at = 0;
  const below = (limit) => numbers[at++ % numbers.length] % limit;
  const pick = (items) => items[below(items.length)];
  const shuffle = (items) =>
    items
      .map((item) => [below(1000), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return {
    below,
    pick,
    chance: (percent) => below(100) < percent,
    oneOf: (...makers) => pick(makers)(),
    /** At least one. */
    some: (items) => shuffle(items).slice(0, 1 + below(items.length)),
  };
}
