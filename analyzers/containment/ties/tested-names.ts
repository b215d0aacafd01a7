import type { FunctionDef } from '../../lower/ir.js';
import { type Node, nodesOf } from '../../lower/walk.js';
import type { Site } from '../../values/site.js';

/** `['session', 'userId']` for `!session.userId`. The session's labels keep no names. */
export function namesTestedAt({ file, start, end }: Site): string[] {
  for (const def of file.module.functions.toReversed()) {
    if (def.start > start || def.end < end) continue;
    const node = nodesOf(def).findLast((it) => it.start === start && it.end === end);
    if (node) return namesOf(node, def);
  }
  return [];
}

function namesOf(node: Node, def: FunctionDef): string[] {
  if (node.kind === 'unary') return namesOf(node.operand, def);
  if (node.kind === 'cast') return namesOf(node.value, def);
  if (node.kind === 'local' || node.kind === 'boxed') return [def.slots[node.slot] ?? ''];
  if (node.kind !== 'member' || typeof node.key !== 'string') return [];
  return [...namesOf(node.object, def), node.key];
}
