import type { Expression, MemberExpression } from '../../lower/ir.js';
import { isNullish, isUnknown, mayBeFalsy, mayBeNullish, mayBeTruthy } from '../../values/atoms.js';
import { guardsOf } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, union, without } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { onlyConstant } from '../../values/read.js';
import { baker, guarded } from '../../values/refine.js';
import { encloses, type Site } from '../../values/site.js';
import { filterAtoms } from '../../values/transform.js';
import type { Facts, Value } from '../../values/types.js';
import { FALSE, isNever, NEVER, TRUE, UNDEFINED } from '../../values/value.js';
import type { Activation } from '../activation.js';
import type { Frame } from '../effects.js';
import { State } from '../state.js';
import { isComparison, outcome, testsOf } from './comparisons.js';
import { type AtomFilter, narrow } from './narrowing.js';
import { picksSessionsFilter } from './optional-owners.js';

type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

type Arm = [start: State, evaluate: () => Value];

/** What holds when a value is truthy and when it is falsy; undefined where it cannot be. */
export function truthOf(
  run: Activation,
  value: Value,
  site: Site,
): [Facts | undefined, Facts | undefined] {
  const [truthy, falsy] = testsOf(run, value, site);
  return [
    value.atoms.some(mayBeTruthy) ? union(truthy, guardsOf(value, mayBeTruthy)) : undefined,
    value.atoms.some(mayBeFalsy) ? union(falsy, guardsOf(value, mayBeFalsy)) : undefined,
  ];
}

export function negate(run: Activation, value: Value, site: Site): Value {
  const [truthy, falsy] = truthOf(run, value, site);
  return outcome(falsy, truthy);
}

export function split(run: Activation, value: Value, site: Site): [State, State] {
  const [truthy, falsy] = truthOf(run, value, site);
  if (run.isDriven && value.guards) {
    noteReliance(run.frame, [...(truthy ?? []), ...(falsy ?? [])], site);
  }
  const other = run.state.fork();
  return [assuming(run, run.state, truthy), assuming(run, other, falsy)];
}

function noteReliance(frame: Frame, facts: Facts, site: Site): void {
  for (const fact of facts) {
    if (fact.kind === 'either') {
      for (const arm of fact.arms) noteReliance(frame, arm, site);
    } else if (!encloses(frame.callee.site, fact.site)) {
      (frame.reliances ??= new Map()).set(fact.id, site);
    }
  }
}

function assuming(run: Activation, state: State, facts: Facts | undefined): State {
  if (!facts || state.isDead) return State.dead();
  run.state = state;
  run.assume(facts);
  return run.state;
}

export function branch(run: Activation, test: Expression): [State, State] {
  if (run.state.isDead) return [State.dead(), State.dead()];
  if (test.kind === 'unary' && test.operator === '!') {
    const { region } = run;
    run.region = undefined;
    const [whenTrue, whenFalse] = branch(run, test.operand);
    run.region = region;
    return [whenFalse, whenTrue];
  }
  if (test.kind === 'logical' && test.operator !== '??') {
    const [leftTrue, leftFalse] = branch(run, test.left);
    const isAnd = test.operator === '&&';
    run.state = isAnd ? leftTrue : leftFalse;
    run.uncertainty++;
    const [rightTrue, rightFalse] = branch(run, test.right);
    run.uncertainty--;
    return isAnd
      ? [rightTrue, leftFalse.merge(rightFalse)]
      : [leftTrue.merge(rightTrue), rightFalse];
  }
  if (run.isDriven && isOptionalLength(test)) return branch(run, spelledOut(test));
  const states = split(run, run.evaluate(test), run.site(test));
  narrow(run, test, states);
  return states;
}

function isOptionalLength(test: Expression): test is MemberExpression {
  return test.kind === 'member' && test.key === 'length' && test.optional === true && isPath(test);
}

function isPath(node: Expression): boolean {
  return node.kind === 'member'
    ? typeof node.key === 'string' && isPath(node.object)
    : node.kind === 'local';
}

/** `ids?.length` as `ids && ids.length`, since one value cannot say what each of them shows. */
function spelledOut(test: MemberExpression): Expression {
  const { object, start, end } = test;
  return {
    kind: 'logical',
    operator: '&&',
    left: object,
    right: { ...test, optional: undefined },
    start,
    end,
  };
}

