import { lineStartsOf, locate, type Location } from '../location.js';

/** Where `text` first has `mention`; the start of the file when it has none. */
export function locateMention(file: string, text: string, mention: string): Location {
  const start = text.indexOf(mention);
  if (start < 0) return locate(file, [0], 0, 0);
  return locate(file, lineStartsOf(text), start, start + mention.length);
}
