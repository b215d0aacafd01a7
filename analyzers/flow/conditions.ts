import type { Expression } from '../lower/ir.js';
import {
  isArray,
  isNullish,
  isUnknown,
  mayBeArray,
  mayBeFalsy,
  mayBeNullish,
  mayBeTruthy,
} from '../values/atoms.js';
import { guardsOf } from '../values/facts.js';
import { EMPTY, union, without } from '../values/identity.js';
import { join } from '../values/join.js';
import { onlyConstant } from '../values/read.js';
import { baker, guarded } from '../values/refine.js';
import type { Site } from '../values/site.js';
import { filterAtoms } from '../values/transform.js';
import type { Atom, Facts, Value } from '../values/types.js';
import { FALSE, isNever, NEVER, UNDEFINED } from '../values/value.js';
import type { Activation } from './activation.js';
import { namesInCallee } from './call-expressions.js';
import { couldBe, outcome, surelyIs, testsOf, typeNameOf } from './comparisons.js';
import { State } from './state.js';

type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;
type AtomFilter = (atom: Atom) => boolean;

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
  const other = run.state.fork();
  return [assuming(run, run.state, truthy), assuming(run, other, falsy)];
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
  const states = split(run, run.evaluate(test), run.site(test));
  narrow(run, test, states);
  return states;
}

/** Drops from a tested variable what the outcome rules out. */
function narrow(run: Activation, test: Expression, states: [State, State]): void {
  const apply = (subject: Expression, filters: AtomFilter[]): void => {
    if (subject.kind !== 'local') return;
    states.forEach((state, index) => {
      const value = state.slots[subject.slot];
      const filter = filters[index];
      const narrowed = value && filter && filterAtoms(value, filter);
      if (narrowed && !isNever(narrowed)) state.set(subject.slot, narrowed);
    });
  };
  if (test.kind === 'call') {
    const [subject] = test.args;
    const isArrayTest = namesInCallee(run, test.callee).join('.') === 'Array.isArray';
    if (isArrayTest && subject && subject.kind !== 'spread')
      apply(subject, [mayBeArray, (it) => !isArray(it)]);
  } else if (test.kind !== 'binary') {
    apply(test, [mayBeTruthy, mayBeFalsy]);
  } else if (test.operator === 'instanceof') {
    const isWrapper = (atom: Atom): boolean => atom.kind === 'wrapper';
    const slots = run.frame.callee.def.slots;
    if (namesWrapper(run, test.right, slots)) apply(test.left, [isWrapper, (it) => !isWrapper(it)]);
  } else if (/^[!=]==?$/.test(test.operator)) {
    const filters = equalityFilters(test);
    const subject = test.left.kind === 'unary' ? test.left.operand : test.left;
    if (filters) apply(subject, test.operator.startsWith('!') ? filters.reverse() : filters);
  }
}

function namesWrapper(run: Activation, expression: Expression, slots: string[]): boolean {
  const { imports, functions } = run.file.module;
  const names: Partial<Record<Expression['kind'], string>> = {
    import: 'index' in expression ? imports[expression.index]?.name : undefined,
    global: 'slot' in expression ? functions[0]?.slots[expression.slot] : undefined,
    local: 'slot' in expression ? slots[expression.slot] : undefined,
  };
  return names[expression.kind] === 'Untrusted';
}

function equalityFilters({
  left,
  right,
  operator,
}: ExpressionOf<'binary'>): AtomFilter[] | undefined {
  if (right.kind !== 'literal' && right.kind !== 'undefined') return undefined;
  const constant = right.kind === 'literal' ? right.value : undefined;
  if (left.kind === 'unary') {
    if (left.operator !== 'typeof') return undefined;
    return [
      (atom) => (typeNameOf(atom) ?? constant) === constant,
      (atom) => typeNameOf(atom) !== constant,
    ];
  }
  const isLoose = operator.length === 2;
  return [(atom) => couldBe(atom, constant, isLoose), (atom) => !surelyIs(atom, constant, isLoose)];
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

function choose(run: Activation, arms: [State, () => Value][], before: Facts): Value {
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
  const before = run.state.facts;
  run.region = run.site(node);
  const [whenTrue, whenFalse] = branch(run, node.test);
  run.region = undefined;
  const arms: [State, () => Value][] = [
    [whenTrue, () => run.evaluate(node.whenTrue, isAwaited)],
    [whenFalse, () => run.evaluate(node.whenFalse, isAwaited)],
  ];
  return choose(run, arms, before);
}

export function evaluateLogical(run: Activation, node: ExpressionOf<'logical'>): Value {
  const left = run.evaluate(node.left);
  const right = (): Value => run.evaluate(node.right);
  if (node.operator === '??') return orElse(run, left, right, mayBeNullish, isNullish);
  const before = run.state.facts;
  const states = split(run, left, run.site(node.left));
  narrow(run, node.left, states);
  const [truthy, falsy] = states;
  const arms: [State, () => Value][] =
    node.operator === '&&'
      ? [
          [falsy, () => falsyPartOf(left)],
          [truthy, right],
        ]
      : [
          [truthy, () => filterAtoms(left, mayBeTruthy)],
          [falsy, right],
        ];
  return choose(run, arms, before);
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
  const arms: [State, () => Value][] = [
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
