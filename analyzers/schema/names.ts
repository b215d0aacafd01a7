const DEFAULT_SCHEMA = /^(?:public|main)\./;

export function withoutDefaultSchema(name: string): string {
  return name.replace(DEFAULT_SCHEMA, '');
}

export function withoutSchema(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** The same for `orderId`, `order_id` and `ORDER_ID`. */
export function looseName(name: string): string {
  return name.replace(/(?<=[^_])_/g, '').toLowerCase();
}

/** Finds by the exact name, then by an alias, then ignoring case, then ignoring underscores too. */
export function findNamed<Named extends { name: string; aliases: readonly string[] }>(
  candidates: readonly Named[],
  name: string,
): Named | undefined {
  const findBy = (normalise: (name: string) => string): Named | undefined => {
    const wanted = normalise(name);
    return (
      candidates.find((candidate) => normalise(candidate.name) === wanted) ??
      candidates.find(({ aliases }) => aliases.some((alias) => normalise(alias) === wanted))
    );
  };
  return findBy((same) => same) ?? findBy((other) => other.toLowerCase()) ?? findBy(looseName);
}
