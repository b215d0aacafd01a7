import { mayBeTruthy, objectAtom } from '../../values/atoms.js';
import { guardsOf, meet } from '../../values/facts.js';
import { EMPTY } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { isOpen } from '../../values/read.js';
import { baker, guarded } from '../../values/refine.js';
import { filterAtoms } from '../../values/transform.js';
import type { Facts, Value } from '../../values/types.js';
import { atomsOf, isNever, listOf, make, NEVER, NUMBER, UNDEFINED } from '../../values/value.js';
import { widen } from '../../values/widen.js';
import type { Activation, Invocation } from '../activation.js';
import { outcome } from '../comparisons.js';
import { truthOf } from '../conditions.js';
import { factsAbout } from '../loops.js';
import { flattened } from './arrays.js';
import { tableOf, type Method } from './builtin.js';

const MAX_REDUCE_ROUNDS = 4;

interface Visit {
  member: Value;
  result: Value;
}

/** A method of that name whose argument is not a function, such as an ORM's `find`, is not this. */
function withVisits(
  finish: (visits: Visit[], run: Activation, list: Value, call: Invocation) => Value,
): Method {
  return (run, list, call) => {
    const {
      args: [callback],
      site,
    } = call;
    if (!callback || !isCallback(callback, list)) return undefined;
    const visits = run
      .iterate(list, site)
      .map((member) => ({ member, result: run.callBack(callback, [member, NUMBER, list], site) }));
    return finish(visits, run, list, call);
  };
}

function isCallback(callback: Value, list: Value): boolean {
  const isNamed = atomsOf(callback, 'opaque').some(({ name }) => name !== undefined);
  return (
    isNamed ||
    callback.atoms.some(({ kind }) => kind === 'function' || kind === 'library') ||
    atomsOf(list, 'object').length > 0
  );
}

/** An array with one value for each visit, in the places of the original where those are known. */
function rebuilt(list: Value, values: Value[], fixed: number, ref: number): Value {
  const count = list.items?.length ?? 0;
  const isAligned = list.items !== undefined && values.length === count + Number(isOpen(list));
  if (!isAligned) return listOf(joinAll(values), ref);
  const element = values[count];
  const items = values.slice(0, count).filter((it) => !isNever(it));
  return make({
    atoms: [objectAtom('array', ref)],
    items,
    fixed: items.length < count ? 0 : fixed,
    element: element && !isNever(element) ? element : undefined,
  });
}

/** The members that a predicate may accept, each with what its acceptance shows. */
function accepted(visits: Visit[], run: Activation, { site }: Invocation): [Value, Facts][] {
  return visits.map(({ member, result }) => {
    const [facts] = truthOf(run, result, site);
    return facts ? [baker(facts)(member), facts] : [NEVER, EMPTY];
  });
}

/** What a callback establishes of each element holds of the whole list. */
function assumeOfAll(run: Activation, visits: Visit[]): void {
  for (const { member, result } of visits) run.assume(factsAbout(member, guardsOf(result)));
}

function sharedFacts(visits: Visit[], run: Activation, { site }: Invocation, side: 0 | 1): Facts {
  const all = visits
    .map(({ result }) => truthOf(run, result, site)[side])
    .filter((it) => it !== undefined);
  return all.length > 0 ? all.reduce(meet) : EMPTY;
}

function reduce(
  run: Activation,
  list: Value,
  { args: [callback, initial], site }: Invocation,
): Value | undefined {
  if (!callback) return undefined;
  const members = run.iterate(list, site);
  let total = initial ?? joinAll(members);
  for (let round = 0; round < MAX_REDUCE_ROUNDS; round++) {
    const before = total;
    const results = members.map((member) =>
      run.callBack(callback, [before, member, NUMBER, list], site),
    );
    total = (round === 0 ? join : widen)(before, joinAll(results));
    if (total.id === before.id) break;
  }
  return total;
}

export const ITERATION_METHODS = tableOf<Method>({
  map: withVisits((visits, run, list, { site }) => {
    assumeOfAll(run, visits);
    return rebuilt(
      list,
      visits.map(({ result }) => result),
      list.fixed,
      site.id,
    );
  }),
  flatMap: withVisits((visits) => flattened(listOf(joinAll(visits.map(({ result }) => result))))),
  forEach: withVisits((visits, run) => {
    assumeOfAll(run, visits);
    return UNDEFINED;
  }),
  filter: withVisits((visits, run, list, call) => {
    const isBoolean = atomsOf(call.args[0] ?? NEVER, 'opaque').some(({ name }) =>
      name?.endsWith('#Boolean'),
    );
    const kept = accepted(visits, run, call).map(([member]) =>
      isBoolean ? filterAtoms(member, mayBeTruthy) : member,
    );
    return rebuilt(list, kept, 0, call.site.id);
  }),
  'find findLast': withVisits((visits, run, _, call) =>
    join(
      joinAll(accepted(visits, run, call).map(([member, facts]) => guarded(member, facts))),
      UNDEFINED,
    ),
  ),
  'findIndex findLastIndex': withVisits(() => NUMBER),
  'some every': withVisits((visits, run, _, call) =>
    outcome(sharedFacts(visits, run, call, 0), sharedFacts(visits, run, call, 1)),
  ),
  'reduce reduceRight': reduce,
});
