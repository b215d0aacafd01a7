import { extended } from '../../collections.js';
import { isNullish, isUnknown } from '../../values/atoms.js';
import { dispatchFact } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { setOf } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { guarded } from '../../values/refine.js';
import { filterAtoms } from '../../values/transform.js';
import type { Atom, Value } from '../../values/types.js';
import {
  atomsOf,
  hasShape,
  isNever,
  labelsInAll,
  NEVER,
  Slot,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { callBuiltinFunction, callBuiltinMethod } from '../builtins/index.js';
import { callPlatformMethod } from '../builtins/platform.js';
import { callResultMethod } from '../builtins/results.js';
import { callCheck } from '../conditions/assertions.js';
import { callLibrary } from '../libraries/library-calls.js';
import { builtinName, isBuiltinFunction } from '../operations/ambient.js';
import { construct, constructFromFunction } from '../operations/classes.js';
import { inheritedCollection } from '../operations/iterables.js';
import { callWrapperMethod, isWrapperClass, wrapperOf } from '../operations/wrappers.js';
import { isLazyQuery } from '../roles/queries.js';
import { State } from '../state.js';
import { callCollector, callPromisified, PROMISIFIED } from './collectors.js';
import { invoke } from './invocations.js';
import { callLogger } from './loggers.js';
import { callUnknown } from './unknown-calls.js';

const CALLABLE_SLOTS = [Slot.called, Slot.collects, PROMISIFIED];
const PROMISE_METHODS = new Set(['then', 'catch', 'finally']);

export function call(run: Activation, callee: Value, invocation: Invocation): Value {
  if (run.state.isDead) return NEVER;
  const targets = callee.atoms.filter(isCallable);
  const fixed = callee.fields?.get(Slot.called);
  const [only] = targets;
  if (callee.fields?.has(Slot.collects)) return callCollector(run, callee, invocation);
  const original = callee.fields?.get(PROMISIFIED);
  if (original) return callPromisified(run, original, invocation);
  if (!only) {
    if (fixed) return fixed;
    return callee.atoms.every(isNullish) ? UNKNOWN : callOpaque(run, callee, invocation);
  }
  if (targets.length === 1 && !callee.guards) {
    return join(callAtom(run, callee, only, invocation), fixed ?? NEVER);
  }

  const start = run.state;
  let result = fixed ?? NEVER;
  let merged = State.dead();
  run.uncertainty++;
  for (const atom of targets) {
    run.state = start.fork();
    assumeChoice(run, callee, atom);
    // In `result.isOk()`, the answer shows which function it was, and so what is known.
    const shown = (callee.guards?.get(atom.id) ?? []).filter(({ kind }) => kind !== 'dispatch');
    result = join(result, guarded(callAtom(run, callee, atom, invocation), shown));
    merged = merged.merge(run.state);
  }
  run.uncertainty--;
  run.state = merged;
  return result;
}

function isCallable({ kind }: Atom): boolean {
  return kind === 'function' || kind === 'class' || kind === 'library';
}

/** A function that was picked by a tool's name is that tool's handler. */
function assumeChoice(run: Activation, callee: Value, atom: Atom): void {
  const facts = callee.guards?.get(atom.id) ?? [];
  const placed = facts.map((fact) =>
    fact.kind === 'dispatch' && atom.kind === 'function'
      ? dispatchFact(fact.name, atom.site)
      : fact,
  );
  run.assume(setOf(placed));
}

function callAtom(run: Activation, callee: Value, atom: Atom, invocation: Invocation): Value {
  switch (atom.kind) {
    case 'function':
      return invocation.isNew
        ? constructFromFunction(run, callee, atom, invocation)
        : (invoke(run, atom, invocation) ?? callUnknown(run, UNKNOWN, invocation));
    case 'class':
      return construct(run, atom, invocation);
    case 'library':
      return callLibrary(run, callee, atom, invocation) ?? callUnseen(run, callee, invocation);
    default:
      return NEVER;
  }
}

function callOpaque(run: Activation, callee: Value, invocation: Invocation): Value {
  if (invocation.isNew && callee.atoms.some(isWrapperClass)) {
    return wrapperOf(invocation.site, undefined, labelsInAll(invocation.args.slice(0, 1)));
  }

  for (const { name } of atomsOf(callee, 'opaque')) {
    const [first] = invocation.args;
    if (name?.endsWith('util#promisify') && first?.atoms[0]?.kind === 'function') {
      return withField(UNKNOWN, PROMISIFIED, first);
    }
    const result = name && callBuiltinFunction(run, builtinName(name) ?? name, invocation);
    if (result) return result;
  }
  return callUnseen(run, callee, invocation);
}

function callUnseen(run: Activation, callee: Value, invocation: Invocation): Value {
  const checked = run.isDriven ? callCheck(run, invocation) : undefined;
  return checked ?? callUnknown(run, callee, invocation);
}

export function callMember(run: Activation, object: Value, key: string, given: Invocation): Value {
  if (run.state.isDead) return NEVER;
  const invocation = given.self === object ? given : extended(given, { self: object });
  const logger = callLogger(run, object, invocation);
  if (logger) return logger;
  if (object.holds & Holds.wrapper && atomsOf(object, 'wrapper').length > 0) {
    const rest = filterAtoms(object, (atom) => atom.kind !== 'wrapper' && !isNullish(atom));
    return atomsOf(object, 'wrapper').reduce(
      (result, wrapper) => join(result, callWrapperMethod(run, wrapper, key, invocation.site)),
      isNever(rest) || rest.atoms.every(isUnknown) ? NEVER : callMember(run, rest, key, given),
    );
  }
  const isPromise = hasShape(object, 'promise') || object.atoms.some(isLazyQuery);
  if (isPromise && PROMISE_METHODS.has(key)) {
    return callBuiltinMethod(run, object, key, invocation) ?? UNKNOWN;
  }

  if ((key === 'call' || key === 'apply') && isBuiltinFunction(object)) {
    return callBuiltinMethod(run, object, key, invocation) ?? UNKNOWN;
  }

  const method = run.member(object, key, invocation.site);
  if (isSeen(method)) return call(run, method, invocation);
  const result =
    callPlatformMethod(run, key, invocation) ?? callResultMethod(run, object, key, invocation);
  if (result) return result;
  if (method.atoms.some(isForeign)) return call(run, method, invocation);
  const receiver = inheritedCollection(object) ?? object;
  return callBuiltinMethod(run, receiver, key, invocation) ?? callUnknown(run, method, invocation);
}

function isSeen({ atoms, fields }: Value): boolean {
  return atoms.some(isCallable) || CALLABLE_SLOTS.some((slot) => fields?.has(slot));
}

function isForeign(atom: Atom): boolean {
  return atom.kind === 'opaque' && atom.name !== undefined;
}
