import { isNumber } from '../../values/atoms.js';
import { NUMBER, labelsIn } from '../../values/value.js';
import type { Expression, Statement } from '../../lower/ir.js';
import { Holds } from '../../values/holds.js';
import { mix, without } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { subjectsOf } from '../../values/labels.js';
import type { Facts, Value } from '../../values/types.js';
import { widen } from '../../values/widen.js';
import type { Activation, JumpTarget } from '../activation.js';
import { State } from '../state.js';
import { withJumps } from './jumps.js';
import { keysOf } from './objects.js';
import { gistOf } from '../../values/blur.js';

/** Strings and arrays that a loop builds stay exact for one round, which is enough for SQL. */
const EXACT_ROUNDS = 1;
/** After these, a loop goes round again only for a change that a rule could ask about. */
const DETAILED_ROUNDS = 2;
const MAX_ROUNDS = 8;

export function executeLoop(run: Activation, loop: Extract<Statement, { kind: 'loop' }>): void {
  withJumps(run, 'loop', loop.labels, (target) => {
    let finished = State.dead();
    const test = (): void => {
      if (!loop.test || run.state.isDead) return;
      const [goesOn, stops] = run.branch(loop.test);
      finished = finished.merge(stops);
      run.state = goesOn;
    };
    if (!loop.testsLast) test();
    skipFirstCount(run, loop.update);
    repeat(run, loop, () => {
      runBody(run, loop.body, target);
      if (loop.update && !run.state.isDead) run.evaluate(loop.update);
      test();
    });
    run.state = finished;
  });
}

/** A round with the counter at its first value would show nothing that the next does not. */
function skipFirstCount(run: Activation, update: Expression | undefined): void {
  if (update?.kind !== 'assign' || update.target.kind !== 'local') return;
  const { slot } = update.target;
  const first = run.state.slots[slot];
  if (first?.atoms.every(isNumber)) run.state.set(slot, join(first, NUMBER));
}

export function executeEach(run: Activation, loop: Extract<Statement, { kind: 'each' }>): void {
  const site = run.site(loop.source);
  const source = run.evaluate(loop.source);
  const members = run.iterate(loop.over === 'keys' ? keysOf(source) : source, site);
  const isUnrolled = source.items !== undefined && source.fixed === members.length;
  const outerRound = run.round;
  withJumps(run, 'loop', loop.labels, (target) => {
    const visit = (member: Value): void => {
      run.assign(loop.target, loop.over === 'awaited' ? run.awaited(member, site) : member, site);
      runBody(run, loop.body, target);
    };
    for (const [index, member] of members.entries()) {
      if (run.state.isDead) return;
      if (index > 0 && source.holds & Holds.text) run.round = mix(outerRound, index);
      if (isUnrolled) {
        visit(member);
        continue;
      }
      const before = run.state.facts;
      let after = before;
      repeat(run, loop, () => {
        visit(member);
        after = run.state.facts;
      });
      if (target.broken.isDead) run.assume(factsAbout(member, without(after, before)));
    }
  });
  run.round = outerRound;
}

/** What every round establishes of an element holds of them all, even if there are none. */
export function factsAbout(member: Value, facts: Facts): Facts {
  if (facts.length === 0) return facts;
  const subjects = labelsIn(member).flatMap(subjectsOf);
  return subjects.length === 0 ? [] : facts.filter((fact) => fact.subjects.length > 0);
}

function runBody(run: Activation, body: readonly Statement[], target: JumpTarget): void {
  run.execute(body);
  run.state = run.state.merge(target.continued);
  target.continued = State.dead();
}

/** Runs a body until the variables at its head stop growing, and leaves the state at the head. */
function repeat(run: Activation, loop: Statement, body: () => void): void {
  const { effects } = run.frame;
  const mark = effects.length;
  const head = run.state;
  const atEntry = head.fork();
  // Slots past the variables hold what is only looked at once the loop is over.
  const carried = atEntry.slots.slice(0, run.frame.callee.def.slots.length);
  for (let round = 0; ; round++) {
    // A later round sees all that an earlier one did.
    effects.length = mark;
    run.state = head.fork();
    body();
    const merged = head.fork().merge(run.state);
    if (!grow(head, merged, carried, round)) break;
    if (round === MAX_ROUNDS) {
      run.emit(run.site(loop), {
        kind: 'gap',
        reason: 'This loop builds ever larger values, so its later rounds are not followed.',
      });
      break;
    }
  }
  head.facts = atEntry.facts;
  run.state = head;
}

/** Adds a round's values to the head, and tells whether a variable from outside the loop grew. */
function grow(head: State, merged: State, carried: State['slots'], round: number): boolean {
  const combine = round < EXACT_ROUNDS ? join : widen;
  const idOf = round < DETAILED_ROUNDS ? ({ id }: Value) => id : gistOf;
  let hasGrown = false;
  merged.slots.forEach((value, slot) => {
    const before = head.slots[slot];
    if (!value || before?.id === value.id) return;
    const isCarried = before !== undefined && carried[slot] !== undefined;
    const grown = isCarried ? combine(before, value) : value;
    hasGrown ||= isCarried && idOf(grown) !== idOf(before);
    head.set(slot, grown);
  });
  return hasGrown;
}
