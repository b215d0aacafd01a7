import { hashText, mix } from './identity.js';
import { visitAll } from './transform.js';
import type { Atom, Value } from './types.js';
import { isDull } from './value.js';

/**
 * Changes only when new text, a new choice or new code comes to lie under some name. An object
 * whose closures capture it grows without end, but its essence soon stands still.
 */
export function essenceOf(value: Value): number {
  const parts = new Set<number>();
  const note = ({ atoms, labels }: Value, key: string): void => {
    const place = hashText(key);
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
      note(part, '');
      part.fields?.forEach((field, key) => {
        if (!isDull(field)) note(field, key);
      });
    },
  );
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
