import { MAX_REMEMBERED_NAMES, memoise } from '../memoise.js';

/** `orderTotal_cents` gives `order total cents`. */
export const wordsOf = memoise(
  (name: string): string =>
    name
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
      .replace(/[^A-Za-z\d]+/g, ' ')
      .trim()
      .toLowerCase(),
  MAX_REMEMBERED_NAMES,
);

/** A test on the words of a name. */
export function nameTest(pattern: RegExp, except?: RegExp): (name: string) => boolean {
  return memoise((name) => {
    const words = wordsOf(name);
    return pattern.test(words) && !except?.test(words);
  }, MAX_REMEMBERED_NAMES);
}

/** A pattern for any one of the space-separated words. */
export function oneOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|')})`;
}

export function hasWord(words: string): (name: string) => boolean {
  return nameTest(new RegExp(`\\b${oneOf(words)}\\b`));
}

export function startsWithWord(words: string): (name: string) => boolean {
  return nameTest(new RegExp(`^${oneOf(words)}\\b`));
}
