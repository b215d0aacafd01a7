export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The first item for each key, in order. */
export function distinct<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups as Map<Key, [Item, ...Item[]]>;
}

/** As the method of that name, which Node 20 runs some ten times slower. For the engine's hot paths. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  map: (item: Item, index: number) => Result | readonly Result[],
): Result[] {
  const results: Result[] = [];
  items.forEach((item, index) => {
    const mapped = map(item, index);
    if (!isArray(mapped)) results.push(mapped);
    else for (const result of mapped) results.push(result);
  });
  return results;
}

function isArray<Item>(value: Item | readonly Item[]): value is readonly Item[] {
  return Array.isArray(value);
}
