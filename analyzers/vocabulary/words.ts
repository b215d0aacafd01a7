/** `orderTotal_cents` gives `order total cents`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}

const MAX_REMEMBERED = 50_000;

/** A test on the words of a name. Names repeat a great deal, so answers are remembered. */
export function nameTest(pattern: RegExp, except?: RegExp): (name: string) => boolean {
  const answers = new Map<string, boolean>();
  return (name) => {
    let answer = answers.get(name);
    if (answer === undefined) {
      const words = wordsOf(name);
      answer = pattern.test(words) && !except?.test(words);
      if (answers.size >= MAX_REMEMBERED) answers.clear();
      answers.set(name, answer);
    }
    return answer;
  };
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
