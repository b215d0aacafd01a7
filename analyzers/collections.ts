export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The first item for each key, in order. */
export function distinct<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const keys = new Set<unknown>();
  const firsts: Item[] = [];
  for (const item of items) {
    if (keys.add(keyOf(item)).size > firsts.length) firsts.push(item);
  }
  return firsts;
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
  for (let index = 0; index < items.length; index++) {
    const mapped = map(items[index] as Item, index);
    if (!isArray(mapped)) results.push(mapped);
    else for (let at = 0; at < mapped.length; at++) results.push(mapped[at] as Result);
  }
  return results;
}

/** An array that grew by `push` or `filter` has room for at least 16 more, and this copy has none. */
export function compact<Item>(items: readonly Item[]): Item[] {
  return items.slice();
}

/** As `[...items, last]`, but compact. */
export function withLast<Item>(items: readonly Item[], last: Item): Item[] {
  return items.toSpliced(items.length, 0, last);
}

/** Gives `items` itself when each maps to itself. */
export function mapShared<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Result,
): readonly (Item | Result)[] {
  let mapped: (Item | Result)[] | undefined;
  let index = 0;
  for (const item of items) {
    const result: Item | Result = map(item);
    if (!Object.is(result, item)) (mapped ??= items.slice())[index] = result;
    index++;
  }
  return mapped ?? items;
}

function isArray<Item>(value: Item | readonly Item[]): value is readonly Item[] {
  return Array.isArray(value);
}

/** As `{ ...base, ...extra }`, for which Node 20 makes a new hidden class each time a field is added. */
export function extended<Base extends object, Extra extends object>(
  base: Base,
  extra: Extra,
): Base & Extra {
  return Object.assign({}, base, extra);
}
