import type { Column } from '../../../schema/model.js';
import { TextState } from '../../../values/labels.js';
import type { Label, Value } from '../../../values/types.js';

/** Saving a row leaves this field alone. A value that does not show its origin may be new. */
export function isAsLoaded(column: Column, { atoms, labels }: Value): boolean {
  const isUntouched = atoms.every((atom) => atom.kind === 'opaque' && atom.type === 'any');
  const origins = labels.flatMap(originsOf);
  return isUntouched && origins.length > 0 && origins.every((it) => it === column);
}

/** The column that a label shows its value to be from, or `undefined` for anywhere else. */
function originsOf(label: Label): (Column | undefined)[] {
  switch (label.kind) {
    case 'text':
      return [label.state & TextState.mixed ? undefined : label.source.column];
    case 'record':
      return [label.column];
    case 'proposal':
    case 'outside':
      return [undefined];
    default:
      return [];
  }
}
