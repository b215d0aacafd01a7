import type { Expression, FunctionDef, Pattern, Statement } from './ir.js';

export type Node = Expression | Statement;

/** Every statement and expression of a function, without those of the functions inside it. */
export function nodesOf(def: FunctionDef): Node[] {
  const nodes: Node[] = [];
  const pending: unknown[] = [def.body];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next !== 'object' || next === null) continue;
    if ('kind' in next && 'start' in next) nodes.push(next as Node);
    for (const child of Object.values(next)) pending.push(child);
  }
  return nodes.sort((a, b) => a.start - b.start);
}

export function declares(pattern: Pattern | null | undefined, slot: number): boolean {
  switch (pattern?.kind) {
    case 'local':
    case 'boxed':
      return pattern.slot === slot;
    case 'default':
      return declares(pattern.target, slot);
    case 'arrayPattern':
      return [...pattern.items, pattern.rest].some((item) => declares(item, slot));
    case 'objectPattern':
      return [...pattern.properties.map(({ target }) => target), pattern.rest].some((target) =>
        declares(target, slot),
      );
    default:
      return false;
  }
}
