/** Control characters, line separators, and the marks that reorder text on screen. */
const INVISIBLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line in which nothing can steer a terminal. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function counted(count: number, noun: string): string {
  if (count === 1) return `1 ${noun}`;
  return `${count.toLocaleString('en')} ${noun.replace(/y$/, 'ie')}s`;
}

/** Joins blocks of lines with an empty line between them, and leaves out the empty ones. */
export function paragraphs(blocks: string[][]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
