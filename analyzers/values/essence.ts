import { Holds } from './holds.js';
import { hashText, mix } from './identity.js';
import { visitAll } from './transform.js';
import type { Atom, Value } from './types.js';
import { isDull, NEVER } from './value.js';

/** To this depth, text is told apart by its whole path, and below it by the last name alone. */
const PATH_DEPTH = 4;

/**
 * Changes only when new text, a new choice or new code comes to lie under some name. An object
 * whose closures capture it grows without end, but its essence soon stands still.
 */
export function essenceOf(value: Value): number {
  const parts = new Set<number>();
  const note = ({ atoms, labels }: Value, place: number): void => {
    for (const atom of atoms) parts.add(mix(place, codeOf(atom)));
    for (const label of labels) {
      if (label.kind === 'text') parts.add(mix(place, label.id));
      else if (label.kind === 'proposal') parts.add(mix(place, label.subject));
    }
  };
  visitAll(
    [value],
    (part) => !isDull(part),
    (part) => {
      note(part, 0);
      part.fields?.forEach((field, key) => {
        if (!isDull(field)) note(field, hashText(key));
      });
    },
  );
  const notePaths = (part: Value, path: number, depth: number): void => {
    if (!(part.holds & Holds.tracked)) return;
    note(part, path);
    if (depth === PATH_DEPTH) return;
    part.fields?.forEach((field, key) => {
      notePaths(field, mix(path, hashText(key)), depth + 1);
    });
    for (const member of [...(part.items ?? []), part.element ?? NEVER]) {
      notePaths(member, mix(path, 0), depth + 1);
    }
  };
  notePaths(value, 1, 0);
  return [...parts].sort((a, b) => a - b).reduce(mix, 0);
}

function codeOf(atom: Atom): number {
  switch (atom.kind) {
    case 'function':
      return atom.site.id;
    case 'library':
      return atom.state.id;
    case 'object':
      return atom.of?.constructorFunction.site.id ?? 0;
    case 'constant':
      return atom.isSql ? atom.id : 0;
    default:
      return atom.id;
  }
}
