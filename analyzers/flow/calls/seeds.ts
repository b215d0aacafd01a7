import { ANY_ATOM, isUnknown } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { join } from '../../values/join.js';
import { limitLabels } from '../../values/label-bounds.js';
import type { Value } from '../../values/types.js';
import { labelled, labelsInAll, make, remake, UNKNOWN, withField } from '../../values/value.js';

const SEED_OPTIONS = ['initialData', 'placeholderData', 'fallbackData'];

/**
 * A data-fetching hook gives back its seed as `data` or as its first item, fields apart. The
 * result also keeps the option, as the call may only be building the hook's options.
 */
export function seededResult(receiver: Value, args: readonly Value[]): Value | undefined {
  const options = args.at(-1);
  if (!options?.fields || !(options.holds & Holds.text)) return undefined;
  const { fields } = options;
  const key = SEED_OPTIONS.find((it) => fields.has(it));
  const seed = key && fields.get(key);
  // A function may give the data any shape.
  if (!seed || seed.holds & Holds.code || fields.has('select')) return undefined;
  // Bare text has no fields to keep apart.
  if (!seed.fields && !seed.items && !seed.element) return undefined;

  const unseeded = withField(options, key, UNKNOWN);
  const isBuilt = options.atoms.every(isUnknown);
  const rest = isBuilt ? withoutData(unseeded) : unseeded;
  const labels = limitLabels(labelsInAll([receiver, ...args.slice(0, -1), rest]));
  const data = join(seed, labelled(UNKNOWN, labels));
  return make({
    atoms: [ANY_ATOM],
    labels,
    fields: new Map([
      [key, seed],
      ['data', data],
    ]),
    items: [data],
    fixed: 1,
  });
}

/** Options that an earlier call has built hold copies of the seed. */
function withoutData(options: Value): Value {
  return remake(withField(options, 'data', UNKNOWN), { items: undefined, fixed: 0 });
}
