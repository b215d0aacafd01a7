import { append, distinct } from '../../collections.js';
import type { FunctionDef } from '../../lower/ir.js';
import { Holds } from '../../values/holds.js';
import type { FunctionAtom } from '../../values/types.js';
import { type Deed, stands } from '../calls/frames.js';
import type { RevisableMemo } from '../edits/revisable-memo.js';

/** How many versions of one closure are kept for analysis on their own. */
const MAX_VERSIONS = 3;

interface Made extends Deed {
  readonly closure: FunctionAtom;
}

/** The closures that have been made, so that one can be analysed even if nothing calls it. */
export class Closures {
  private readonly made = new Map<FunctionDef, Made[]>();

  constructor(private readonly memo: RevisableMemo) {}

  note(closure: FunctionAtom): void {
    const frame = this.memo.running;
    const known = this.made.get(closure.def);
    // An edit may yet withdraw the ones that are known.
    const isWanted = !known || this.memo.isRevising || isAnotherVersion(closure, known);
    if (frame && isWanted) append(this.made, closure.def, { closure, frame, run: frame.runs });
  }

  /** The first that was made, and a few more that hold text. */
  of(def: FunctionDef): FunctionAtom[] {
    const standing = this.made.get(def)?.filter(stands) ?? [];
    if (standing.length > 0) this.made.set(def, standing);
    return distinct(standing, ({ closure }) => closure.id)
      .map(({ closure }) => closure)
      .filter((closure, index) => index === 0 || holdsText(closure))
      .slice(0, MAX_VERSIONS);
  }
}

function isAnotherVersion(closure: FunctionAtom, known: readonly Made[]): boolean {
  return (
    known.length < MAX_VERSIONS &&
    holdsText(closure) &&
    !known.some((it) => it.closure.id === closure.id)
  );
}

function holdsText({ captures }: FunctionAtom): boolean {
  return captures.some(({ holds }) => holds & Holds.text);
}
