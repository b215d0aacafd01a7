/** A tsconfig `paths` entry or an import map's. The pattern and its targets may hold one `*`. */
export interface Alias {
  pattern: string;
  /** A target that starts with `./` or `../` is relative to the root; others name packages. */
  targets: string[];
}

/** The alias that applies, filled in: an exact one, or else the one with the longest prefix. */
export function applyAliases(aliases: readonly Alias[], specifier: string): Alias | undefined {
  let best: Alias | undefined;
  let bestLength = -1;
  for (const alias of aliases) {
    if (alias.pattern === specifier) return alias;
    const [prefix = '', suffix] = alias.pattern.split('*');
    if (suffix === undefined || prefix.length <= bestLength) continue;
    const rest = specifier.slice(prefix.length);
    if (!specifier.startsWith(prefix) || !rest.endsWith(suffix)) continue;
    const filler = rest.slice(0, rest.length - suffix.length);
    best = { ...alias, targets: alias.targets.map((target) => target.split('*').join(filler)) };
    bestLength = prefix.length;
  }
  return best;
}
