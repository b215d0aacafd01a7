import { guardsOf } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { unguarded } from '../../values/refine.js';
import type { Site } from '../../values/site.js';
import { filterAtoms } from '../../values/transform.js';
import type { Atom, Value } from '../../values/types.js';
import { hasShape, isNever, NEVER, remake, Slot, UNKNOWN } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { collect } from '../calls/collectors.js';
import { isLazyQuery, runLazyQuery } from '../roles/queries.js';
import { State } from '../state.js';
import { methodOf } from './class-members.js';

/** Holds the `resolve` of a promise that is settled after its executor has returned. */
export const RESOLVER = '\0resolver';

const PROMISE_SLOTS = new Set([Slot.awaited, Slot.rejected, RESOLVER]);

export function awaited(run: Activation, value: Value, site: Site): Value {
  if (!value.atoms.some(isPending)) return isThenable(value) ? follow(run, value, site) : value;
  const rows = value.atoms.map((atom) =>
    isLazyQuery(atom) ? runLazyQuery(run, atom, site) : NEVER,
  );
  const resolved = value.fields?.get(RESOLVER)?.element ?? NEVER;
  const content = join(value.fields?.get(Slot.awaited) ?? NEVER, resolved);
  const rejection = value.fields?.get(Slot.rejected);
  if (rejection) run.raise(rejection);
  const others = withoutPromise(filterAtoms(value, (atom) => !isPending(atom)));
  const result = joinAll([content, others, ...rows]);
  if (isNever(result)) run.state = State.dead();
  return hasShape(content, 'promise') ? awaited(run, result, site) : settle(run, result);
}

function isThenable(value: Value): boolean {
  if (!(value.holds & Holds.code)) return false;
  return (
    value.fields?.get('then')?.atoms[0]?.kind === 'function' ||
    methodOf(value, 'then') !== undefined
  );
}

function follow(run: Activation, thenable: Value, site: Site): Value {
  const [resolved = NEVER, rejected = NEVER] = collect(run, site, 2, (args) =>
    run.callMember(thenable, 'then', { site, args }),
  );
  run.raise(rejected);
  return isNever(resolved) ? UNKNOWN : resolved;
}

function isPending(atom: Atom): boolean {
  return (atom.kind === 'object' && atom.shape === 'promise') || isLazyQuery(atom);
}

function withoutPromise(value: Value): Value {
  if (!value.fields?.has(Slot.awaited)) return value;
  const fields = [...value.fields].filter(([key]) => !PROMISE_SLOTS.has(key));
  return remake(value, { fields: fields.length > 0 ? new Map(fields) : undefined });
}

/** A function has returned this, so what holds for all of its results now holds. */
export function settle(run: Activation, result: Value): Value {
  const facts = guardsOf(result);
  if (facts.length === 0) return result;
  run.assume(facts);
  return unguarded(result, facts);
}
