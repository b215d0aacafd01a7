import { mayBeTruthy } from '../../values/atoms.js';
import { guardsOf, testFact } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, hashText, union, without } from '../../values/identity.js';
import { isChosen } from '../../values/labels.js';
import { ANY_KEY } from '../../values/members.js';
import { guarded } from '../../values/refine.js';
import type { Facts, Value } from '../../values/types.js';
import { FALSE, labelled, labelsIn, remake, TRUE, UNKNOWN, withField } from '../../values/value.js';
import { namesPointer } from '../../vocabulary/identity.js';
import type { Change } from '../operations/changes.js';
import { State } from '../state.js';

// Many checks gather their objections in a list, and go ahead when it is empty. Such a list has a
// flag that is true while it is empty, and whose guards say what is then known.
const IS_EMPTY = '\0isEmpty';

export const NOT_EMPTY: Change = { kind: 'set', key: IS_EMPTY, value: FALSE };

export function emptyWhen(list: Value, facts: Facts): Value {
  return facts.length === 0
    ? list
    : withField(list, IS_EMPTY, guarded(list.fields?.get(IS_EMPTY) ?? TRUE, facts));
}

/** Before two arms meet, notes on each list that only one has added to what its arm has shown. */
export function noteEmptiness(first: State, second: State): void {
  if (first.isDead || second.isDead || first.facts === second.facts) return;
  first.slots.forEach((ours, slot) => {
    const theirs = second.slots[slot];
    if (!ours || !theirs || ours.id === theirs.id) return;
    if (!ours.fields?.has(IS_EMPTY) && !theirs.fields?.has(IS_EMPTY)) return;
    first.set(slot, emptyWhen(flagged(ours), without(first.facts, second.facts)));
    second.set(slot, emptyWhen(flagged(theirs), without(second.facts, first.facts)));
  });
}

function flagged(list: Value): Value {
  return list.fields?.has(IS_EMPTY) ? list : withField(list, IS_EMPTY, TRUE);
}

export function factsWhenEmpty(list: Value): Facts {
  const flag = list.fields?.get(IS_EMPTY);
  return flag ? guardsOf(flag, mayBeTruthy) : EMPTY;
}

/** What holds when the model's own list of ids is empty or left out: none is there to check. */
export function noneChosen({ element, holds, refs }: Value): Facts {
  // A list that the code has made may hold only some of them.
  if (!element || !(holds & Holds.proposal) || refs !== 0) return EMPTY;
  const ids = labelsIn(element)
    .filter(isChosen)
    .filter(
      (it) => it.derivation === 'exact' && it.path.includes(ANY_KEY) && it.path.some(namesPointer),
    );
  const [first] = ids;
  return first ? [testFact(labelled(UNKNOWN, ids), false, first.source.site)] : EMPTY;
}

/** The key, among a length's guards, of what holds when it is zero. No atom has this id. */
const WHEN_ZERO = hashText(IS_EMPTY);

/** A list's length, which knows what the list's being empty would show. */
export function withEmptiness(length: Value, list: Value): Value {
  const facts = union(factsWhenEmpty(list), noneChosen(list));
  return facts.length === 0 ? length : remake(length, { guards: new Map([[WHEN_ZERO, facts]]) });
}

export function factsWhenZero({ guards }: Value): Facts {
  return guards?.get(WHEN_ZERO) ?? EMPTY;
}
