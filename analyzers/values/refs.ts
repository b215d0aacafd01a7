import { objectAtom } from './atoms.js';
import { mix, setOf } from './identity.js';
import { rewriter, visitAll } from './transform.js';
import type { Atom, Value } from './types.js';
import { remake } from './value.js';

/** Gives new identities to objects, as when a factory is called a second time. */
export function renameRefs(value: Value, salt: number, isFresh: (ref: number) => boolean): Value {
  const rename = (atom: Atom): Atom =>
    atom.kind === 'object' && atom.ref !== 0 && isFresh(atom.ref)
      ? objectAtom(atom.shape, mix(atom.ref, salt), atom.of)
      : atom;
  return rewriter(
    (child) => child.refs !== 0 && child.guards === undefined,
    (child) => remake(child, { atoms: setOf(child.atoms.map(rename)) }),
  )(value);
}

export function refsIn(values: readonly Value[]): Set<number> {
  const refs = new Set<number>();
  visitAll(
    values,
    (value) => value.refs !== 0,
    (value) => {
      for (const ref of refsOf(value)) refs.add(ref);
    },
  );
  return refs;
}

export function refsOf(value: Value): number[] {
  const refs: number[] = [];
  for (const atom of value.atoms) if (atom.kind === 'object' && atom.ref !== 0) refs.push(atom.ref);
  return refs;
}
