import type { Expression, Statement } from '../../lower/ir.js';
import { isUnknown } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { has } from '../../values/identity.js';
import { CALLER } from '../../values/labels.js';
import { namesParty } from '../../vocabulary/identity.js';
import type { Activation } from '../activation.js';

// A loader that staff and customers share adds its owner filter only if it is given an owner.
// Where it is given the session's, the way around the filter is not taken.

/** `if (ownerId) query = query.eq('owner_id', ownerId);` */
export function addsSessionsFilter(
  run: Activation,
  { test, whenTrue, whenFalse }: Extract<Statement, { kind: 'if' }>,
): boolean {
  const isOneStep = whenTrue.length === 1 && whenTrue[0]?.kind === 'expression';
  return isOneStep && whenFalse.length === 0 && asksIfOwnerIsGiven(run, test);
}

/** `ownerId ? eq(rows.ownerId, ownerId) : undefined` */
export function picksSessionsFilter(
  run: Activation,
  { test, whenFalse }: Extract<Expression, { kind: 'conditional' }>,
): boolean {
  return whenFalse.kind === 'undefined' && asksIfOwnerIsGiven(run, test);
}

function asksIfOwnerIsGiven(run: Activation, test: Expression): boolean {
  const subject = test.kind === 'binary' && isPresenceTest(test) ? test.left : test;
  if (!run.isDriven || subject.kind !== 'local') return false;
  const value = run.state.slots[subject.slot];
  if (!value || value.holds & Holds.proposal || !has(value.labels, CALLER)) return false;
  return value.atoms.every(isUnknown) && namesParty(run.frame.callee.def.slots[subject.slot] ?? '');
}

function isPresenceTest({ operator, right }: Extract<Expression, { kind: 'binary' }>): boolean {
  const isBlank = right.kind === 'undefined' || (right.kind === 'literal' && right.value === null);
  return isBlank && operator.startsWith('!=');
}
