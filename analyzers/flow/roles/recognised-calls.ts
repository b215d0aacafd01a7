import type { Value } from '../../values/types.js';
import { atomsOf, labelled } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { namesInCallee } from '../syntax/callee-names.js';
import { callLibrary } from '../libraries/library-calls.js';
import { valueAt } from '../libraries/templates.js';

/** Calls a method of a client that came from out of sight, if a model knows it by its use. */
export function callRecognised(
  run: Activation,
  callee: Value,
  invocation: Invocation,
): Value | undefined {
  const { site, args, node } = invocation;
  if (!node || node.isNew) return undefined;
  const { paths, columns } = run.program;
  const call = {
    names: namesInCallee(run, node.callee),
    args,
    isTagged: node.isTagged ?? false,
    catalogue: () => columns.databases.forFile(site.file.path),
  };
  for (const library of paths.recognisers) {
    const path = library.recognise?.(call);
    if (path === undefined) continue;
    const method = labelled(valueAt({ run, library, site }, path), callee.labels);
    const [atom] = atomsOf(method, 'library');
    if (atom) return callLibrary(run, method, atom, invocation);
  }
  return undefined;
}
