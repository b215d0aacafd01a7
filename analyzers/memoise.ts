/** Names repeat a great deal, so what is worked out from them is worth remembering. */
export const MAX_REMEMBERED_NAMES = 50_000;

/** It starts again once it holds `limit` results, for a process that lives for hours. */
export function memoise<Key, Value>(
  compute: (key: Key) => Value,
  limit = Infinity,
): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as Value;
    if (known.size >= limit) known.clear();
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}
