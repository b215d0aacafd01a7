import { append } from '../../collections.js';
import { entriesOf, isConstant, onlyString } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import type { Handler } from '../handlers.js';
import { choicesIn } from '../proposals.js';

/** How many levels of a context object are compared. */
const MAX_DEPTH = 3;

/**
 * Tools are often built a second time with a dummy context, only to list them. These are the
 * strings that such a context has where another has a real value.
 */
export function placeholdersOf({ frames }: Handler): Set<string> {
  if (frames.size < 2) return new Set();
  const byPlace = new Map<string, Value[]>();
  const note = (place: string, value: Value, depth: number): void => {
    append(byPlace, place, value);
    if (depth >= MAX_DEPTH) return;
    for (const [key, field] of entriesOf(value)) note(`${place}.${key}`, field, depth + 1);
  };
  for (const { callee, self } of frames) {
    callee.captures.forEach((value, index) => {
      note(`${callee.site.id} ${index}`, value, 0);
    });
    if (self) note(`${callee.site.id} this`, self, 0);
  }
  const rivals = [...byPlace.values()].filter((values) => values.some(isReal)).flat();
  return new Set(rivals.filter(isConstant).flatMap((value) => onlyString(value) ?? []));
}

function isReal(value: Value): boolean {
  return !isConstant(value) && choicesIn([value]).length === 0;
}
