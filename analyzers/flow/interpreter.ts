import { flatMap } from '../collections.js';
import type { Expression, Pattern, Span, Statement, Type } from '../lower/ir.js';
import { objectAtom } from '../values/atoms.js';
import { Holds } from '../values/holds.js';
import { union } from '../values/identity.js';
import { join, joinRoughly } from '../values/join.js';
import { baker, guarded, trustMarker } from '../values/refine.js';
import { type Site, siteOf, type SourceFile } from '../values/site.js';
import type { Facts, Value } from '../values/types.js';
import { isNever, make, NEVER, UNKNOWN } from '../values/value.js';
import type { Activation, Invocation, JumpTarget, Program } from './activation.js';
import { call, callMember } from './calls/calls.js';
import type { Cell, Summarised } from './calls/frames.js';
import { branch } from './conditions/conditions.js';
import { effectAt, type EffectBody, type Frame } from './effects.js';
import { readMember } from './operations/access.js';
import { awaited } from './operations/asynchrony.js';
import { type Change, changed, type Mutation } from './operations/changes.js';
import { iterate } from './operations/iterables.js';
import { mutate } from './operations/mutation.js';
import { State } from './state.js';
import { evaluate } from './syntax/expressions.js';
import { assign } from './syntax/patterns.js';
import { execute } from './syntax/statements.js';
import { applyMeaning } from './types/type-seeds.js';

const MAX_DEFERRED = 16;
const MAX_EXACT_EXITS = 32;
const NOTHING_YIELDED = make({ atoms: [objectAtom('iterator')], items: [] });

interface Attempt {
  thrown: Value;
  state: State;
  /** The slots that `state` already covers. */
  seen: State['slots'] | undefined;
}

/** Runs one frame, and gathers what it returns, throws and yields. */
export class Interpreter implements Activation {
  readonly file: SourceFile;
  state = new State();
  isDriven: boolean;
  uncertainty = 0;
  /** Later rounds are floats. Were the first an integer, V8 would throw away the code that it has optimised. */
  round = -0;
  region: Site | undefined;
  readonly mutations: Mutation[] = [];
  readonly parameterUpdates = new Map<number, Value>();
  readonly jumps: JumpTarget[] = [];

  returned = NEVER;
  thrown = NEVER;
  /** What it has yielded, as a list. */
  yielded = NOTHING_YIELDED;
  /** The variables at the function's returns. */
  exitState = State.dead();
  /** Callbacks to call again at the end. Each is kept in a spare slot, so mutations reach it. */
  readonly deferred: { slot: number; args: readonly Value[]; site: Site }[] = [];

  /** The innermost `try` that is under way. */
  private trying: Attempt | undefined;
  private exits = 0;
  private returnedRefs: Map<number, number> | undefined;

  constructor(
    readonly program: Program,
    readonly frame: Summarised,
  ) {
    this.file = frame.callee.site.file;
    this.isDriven = frame.isDriven;
    frame.effects = [];
  }

  site(span: Span): Site {
    return siteOf(this.file, span);
  }

  evaluate(expression: Expression, isAwaited = false): Value {
    this.program.memo.steps++;
    const value = evaluate(this, expression, isAwaited);
    if (value.holds & Holds.proposal) this.isDriven = true;
    return value;
  }

  execute(statements: readonly Statement[]): void {
    for (const statement of statements) {
      if (this.state.isDead) return;
      execute(this, statement);
    }
  }

  assign(target: Pattern, value: Value, site: Site): void {
    assign(this, target, value, site);
  }

  branch(test: Expression): [State, State] {
    return branch(this, test);
  }

  assume(facts: Facts): void {
    const all = union(this.state.facts, facts);
    if (all === this.state.facts) return;
    this.state.facts = all;
    const markTrusted = trustMarker(facts);
    if (markTrusted) this.state.update(markTrusted);
    for (const fact of facts) {
      if (fact.kind !== 'dispatch') continue;
      this.emit(fact.site, { kind: 'dispatch', name: fact.name, id: fact.id });
    }
  }

  member(object: Value, key: string, site: Site): Value {
    return readMember(this, object, key, site);
  }

  iterate(source: Value, site: Site): Value[] {
    return iterate(this, source, site);
  }

  call(callee: Value, invocation: Invocation): Value {
    this.noteThrowPoint();
    const result = call(this, callee, invocation);
    this.noteThrowPoint();
    return result;
  }

  callMember(object: Value, key: string, invocation: Invocation): Value {
    this.noteThrowPoint();
    const result = callMember(this, object, key, invocation);
    this.noteThrowPoint();
    return result;
  }

