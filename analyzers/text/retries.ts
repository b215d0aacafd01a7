import type { Span } from '../lower/ir.js';
import { type Node, nodesOf } from '../lower/walk.js';
import type { Flow } from './flows.js';

/** It sends again, in a `catch`, what the `try` before it has failed to send the same way. */
export function isRetry({ label, handoff }: Flow, all: readonly Flow[]): boolean {
  const { site, path } = handoff;
  const frame = path.find(({ effect }) => effect.site.id === site.id)?.frame;
  const earlier = all.filter(
    (it) =>
      it.label.id === label.id &&
      it.handoff.site.file === site.file &&
      it.handoff.site.end < site.start,
  );
  if (!frame || earlier.length === 0) return false;
  const nodes = nodesOf(frame.callee.def);
  const callee = calleeAt(nodes, site);
  if (callee === undefined) return false;
  const attempts = earlier.filter((it) => calleeAt(nodes, it.handoff.site) === callee);
  return nodes.some(
    (node) =>
      node.kind === 'try' &&
      covers(node.handler?.body ?? [], site) &&
      attempts.some((it) => covers(node.body, it.handoff.site)),
  );
}

/** What is called or assigned to at a place, in a form that is equal where the code is. */
function calleeAt(nodes: readonly Node[], { start, end }: Span): string | undefined {
  const [callee] = nodes
    .filter((node) => node.start === start && node.end === end)
    .flatMap((node): object[] => {
      if (node.kind === 'call') return [node.callee];
      if (node.kind === 'assign') return [node.target];
      return node.kind === 'member' ? [node] : [];
    });
  const withoutSpans = (key: string, value: unknown): unknown =>
    key === 'start' || key === 'end' ? undefined : value;
  return callee && JSON.stringify(callee, withoutSpans);
}

function covers(statements: readonly Span[], { start, end }: Span): boolean {
  return statements.some((it) => it.start <= start && end <= it.end);
}
