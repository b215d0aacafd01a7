import { CALL, type PathState } from '../../libraries/paths.js';
import { opaqueAtom } from '../../values/atoms.js';
import { hashAll, hashText, mix } from '../../values/identity.js';
import type { LibraryAtom, LibraryCall, Value } from '../../values/types.js';
import { single } from '../../values/value.js';
import type { Program } from '../activation.js';

/** The package of names that no file declares. */
export const AMBIENT = 'globalThis';

const MAX_CHAIN = 80;

export function libraryAtom(
  state: PathState,
  parent?: LibraryAtom,
  name = '',
  call?: LibraryCall,
): LibraryAtom {
  const step = mix(mix(state.id, parent?.id ?? 0), hashText(name));
  const id = call ? hashAll(mix(step, call.site.id), call.args) : step;
  return { kind: 'library', id, state, parent, name, call, length: (parent?.length ?? 0) + 1 };
}

export function packageValue({ paths }: Program, specifier: string): Value {
  const state = paths.ofImport(specifier);
  return single(state ? libraryAtom(state) : opaqueAtom('foreign', `${specifier}#`));
}

export function stepInto(atom: LibraryAtom, name: string): LibraryAtom | undefined {
  if (name === 'default' && !atom.parent) return atom;
  const state = atom.length < MAX_CHAIN ? atom.state.step(name) : undefined;
  return state && libraryAtom(state, atom, name);
}

export function stepCall(atom: LibraryAtom, call: LibraryCall): LibraryAtom | undefined {
  const state = atom.state.step(CALL);
  return state && libraryAtom(state, atom, atom.call ? '' : atom.name, call);
}

/** What a method was called on, or the function itself when it is not a method. */
export function receiverOf({ parent }: LibraryAtom): LibraryAtom | undefined {
  return parent?.call ? parent : (parent?.parent ?? parent);
}
