import { ROW_TABLE } from '../../libraries/data-layer.js';
import { activeRows } from '../../libraries/data/active-rows.js';
import type { Library } from '../../libraries/library.js';
import { onlyString } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { atomsOf, labelled } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { namesInCallee } from '../syntax/callee-names.js';
import { callLibrary } from '../libraries/library-calls.js';
import { valueAt } from '../libraries/templates.js';
import { callToolMaker } from './own-tools.js';

/** Calls a method of a client that came from out of sight, if a model knows it by its use. */
export function callRecognised(
  run: Activation,
  callee: Value,
  invocation: Invocation,
): Value | undefined {
  const { site, args, node, self } = invocation;
  if (!node) return undefined;
  const names = namesInCallee(run, node.callee);
  const method = names.at(-1) ?? '';
  const tool = callToolMaker(run, method, invocation);
  if (tool ?? node.isNew) return tool;
  const { paths, columns } = run.program;
  const call = {
    names,
    args,
    isTagged: node.isTagged ?? false,
    catalogue: () => columns.databases.forFile(site.file.path),
  };
  const table = self?.fields?.get(ROW_TABLE);
  // In a path, `$set` would be the name of an alias.
  if (self && table && onlyString(table) !== undefined && !method.startsWith('$')) {
    const withRow = { ...invocation, args: [self, ...args] };
    const result = callPath(run, activeRows, method, callee, withRow);
    if (result) return result;
  }
  for (const library of paths.recognisers) {
    const path = library.recognise?.(call);
    const result =
      path === undefined ? undefined : callPath(run, library, path, callee, invocation);
    if (result) return result;
  }
  return undefined;
}

function callPath(
  run: Activation,
  library: Library,
  path: string,
  callee: Value,
  invocation: Invocation,
): Value | undefined {
  const method = labelled(valueAt({ run, library, site: invocation.site }, path), callee.labels);
  const [atom] = atomsOf(method, 'library');
  return atom && callLibrary(run, method, atom, invocation);
}