  callBack(callee: Value, args: readonly Value[], site: Site): Value {
    const skipped = this.state.fork();
    this.uncertainty++;
    const result = this.call(callee, { site, args });
    this.uncertainty--;
    const learnt = this.state.facts.filter((fact) => !skipped.facts.includes(fact));
    this.state = skipped.merge(this.state);
    return guarded(result, learnt);
  }

  defer(callee: Value, args: readonly Value[], site: Site): Value {
    this.revisit(callee, args, site);
    return this.callBack(callee, args, site);
  }

  revisit(callee: Value, args: readonly Value[], site: Site): void {
    if (callee.refs !== 0 && this.deferred.length < MAX_DEFERRED) {
      const earlier = this.deferred.findIndex((it) => it.site.id === site.id);
      const index = earlier < 0 ? this.deferred.length : earlier;
      const slot = this.frame.callee.def.slots.length + index;
      this.deferred[index] = { slot, args, site };
      this.state.set(slot, callee);
    }
  }

  awaited(value: Value, site: Site): Value {
    this.noteThrowPoint();
    const result = awaited(this, value, site);
    this.noteThrowPoint();
    return result;
  }

  mutate(target: Value, change: Change, written?: Expression): void {
    mutate(this, target, change, written);
  }

  watch(object: Value, body: () => unknown): Value {
    const slot = Math.max(
      this.state.slots.length,
      this.frame.callee.def.slots.length + MAX_DEFERRED,
    );
    this.state.set(slot, object);
    body();
    return this.state.take(slot) ?? NEVER;
  }

  conformToType(value: Value, type: Type | undefined, file = this.file): Value {
    const meaning = type && this.program.types.of(type, file);
    return meaning ? applyMeaning(this, value, meaning, this.frame.callee.site) : value;
  }

  read(cell: Cell): Value {
    cell.readers.add(this.frame);
    return cell.value;
  }

  emit(site: Site, effect: EffectBody): void {
    if (!this.state.isDead) this.frame.effects.push(effectAt(site, this.state.facts, effect));
  }

  exit(value: Value, site: Site): void {
    if (this.state.isDead) return;
    const { facts } = this.state;
    const baked = facts.length > 0 ? baker(facts)(value) : value;
    if (baked.holds & (Holds.text | Holds.proposal)) {
      this.emit(site, { kind: 'return', value: baked });
    }
    // A dispatcher has hundreds of results, and its caller can only treat them all alike.
    this.returned =
      ++this.exits > MAX_EXACT_EXITS
        ? joinRoughly(this.returned, baked)
        : join(this.returned, guarded(baked, facts));
    const { def } = this.frame.callee;
    if (def.thisSlot !== undefined || this.deferred.length > 0) {
      this.exitState = this.exitState.merge(this.state);
    }
    this.state = State.dead();
    this.uncertainty++;
  }

  raise(value: Value): void {
    const attempt = this.trying;
    if (attempt) attempt.thrown = join(attempt.thrown, value);
    else this.thrown = join(this.thrown, value);
    this.noteThrowPoint();
  }

  produce(value: Value, isOne: boolean): void {
    const kind = isOne && this.uncertainty === 0 ? 'append' : 'add';
    this.yielded = changed(this.yielded, { kind, value: baker(this.state.facts)(value) }, true);
  }

  attempt(body: () => void): { thrown: Value; state: State } {
    const start = this.state.fork();
    const { facts } = start;
    const attempt: Attempt = { thrown: NEVER, state: start, seen: start.slots };
    const outer = this.trying;
    this.trying = attempt;
    body();
    this.trying = outer;
    attempt.state.facts = facts;
    // Anything may throw, unless the code is seen to end in a throw of its own.
    if (!this.state.isDead || isNever(attempt.thrown)) {
      attempt.thrown = join(attempt.thrown, UNKNOWN);
    }
    return attempt;
  }

  isRepeated(ref: number, site: Site): boolean {
    this.returnedRefs ??= new Map();
    const first = this.returnedRefs.get(ref) ?? site.id;
    this.returnedRefs.set(ref, first);
    return first !== site.id;
  }

  framesSince(mark: number): Frame[] {
    return flatMap(this.frame.effects.slice(mark), (it) => (it.kind === 'call' ? it.frame : []));
  }

  /** Notes the variables at a point from which a `catch` may be reached. */
  private noteThrowPoint(): void {
    const attempt = this.trying;
    if (attempt && !this.state.isDead && attempt.seen !== this.state.slots) {
      const here = this.state.fork();
      attempt.seen = here.slots;
      here.facts = attempt.state.facts;
      attempt.state = attempt.state.merge(here);
    }
  }
}
