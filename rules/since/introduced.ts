import type { Location } from '../../analyzers/location.js';
import { CodeReader } from '../code-reader.js';
import type { Comparison, Version } from './changes.js';

/** Something at a place in the code. Only items of one `kind` can be the same item. */
export interface Item<Value> {
  value: Value;
  at: Location;
  kind: string;
  /** What still identifies it after its own code is edited. */
  gist?: string;
}

interface Traits {
  file: string;
  code: string;
  surroundings: string;
  names: string;
  gist: string;
}

/** Tried in turn, strictest first, so that of two equal faults the new one takes the blame. */
const LIKENESSES: (keyof Traits)[][] = [
  ['file', 'names', 'surroundings', 'code'],
  ['surroundings', 'code'],
  ['file', 'names', 'code'],
  ['file', 'code'],
  ['file', 'names', 'gist'],
];

/** The items of the head that have no counterpart in the base. Each counterpart serves once. */
export function introduced<Value>(
  { base, head, renames }: Comparison,
  itemsOf: (version: Version) => Item<Value>[],
): Value[] {
  const describe = (version: Version): (Item<Value> & Traits)[] => {
    const reader = new CodeReader(version.project);
    return itemsOf(version).map((item) => ({
      ...item,
      file: (version === base ? renames.get(item.at.file) : undefined) ?? item.at.file,
      code: reader.at(item.at),
      surroundings: reader.around(item.at),
      names: reader.namesAround(item.at),
      gist: item.gist ?? reader.at(item.at),
    }));
  };

  let old = describe(base);
  let fresh = describe(head);
  for (const traits of LIKENESSES) {
    const keyOf = (item: Item<Value> & Traits): string =>
      [item.kind, ...traits.map((trait) => item[trait])].join('\0');
    const waiting = new Map<string, typeof old>();
    for (const item of old) waiting.set(keyOf(item), [...(waiting.get(keyOf(item)) ?? []), item]);
    fresh = fresh.filter((item) => waiting.get(keyOf(item))?.shift() === undefined);
    old = [...waiting.values()].flat();
  }
  return fresh.map(({ value }) => value);
}
