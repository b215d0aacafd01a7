import { functionAtom } from '../../../values/atoms.js';
import { setOf } from '../../../values/identity.js';
import { chainOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { remake } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import { callsOf, isFunction, lastCall, longestChain, type Call, type Chain } from './calls.js';

/** What a callback returns for the library's values at these paths. Anything else stays as it is. */
export function resultOf(value: Value, host: DataHost, ...paths: string[]): Value {
  if (!isFunction(value)) return value;
  return host.invoke(
    value,
    paths.map((path) => host.valueAt(path)),
  );
}

/** The calls that a callback adds to a builder that it returns. */
export function callsReturned(callback: Value, host: DataHost, path: string): Call[] {
  return callsOf(longestChain(resultOf(callback, host, path)) ?? []);
}

/** The chains that a callback makes on a builder, which it gets as `this` and as an argument. */
export function chainsMade(
  callback: Value,
  host: DataHost,
  path: string,
  more: readonly Value[] = [],
): Chain[] {
  const builder = host.valueAt(path);
  const atoms = callback.atoms.map((atom) =>
    atom.kind === 'function' && !atom.self
      ? functionAtom(atom.def, atom.site, atom.captures, builder, atom.bound)
      : atom,
  );
  const made = host.record(remake(callback, { atoms: setOf(atoms) }), [builder, ...more]);
  return [...new Map(made.map((atom) => [atom.id, chainOf(atom)])).values()].filter((chain) =>
    chain.some(({ id }) => id === builder.atoms[0]?.id),
  );
}

/** The calls that a callback makes on a builder that changes in place. */
export function callsMade(
  callback: Value,
  host: DataHost,
  path: string,
  more: readonly Value[] = [],
): Call[] {
  return chainsMade(callback, host, path, more).flatMap((chain) => lastCall(chain) ?? []);
}
