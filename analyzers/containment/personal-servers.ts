import { posix } from 'node:path';
import type { Frame } from '../flow/effects.js';
import type { CallGraph, Occurrence } from '../graph/call-graph.js';
import { TOOL_REQUEST } from '../libraries/agents/own-tools.js';
import type { Expression, Import, Module } from '../lower/ir.js';
import { nodesOf } from '../lower/walk.js';
import { memoise } from '../memoise.js';
import { encloses, type Site } from '../values/site.js';
import {
  namesLocalTransport,
  namesMcpPackage,
  namesNetworkModule,
  namesNetworkTransport,
  namesRegistration,
  namesWebServer,
} from '../vocabulary/transports.js';
import { valuesUsedBy } from './acts.js';
import type { Handler } from './handlers.js';
import { choicesIn } from './proposals.js';

/**
 * A server that speaks only over its standard input is started by one person, with their own keys.
 * Gives a test for the MCP tools that lie in the folder of such a server, or below it.
 */
export function personalServerTest(graph: CallGraph): (handler: Handler) => boolean {
  const files = [...new Set(graph.frames.map(({ callee }) => callee.site.file))];
  const local = files.filter(({ module }) =>
    module.imports.some(({ name }) => namesLocalTransport(name)),
  );
  // The same tools may be served both ways.
  if (files.some(({ module }) => servesNetwork(module))) return () => false;
  const folders = local.map(({ path }) => posix.dirname(path));
  const isOnStdin = memoise((source: Site) => arrivesOnStdin(graph, source));
  const isHandWritten = ({ visits }: Handler): boolean => {
    const choices = choicesIn(valuesUsedBy(visits));
    return (
      choices.length > 0 &&
      choices.every(({ source }) => source.kind === 'toolCall' && isOnStdin(source.site))
    );
  };
  const isDeclaredLocally = (handler: Handler): boolean => {
    const { site } = handler;
    const isInside = folders.some((it) => it === '.' || site.file.path.startsWith(`${it}/`));
    if (!isInside) return false;
    const declarations = declarationsOf(graph, handler);
    return declarations.length > 0 && declarations.every(isMcpTool);
  };
  return (handler) =>
    handler.kind === 'tool' && (isDeclaredLocally(handler) || isHandWritten(handler));
}

/** A server with no library: the file that reads MCP's requests takes them from nobody else. */
function arrivesOnStdin(graph: CallGraph, source: Site): boolean {
  const { file, start } = source;
  const nodes = file.module.functions.flatMap(nodesOf);
  const isServer =
    nodes.some((it) => it.kind === 'literal' && it.start === start && it.value === TOOL_REQUEST) &&
    nodes.some((it) => it.kind === 'member' && it.key === 'stdin');
  if (!isServer || file.module.dependencies.some(namesWebServer)) return false;
  const readers = graph.frames.filter(
    ({ callee }) => callee.site.file === file && encloses(callee.site, source),
  );
  const size = ({ callee: { site } }: Frame): number => site.end - site.start;
  const innermost = Math.min(...readers.map(size));
  return readers
    .filter((it) => size(it) === innermost)
    .every((it) => graph.callersOf(it).every(({ effect }) => effect.site.file === file));
}

/** A branch of a dispatch is declared by the handlers that lead to it. */
function declarationsOf(
  graph: CallGraph,
  { isBranch, frames, tools }: Handler,
): Occurrence<'tool'>[] {
  if (!isBranch) return tools;
  const callers = graph.reaching(frames);
  return graph.all('tool').filter(({ effect }) => effect.handlers.some((it) => callers.has(it)));
}

function servesNetwork(module: Module): boolean {
  const { imports, dependencies } = module;
  if (imports.some(({ name }) => namesNetworkTransport(name))) return true;
  // `import()`, `require()` and `import *` list no names.
  return dependencies.some((it) => namesMcpPackage(it) && namesNetworkModule(it));
}

/** It is declared by a function of an MCP library, or by a method that its servers have. */
function isMcpTool({ frame, effect: { site } }: Occurrence<'tool'>): boolean {
  const { module } = site.file;
  const call = nodesOf(frame.callee.def).find(
    ({ kind, start, end }) => kind === 'call' && start === site.start && end === site.end,
  );
  // A decorator or a plain object has no call to go by.
  if (call?.kind !== 'call') return module.dependencies.some(namesMcpPackage);
  const { callee } = call;
  const imported = importOf(module, callee);
  if (imported) return namesMcpPackage(imported.specifier);
  return (
    callee.kind === 'member' && typeof callee.key === 'string' && namesRegistration(callee.key)
  );
}

/** Where `tool` or `sdk.tool` comes from. */
function importOf({ imports }: Module, callee: Expression): Import | undefined {
  if (callee.kind === 'import') return imports[callee.index];
  if (callee.kind !== 'member' || callee.object.kind !== 'import') return undefined;
  const owner = imports[callee.object.index];
  return owner?.name === '*' ? owner : undefined;
}
