import { tokenize, type Token } from './tokenize.js';

export type Tokens = readonly Token[];

/** Builds tokens from SQL text with other tokens put in. */
export function sql(
  strings: TemplateStringsArray,
  ...values: (Tokens | Token | undefined)[]
): Token[] {
  return strings.flatMap((text, index) => [made(text), values[index] ?? []].flat());
}

export function made(text: string): Token[] {
  return tokenize(text).map((token) => ({ ...token, start: -1, end: -1 }));
}

export function isName(token: Token | undefined): token is Token {
  return token?.kind === 'word' || token?.kind === 'quoted';
}

/** Each word of `phrase` matches one token; `a|b` matches either. */
export function hasAt(tokens: Tokens, index: number, phrase: string): boolean {
  return wordsOf(phrase).every((keys, offset) => keys.includes(tokens[index + offset]?.key ?? ''));
}

export function startsWith(tokens: Tokens, phrase: string): boolean {
  return hasAt(tokens, 0, phrase);
}

/** Finds a phrase outside parentheses and `CASE`; -1 when there is none before they close. */
export function findOutermost(tokens: Tokens, phrase: string, from = 0): number {
  let depth = 0;
  let cases = 0;
  for (let index = from; index < tokens.length && depth >= 0; index++) {
    if (depth === 0 && cases === 0 && hasAt(tokens, index, phrase)) return index;
    const key = tokens[index]?.key;
    if (key === '(' || key === '[') depth++;
    else if (key === ')' || key === ']') depth--;
    else if (key === 'case') cases++;
    else if (key === 'end' && cases > 0) cases--;
  }
  return -1;
}

/** Like `findOutermost`, but gives the end of the tokens when there is no match. */
export function endAt(tokens: Tokens, phrase: string, from = 0): number {
  const index = findOutermost(tokens, phrase, from);
  return index < 0 ? tokens.length : index;
}

/** The index of the parenthesis that closes the one at `open`. */
export function closing(tokens: Tokens, open: number): number {
  return endAt(tokens, ')', open + 1);
}

export function inside(tokens: Tokens, open: number): Token[] {
  return tokens.slice(open + 1, closing(tokens, open));
}

export function split(tokens: Tokens, separator = ','): Token[][] {
  const parts: Token[][] = [];
  for (let start = 0; start < tokens.length;) {
    const end = endAt(tokens, separator, start);
    if (end > start) parts.push(tokens.slice(start, end));
    start = end + 1;
  }
  return parts;
}

export function join(parts: readonly Tokens[], separator = ','): Token[] {
  const between = made(separator);
  return parts.flatMap((part, index) => (index === 0 ? part : [...between, ...part]));
}

/** The index after a name that may have a schema, such as `a.b`. */
export function afterName(tokens: Tokens, start: number): number {
  let end = start + 1;
  while (tokens[end]?.key === '.') end += 2;
  return end;
}

const phrases = new Map<string, string[][]>();

function wordsOf(phrase: string): string[][] {
  const words = phrases.get(phrase) ?? phrase.split(' ').map((word) => word.split('|'));
  phrases.set(phrase, words);
  return words;
}
