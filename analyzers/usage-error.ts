import { closest, distance } from 'fastest-levenshtein';

/** A mistake in the command line or the config. The CLI prints its message alone and exits 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** The candidate that `name` most looks like a misspelling of, if any is near enough. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const names = [...candidates];
  if (names.length === 0) return undefined;
  const best = closest(name, names);
  return distance(name, best) <= Math.max(2, name.length / 2) ? best : undefined;
}

/** A sentence to append to an error, with its leading space; '' when nothing is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const best = nearest(name, candidates);
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}
