import { MAX_REMEMBERED_NAMES, memoise } from '../memoise.js';

const DEFAULT_SCHEMA = /^(?:public|main)\./;

export function withoutDefaultSchema(name: string): string {
  return name.replace(DEFAULT_SCHEMA, '');
}

export function withoutSchema(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** The same for `orderId`, `order_id` and `ORDER_ID`. */
export const looseName = memoise(
  (name: string) => name.replace(/(?<=[^_])_/g, '').toLowerCase(),
  MAX_REMEMBERED_NAMES,
);

interface Named {
  name: string;
  aliases: readonly string[];
}

/** Gives the same for two names that count as equal. */
export type NameMatch = (name: string) => string;

/** From the strictest to the loosest. */
export const NAME_MATCHES: readonly [NameMatch, NameMatch, NameMatch] = [
  (name): string => name,
  (name): string => name.toLowerCase(),
  looseName,
];

/** Those of that name, or else those with that alias. */
export function allNamed<One extends Named>(
  candidates: readonly One[],
  name: string,
  match: NameMatch,
): One[] {
  const wanted = match(name);
  const named = candidates.filter((candidate) => match(candidate.name) === wanted);
  if (named.length > 0) return named;
  return candidates.filter(({ aliases }) => aliases.some((alias) => match(alias) === wanted));
}

/** Finds by the exact name, then by an alias, then ignoring case, then ignoring underscores too. */
export function findNamed<One extends Named>(
  candidates: readonly One[],
  name: string,
): One | undefined {
  const exact = candidates.find((candidate) => candidate.name === name);
  if (exact) return exact;
  for (const match of NAME_MATCHES) {
    const [found] = allNamed(candidates, name, match);
    if (found) return found;
  }
  return undefined;
}
