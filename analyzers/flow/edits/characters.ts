import { type Characters, MAX_CHARACTERS } from '../../values/site.js';
import { FarReachingEdit } from './far-reaching.js';

/** The text from `start` to `end` was replaced by `length` new characters. */
export interface TextEdit {
  start: number;
  end: number;
  length: number;
}

export function unedited(text: string): Characters {
  const names = counting(0, text.length);
  return { names, offsets: names };
}

/** One replacement that turns a text into another. It is of whole lines where it can be. */
export function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let common = 0;
  while (common < shorter && before[common] === after[common]) common++;
  const lineStart = common === 0 ? 0 : before.lastIndexOf('\n', common - 1) + 1;
  let tail = 0;
  while (tail < shorter - lineStart && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  const start = Math.min(common, shorter - tail);
  return { start, end: before.length - tail, length: after.length - tail - start };
}

/** The new characters get names that none has had. */
export function edited({ names, offsets }: Characters, edit: TextEdit): Characters {
  const { start, end, length } = edit;
  const fresh = offsets.length;
  if (fresh + length >= MAX_CHARACTERS) throw new FarReachingEdit('The file has no names left.');
  const growth = length - (end - start);
  const moved = offsets.map((offset) =>
    offset >= end ? offset + growth : Math.min(offset, start),
  );
  return {
    names: concat(names.subarray(0, start), counting(fresh, length), names.subarray(end)),
    offsets: concat(moved, counting(start, length)),
  };
}

function counting(from: number, length: number): Int32Array {
  return new Int32Array(length).map((_, index) => from + index);
}

function concat(...parts: Int32Array[]): Int32Array {
  const all = new Int32Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    all.set(part, offset);
    offset += part.length;
  }
  return all;
}
