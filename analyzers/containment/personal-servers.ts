import { posix } from 'node:path';
import type { CallGraph } from '../graph/call-graph.js';
import type { SourceFile } from '../values/site.js';
import { namesLocalTransport, namesNetworkTransport } from '../vocabulary/transports.js';
import type { Handler } from './handlers.js';

/**
 * A server that speaks only over its standard input is started by one person, with their own keys.
 * Gives a test for the handlers that lie in the folder of such a server, or below it.
 */
export function personalServerTest(graph: CallGraph): (handler: Handler) => boolean {
  const files = [...new Set(graph.frames.map(({ callee }) => callee.site.file))];
  const importing = (test: (name: string) => boolean): SourceFile[] =>
    files.filter(({ module }) => module.imports.some(({ name }) => test(name)));
  const local = importing(namesLocalTransport);
  // The same tools may be served both ways.
  const servers = local.length > 0 && importing(namesNetworkTransport).length === 0 ? local : [];
  const folders = servers.map(({ path }) => posix.dirname(path));
  return ({ kind, site }) =>
    kind === 'tool' && folders.some((it) => it === '.' || site.file.path.startsWith(`${it}/`));
}
