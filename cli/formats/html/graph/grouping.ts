import { groupBy } from '../../../../analyzers/collections.js';
import { type Location, locationKey } from '../../../../analyzers/location.js';
import { folderOf, foldersUpFrom, isWithin } from '../../../../analyzers/project/paths.js';

type Group<Item> = [Item, ...Item[]];

/**
 * Gathers items into at most `limit` groups, as finely as that allows: alone, by file, then by
 * ever wider folders. Items of different lanes never share a group, even past the limit.
 */
export function gather<Item extends Location>(
  items: Item[],
  limit: number,
  laneOf: (item: Item) => string,
): Group<Item>[] {
  const deepest = items.reduce((most, { file }) => Math.max(most, file.split('/').length), 0);
  const groupsBy = (keyOf: (item: Item) => string): Group<Item>[] => [
    ...groupBy(items, (item) => JSON.stringify([laneOf(item), keyOf(item)])).values(),
  ];
  let groups = groupsBy(locationKey);
  for (let depth = deepest; depth >= 0 && groups.length > limit; depth--) {
    groups = groupsBy(({ file }) => file.split('/', depth).join('/'));
  }
  return groups;
}

/** The one file that holds them all, or else the deepest folder. */
export function commonPath([first, ...others]: Group<Location>): string {
  const candidates = [first.file, ...foldersUpFrom(folderOf(first.file))];
  return candidates.find((path) => others.every(({ file }) => isWithin(path, file))) ?? '';
}
