import { groupBy } from '../../collections.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { isDull } from '../../values/value.js';
import type { Gift, SharedState } from '../calls/cells.js';
import { stands, type Summarised } from '../calls/frames.js';
import { FarReachingEdit } from './far-reaching.js';

/** A cell only grows, so whatever a void run put in one must still be put there by another. */
export function checkGifts(shared: SharedState, isInUse: (frame: Summarised) => boolean): void {
  const withdrawn = shared.gifts.filter((gift) => !stands(gift) && !isDull(gift.value));
  shared.gifts = shared.gifts.filter(stands);
  if (withdrawn.length === 0) return;
  const standing = groupBy(
    shared.gifts.filter((gift) => isInUse(gift.frame) && !mayEcho(gift)),
    ({ cell }) => cell,
  );
  for (const gift of withdrawn) {
    const alike = standing.get(gift.cell)?.filter((it) => placeOf(it) === placeOf(gift)) ?? [];
    if (alike.some(({ value }) => value.id === gift.value.id)) continue;
    const given = joinAll(alike.map(({ value }) => value));
    if (join(given, gift.value).id !== given.id) {
      throw new FarReachingEdit('It takes something out of shared state.');
    }
  }
}

/** In `log = log + line`, the text may be only what the cell already holds. */
function mayEcho({ cell, frame, value, change }: Gift): boolean {
  return !change && (value.holds & Holds.text) !== 0 && cell.readers.has(frame);
}

function placeOf({ change }: Gift): string | undefined {
  return change?.kind === 'set' ? change.key : change?.kind;
}
