import type { Argument, CallExpression, MemberExpression } from '../../lower/ir.js';
import { join, joinAll } from '../../values/join.js';
import { isAbsent, isOpen } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { NEVER, STRING, UNDEFINED } from '../../values/value.js';
import { readComputed } from '../operations/access.js';
import type { Activation, Invocation } from '../activation.js';
import { mutator } from '../operations/changes.js';
import { callSuper, callSuperMethod } from '../operations/classes.js';
import { namesOf } from './objects.js';

/** A spread of unknown length is given this many places, so that it reaches later parameters. */
const SPREAD_PLACES = 3;

type Arguments = Pick<Invocation, 'args' | 'isOpenEnded'>;

export function evaluateCall(run: Activation, node: CallExpression, isAwaited: boolean): Value {
  const { callee } = node;
  const site = run.site(node);
  const invocation = (self?: Value): Invocation => {
    const { args, isOpenEnded } = evaluateArguments(run, node.args, site);
    return { site, args, self, node, isNew: node.isNew, isAwaited, isOpenEnded };
  };
  if (callee.kind === 'super') return callSuper(run, callee, invocation());
  if (callee.kind !== 'member' || node.isNew) {
    const value = run.evaluate(callee);
    return run.state.isDead ? NEVER : run.call(value, invocation());
  }
  if (callee.object.kind === 'super' && typeof callee.key === 'string') {
    return callSuperMethod(run, callee.object, callee.key, invocation());
  }

  const borrowed = borrowedMethod(callee);
  if (borrowed) return callBorrowed(run, borrowed, callee.key === 'apply', invocation());

  // In `await lookUp(id).catch(…)`, the lookup is what is awaited.
  const isChained = isAwaited && (callee.key === 'catch' || callee.key === 'then');
  const object = run.evaluate(callee.object, isChained);
  if (run.state.isDead) return NEVER;
  if (callee.optional && isAbsent(object)) return UNDEFINED;
  if (typeof callee.key === 'string') return run.callMember(object, callee.key, invocation(object));
  const key = run.evaluate(callee.key);
  const call = invocation(object);
  const [name, ...others] = namesOf(key) ?? [];
  if (name !== undefined && others.length === 0) return run.callMember(object, name, call);
  return run.call(readComputed(run, object, key, site), call);
}

function evaluateArguments(run: Activation, nodes: readonly Argument[], site: Site): Arguments {
  let args: Value[] = [];
  let isOpenEnded = false;
  for (const node of nodes) {
    if (node.kind !== 'spread') {
      const mark = run.mutations.length;
      const value = run.evaluate(node);
      // Evaluating this argument may have changed an earlier one.
      if (args.length > 0 && run.mutations.length > mark) {
        args = run.mutations.slice(mark).reduce((all, it) => all.map(mutator(it)), args);
      }
      args.push(value);
      continue;
    }
    const spread = spreadArguments(run, run.evaluate(node.value), site);
    args.push(...spread.args);
    isOpenEnded ||= spread.isOpenEnded === true;
  }
  return { args, isOpenEnded };
}

export function spreadArguments(run: Activation, list: Value, site: Site): Arguments {
  const { items, fixed } = list;
  if (items && !isOpen(list)) {
    return {
      args: items.map((item, index) => (index < fixed ? item : join(item, UNDEFINED))),
      isOpenEnded: false,
    };
  }
  const any = joinAll(run.iterate(list, site));
  return { args: Array<Value>(SPREAD_PLACES).fill(any), isOpenEnded: true };
}

/** The standard method in `Array.prototype.slice.call` or `[].push.apply`. */
function borrowedMethod({ object: method, key }: MemberExpression): string | undefined {
  if ((key !== 'call' && key !== 'apply') || method.kind !== 'member') return undefined;
  const { object: owner, key: name } = method;
  const isPrototype =
    owner.kind === 'member' && owner.key === 'prototype' && owner.object.kind === 'ambient';
  const isSample = owner.kind === 'array' || owner.kind === 'object' || owner.kind === 'literal';
  return (isPrototype || isSample) && typeof name === 'string' ? name : undefined;
}

function callBorrowed(
  run: Activation,
  name: string,
  isApplied: boolean,
  { site, args: [self = UNDEFINED, ...args] }: Invocation,
): Value {
  // This is borrowed to learn the name of a type.
  if (name === 'toString') return STRING;
  const given = isApplied && args[0] ? spreadArguments(run, args[0], site) : { args };
  return run.callMember(self, name, { site, ...given });
}