/** Evaluates in one arm of a choice, and notes on the result what is known only there. */
function inArm(run: Activation, state: State, before: Facts, arm: () => Value): [Value, State] {
  if (state.isDead) return [NEVER, state];
  run.state = state;
  run.uncertainty++;
  const value = arm();
  run.uncertainty--;
  if (run.state.isDead) return [NEVER, run.state];
  const learnt = run.state.facts === before ? EMPTY : without(run.state.facts, before);
  return [learnt.length === 0 ? value : guarded(baker(learnt)(value), learnt), run.state];
}

function choose(run: Activation, arms: Arm[], before: Facts): Value {
  let result = NEVER;
  let merged = State.dead();
  for (const [start, arm] of arms) {
    const [value, end] = inArm(run, start, before, arm);
    result = join(result, value);
    merged = merged.merge(end);
  }
  run.state = merged;
  return result;
}

export function evaluateConditional(
  run: Activation,
  node: ExpressionOf<'conditional'>,
  isAwaited: boolean,
): Value {
  if (picksSessionsFilter(run, node)) return run.evaluate(node.whenTrue, isAwaited);
  const before = run.state.facts;
  run.region = run.site(node);
  const [whenTrue, whenFalse] = branch(run, node.test);
  run.region = undefined;
  const arms: Arm[] = [
    [whenTrue, () => run.evaluate(node.whenTrue, isAwaited)],
    [whenFalse, () => run.evaluate(node.whenFalse, isAwaited)],
  ];
  return choose(run, arms, before);
}

/** One of two things, by whether a value is truthy. */
export function either(
  run: Activation,
  test: Value,
  site: Site,
  whenTrue: () => Value,
  whenFalse: () => Value,
): Value {
  const before = run.state.facts;
  const [truthy, falsy] = split(run, test, site);
  return choose(
    run,
    [
      [truthy, whenTrue],
      [falsy, whenFalse],
    ],
    before,
  );
}

export function evaluateLogical(run: Activation, node: ExpressionOf<'logical'>): Value {
  const left = run.evaluate(node.left);
  const right = (): Value => run.evaluate(node.right);
  if (node.operator === '??') return orElse(run, left, right, mayBeNullish, isNullish);
  const before = run.state.facts;
  const states = split(run, left, run.site(node.left));
  narrow(run, node.left, states);
  const [truthy, falsy] = states;
  const isAnd = node.operator === '&&';
  const shortCut: Arm = isAnd
    ? [falsy, () => falsyPartOf(left)]
    : [truthy, () => truthyPartOf(left, node.right)];
  return choose(run, [shortCut, [isAnd ? truthy : falsy, right]], before);
}

/** `??`, and the defaults of parameters and patterns. */
export function orElse(
  run: Activation,
  value: Value,
  fallback: () => Value,
  mayBeMissing: AtomFilter,
  isMissing: AtomFilter,
): Value {
  if (!value.atoms.some(mayBeMissing)) return value;
  const present = filterAtoms(value, (atom) => !isMissing(atom));
  if (isNever(present)) return fallback();
  const arms: Arm[] = [
    [run.state.fork(), () => present],
    [run.state, fallback],
  ];
  return choose(run, arms, run.state.facts);
}

/** Whatever is falsy holds nothing, and one constant can stand for all of it. */
function falsyPartOf(value: Value): Value {
  const falsy = filterAtoms(value, mayBeFalsy);
  if (onlyConstant(falsy) || falsy.atoms.every(({ kind }) => kind === 'constant')) return falsy;
  return falsy.atoms.some(isUnknown) ? join(FALSE, UNDEFINED) : FALSE;
}

/** In `flag || a !== b` the whole is a flag, and its being false must show the comparison's facts. */
function truthyPartOf(value: Value, alternative: Expression): Value {
  const isFlag =
    alternative.kind === 'binary'
      ? isComparison(alternative.operator)
      : alternative.kind === 'unary' && alternative.operator === '!';
  return isFlag && !(value.holds & Holds.text) ? TRUE : filterAtoms(value, mayBeTruthy);
}
