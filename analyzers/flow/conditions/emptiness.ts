import type { Expression } from '../../lower/ir.js';
import { mayBeTruthy } from '../../values/atoms.js';
import { guardsOf } from '../../values/facts.js';
import { without } from '../../values/identity.js';
import { guarded } from '../../values/refine.js';
import type { Facts, Value } from '../../values/types.js';
import { FALSE, TRUE, withField } from '../../values/value.js';
import type { Activation } from '../activation.js';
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

/** After a test of a list's length, assumes what its being empty shows. */
export function assumeEmptiness(run: Activation, test: Expression, states: [State, State]): void {
  const side = sideWhenEmpty(test);
  const length = test.kind === 'binary' ? test.left : test;
  if (side === undefined || length.kind !== 'member' || length.key !== 'length') return;
  const state = states[side];
  const list = length.object.kind === 'local' ? state.slots[length.object.slot] : undefined;
  const flag = list?.fields?.get(IS_EMPTY);
  if (!flag?.atoms.some(mayBeTruthy)) return;
  run.state = state;
  run.assume(guardsOf(flag, mayBeTruthy));
}

/** 0 when the test is true of a length of zero alone, and 1 when it is false of that alone. */
function sideWhenEmpty(test: Expression): 0 | 1 | undefined {
  if (test.kind !== 'binary') return 1;
  if (test.right.kind !== 'literal' || test.right.value !== 0) return undefined;
  if (test.operator.startsWith('==')) return 0;
  return test.operator === '>' || test.operator.startsWith('!=') ? 1 : undefined;
}
