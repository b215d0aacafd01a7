const functions = Array.from(
  { length: 20_000 },
  (_, index) => `export const f${index} = () => {};`,
);

/** So many functions leave each one little exact analysis, and calls must share their frames. */
export const PADDING = { 'padding.ts': functions.join('\n') };
