import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Module } from './ir.js';
import { commentsIn, Kind } from './syntax.js';

const MARKER = /trustlint-disable|eslint-disable|eslint-enable/g;

/** Only the tree can tell a comment from a string, so this walks the nodes that hold a marker. */
export function findDirectives(source: ts.SourceFile): Module['directives'] {
  const { text } = source;
  const markers = [...text.matchAll(MARKER)].map(({ index }) => index);
  const directives: Module['directives'] = [];
  const pending: (ts.Node | ts.TextRange)[] = [source];
  let next = 0;

  for (let item = pending.pop(); item; item = pending.pop()) {
    while ((markers[next] ?? Infinity) < item.pos) next++;
    if ((markers[next] ?? Infinity) >= item.end) continue;
    if ('kind' in item) {
      for (const part of partsOf(item, source).reverse()) pending.push(part);
      continue;
    }
    for (const { 0: comment, index } of commentsIn(text.slice(item.pos, item.end))) {
      if (comment.search(MARKER) < 0) continue;
      const start = item.pos + index;
      const body = comment.slice(2, comment.startsWith('/*') ? -2 : undefined);
      directives.push({ text: body, start, end: start + comment.length });
    }
  }
  return directives;
}

/** A node's children, and the stretches of punctuation and trivia between them. */
function partsOf(node: ts.Node, source: ts.SourceFile): (ts.Node | ts.TextRange)[] {
  if (node.kind === Kind.JsxText) return [];
  if (compiler.isToken(node)) return [{ pos: node.pos, end: node.getStart(source) }];
  const parts: (ts.Node | ts.TextRange)[] = [];
  let { pos } = node;
  compiler.forEachChild(node, (child) => {
    parts.push({ pos, end: child.pos }, child);
    pos = child.end;
  });
  parts.push({ pos, end: node.end });
  return parts;
}
