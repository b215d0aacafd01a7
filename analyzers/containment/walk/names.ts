import { posix } from 'node:path';
import type { Occurrence } from '../../graph/call-graph.js';
import type { FunctionDef, Span } from '../../lower/ir.js';
import { type Node, nodesOf } from '../../lower/walk.js';
import type { Site, SourceFile } from '../../values/site.js';

const HTTP_METHOD = /^(?:get|post|put|patch|delete|all)$/i;

/** The variable, field or factory that holds a tool with no name of its own. */
export function nameOfTool({ frame, effect: { site } }: Occurrence<'tool'>): string {
  const name = holderOf(site, frame.callee.def);
  // Frameworks that load a tool from each file call it by the file's name.
  return name === 'default' ? posix.parse(site.file.path).name : name;
}

function holderOf(site: Site, def: FunctionDef): string {
  for (const node of nodesAround(site, def)) {
    if ('key' in node && 'value' in node && typeof node.key === 'string') return node.key;
    const target = node.kind === 'assign' ? node.target : undefined;
    if (target?.kind === 'member' && typeof target.key === 'string') return target.key;
    if (node.kind === 'declare' && 'slot' in node.target) return def.slots[node.target.slot] ?? '';
  }
  return def.name;
}

/** What a reader would call a function: its route, or the nearest name that stands alone. */
export function nameOfFunction(def: FunctionDef, file: SourceFile): string {
  const parent = file.module.functions[def.parent];
  if (!parent) return file.path;
  const around = nodesAround(def, parent);
  const route = around.map(routeOf).find(Boolean);
  if (route) return route;
  if (/^[A-Z]+$/.test(def.name) && HTTP_METHOD.test(def.name)) {
    return `${def.name} ${addressOf(file)}`;
  }
  // `onFinish` or `text` in the options of some call says nothing by itself.
  const isOption = around.some(({ kind }) => kind === 'object') && parent.parent >= 0;
  if (def.name !== '' && !isOption) return def.name;
  return nameOfFunction(parent, file);
}

/** A tag on a tool's declaration is not on its handler. */
export function isTaggedGated(site: Site): boolean {
  const { tags, functions } = site.file.module;
  if (!tags.includes('humanGated')) return false;
  const around = functions.filter((def) => spans(def, site));
  return [...around, ...around.flatMap((def) => nodesAround(site, def))].some(
    (node) => 'tags' in node && node.tags?.includes('humanGated'),
  );
}

/** Innermost first. */
function nodesAround(span: Span, def: FunctionDef): Node[] {
  return nodesOf(def)
    .filter((node) => spans(node, span))
    .reverse();
}

function spans(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** `router.post('/refunds', …)` gives `POST /refunds`. */
function routeOf(node: Node): string | undefined {
  if (node.kind !== 'call' || node.callee.kind !== 'member') return undefined;
  const method = node.callee.key;
  const [path] = node.args;
  if (typeof method !== 'string' || !HTTP_METHOD.test(method)) return undefined;
  const address = path?.kind === 'literal' ? String(path.value) : '';
  return address.startsWith('/') ? `${method.toUpperCase()} ${address}` : undefined;
}

/** `app/(shop)/api/chat/route.ts` answers at `/api/chat`. */
function addressOf({ path }: SourceFile): string {
  const folders = path.split('/').slice(0, -1);
  const root = folders.findLastIndex((it) => it === 'app' || it === 'routes');
  const segments = folders.slice(root + 1).filter((it) => !it.startsWith('('));
  return `/${segments.join('/')}`;
}
