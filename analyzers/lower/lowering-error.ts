/** A file that cannot be lowered: it has a syntax error, or is nested too deeply. */
export class LoweringError extends Error {
  override readonly name = 'LoweringError';

  constructor(
    message: string,
    readonly start: number,
    readonly end: number,
  ) {
    super(message);
  }
}

export function tooDeep(start = 0, end = start): LoweringError {
  return new LoweringError('The code is nested too deeply.', start, end);
}
