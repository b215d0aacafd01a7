import { diffLines } from 'diff';
import { type Characters, MAX_CHARACTERS } from '../../values/site.js';
import { FarReachingEdit } from './far-reaching.js';

/** Comparing takes time in the square of this. */
const MAX_CHANGED_LINES = 400;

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

/** The replacements that turn one text into another, the last in the text first. */
export function editsBetween(before: string, after: string): TextEdit[] {
  const changes = diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES });
  if (!changes) throw new FarReachingEdit('It changes too many lines.');
  const edits: TextEdit[] = [];
  let offset = 0;
  changes.forEach(({ value, added, removed }, index) => {
    const replacement = removed && changes[index + 1]?.added ? changes[index + 1]?.value : '';
    if (removed) edits.push(narrowed(offset, value, replacement ?? ''));
    else if (added && !changes[index - 1]?.removed) edits.push(narrowed(offset, '', value));
    if (!added) offset += value.length;
  });
  return edits.reverse();
}

/** Leaves out what two pieces of text have in common at their ends. */
function narrowed(offset: number, before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  const end = offset + before.length - tail;
  return { start: offset + head, end, length: after.length - head - tail };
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
