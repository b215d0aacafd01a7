import type { Expression, FunctionDef, Statement } from './ir.js';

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
