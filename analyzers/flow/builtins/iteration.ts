import { mayBeTruthy, objectAtom } from '../../values/atoms.js';
import { guardsOf, meet } from '../../values/facts.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, setOf, union } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { isChosen } from '../../values/labels.js';
import { isOpen } from '../../values/read.js';
import { baker, guarded } from '../../values/refine.js';
import { refsIn, refsOf, renameRefs } from '../../values/refs.js';
import { picksByList } from '../../values/selections.js';
import type { Site } from '../../values/site.js';
import { filterAtoms } from '../../values/transform.js';
import type { Facts, Label, Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  labelsIn,
  listOf,
  make,
  NEVER,
  NUMBER,
  tupleOf,
  UNDEFINED,
} from '../../values/value.js';
import { widen } from '../../values/widen.js';
import type { Activation, Invocation } from '../activation.js';
import { outcome } from '../conditions/comparisons.js';
import { truthOf } from '../conditions/conditions.js';
import { emptyWhen, factsWhenEmpty } from '../conditions/emptiness.js';
import type { Mutation } from '../operations/changes.js';
import { asMatches } from '../operations/measures.js';
import { exactItemsOf } from '../syntax/lists.js';
import { factsAbout } from '../syntax/loops.js';
import { flattened } from './arrays.js';
import { type Method, tableOf } from './builtin.js';
import { boundTo } from './functions.js';

const MAX_REDUCE_ROUNDS = 4;

interface Visit {
  member: Value;
  result: Value;
}

/** A method of that name whose argument is not a function, such as an ORM's `find`, is not this. */
function withVisits(
  finish: (visits: Visit[], run: Activation, list: Value, call: Invocation) => Value,
  { visitsAll } = { visitsAll: false },
): Method {
  return (run, list, call) => {
    const [given, self] = call.args;
    if (!given || !isCallback(given, list)) return undefined;
    const callback = self ? boundTo(given, self, []) : given;
    return finish(visitEach(run, list, callback, call.site, visitsAll), run, list, call);
  };
}

function visitEach(
  run: Activation,
  list: Value,
  callback: Value,
  site: Site,
  visitsAll: boolean,
): Visit[] {
  const members = run.iterate(list, site);
  const isExact = exactItemsOf(list)?.length === members.length;
  const visit = (callee: Value, member: Value): Visit => {
    const args = [member, NUMBER, list];
    const isCertain = isExact && visitsAll;
    return {
      member,
      result: isCertain ? run.call(callee, { site, args }) : run.callBack(callee, args, site),
    };
  };
  if (callback.refs === 0 || !((callback.holds | list.holds) & (Holds.text | Holds.wrapper))) {
    return members.map((member) => visit(callback, member));
  }
  // One round may leave text in a variable for the next.
  const visits: Visit[] = [];
  let current = callback;
  const visitAll = (): void => {
    members.forEach((member, index) => {
      current = run.watch(current, () => (visits[index] = visit(current, member)));
    });
  };
  const mark = run.mutations.length;
  visitAll();
  if (!isExact && run.mutations.slice(mark).some(movesText)) visitAll();
  return visits;
}

function movesText({ change }: Mutation): boolean {
  return (
    (change.kind === 'set' || change.kind === 'replace') && (change.value.holds & Holds.text) !== 0
  );
}

/** Each round's object is a new one, although one expression made them all. */
function resultsOf(visits: Visit[], list: Value, callback: Value): Value[] {
  const results = visits.map(({ result }) => result);
  if (results.length < 2 || !results.some(({ holds, refs }) => refs !== 0 && holds & Holds.text)) {
    return results;
  }
  const given = refsIn([list, callback]);
  return results.map((it, index) =>
    renameRefs(it, index, (ref) => refsOf(it).includes(ref) && !given.has(ref)),
  );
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

/** What is known when a predicate is true (0) or false (1) of every member. */
function shownOfAll(visits: Visit[], run: Activation, list: Value, side: 0 | 1, site: Site): Facts {
  const isExact = exactItemsOf(list) !== undefined;
  const each = visits.flatMap(({ member, result }) => {
    const facts = truthOf(run, result, site)[side] ?? EMPTY;
    return isExact ? facts : factsAbout(member, facts);
  });
  return setOf(each);
}

/** One of a model's choices, or one of the rows that its list picks. */
function isOneOfChosen(label: Label): boolean {
  if (label.kind !== 'record') return isChosen(label);
  return label.selection.subjects.some((subject) => picksByList(label.selection, subject));
}

/** One element settles the answer on one side, and all of them on the other. */
function quantifier(decidingSide: 0 | 1): Method {
  return withVisits((visits, run, list, { site }) => {
    const factsOn = (side: 0 | 1): Facts => {
      const each = visits
        .map(({ result }) => truthOf(run, result, site)[side])
        .filter((it) => it !== undefined);
      // What holds of one of a model's choices says nothing of the others.
      if (each.length === 0 || (side === decidingSide && labelsIn(list).some(isOneOfChosen))) {
        return EMPTY;
      }
      if (side === decidingSide) return each.reduce(meet);
      return union(each.reduce(meet), shownOfAll(visits, run, list, side, site));
    };
    return outcome(factsOn(0), factsOn(1));
  });
}

function reduceInOrder(
  run: Activation,
  items: readonly Value[],
  callback: Value,
  initial: Value | undefined,
  site: Site,
): Value {
  const [first = UNDEFINED, ...others] = initial ? [initial, ...items] : items;
  return others.reduce(
    (total, item) => run.callBack(callback, [total, item, NUMBER, tupleOf(items)], site),
    first,
  );
}

function reduce(
  run: Activation,
  list: Value,
  { args: [callback, initial], site }: Invocation,
  isReversed: boolean,
): Value | undefined {
  if (!callback) return undefined;
  const members = run.iterate(list, site);
  if (members.length === exactItemsOf(list)?.length) {
    return reduceInOrder(run, isReversed ? members.toReversed() : members, callback, initial, site);
  }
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
  map: withVisits((visits, run, list, { args: [callback = NEVER], site }) => {
    assumeOfAll(run, visits);
    const mapped = rebuilt(list, resultsOf(visits, list, callback), list.fixed, site.id);
    return emptyWhen(mapped, factsWhenEmpty(list));
  }),
  flatMap: withVisits((visits) =>
    flattened(listOf(joinAll(visits.map(({ result }) => result))), 1),
  ),
  forEach: withVisits(
    (visits, run) => {
      assumeOfAll(run, visits);
      return UNDEFINED;
    },
    { visitsAll: true },
  ),
  filter: withVisits((visits, run, list, call) => {
    const isBoolean = atomsOf(call.args[0] ?? NEVER, 'opaque').some(({ name }) =>
      name?.endsWith('#Boolean'),
    );
    const kept = accepted(visits, run, call).map(([member]) =>
      isBoolean ? filterAtoms(member, mayBeTruthy) : member,
    );
    const rejections = run.isDriven ? shownOfAll(visits, run, list, 1, call.site) : EMPTY;
    const filtered = emptyWhen(rebuilt(list, kept, 0, call.site.id), rejections);
    // The length of a list of rows or choices counts those.
    if (list.holds & Holds.labels) return filtered;
    return asMatches(
      filtered,
      rejections.flatMap((it) => (it.kind === 'test' ? it.value.labels : [])),
    );
  }),
  'find findLast': withVisits((visits, run, _, call) =>
    join(
      joinAll(accepted(visits, run, call).map(([member, facts]) => guarded(member, facts))),
      UNDEFINED,
    ),
  ),
  'findIndex findLastIndex': withVisits(() => NUMBER),
  some: quantifier(0),
  every: quantifier(1),
  reduce: (run, list, call) => reduce(run, list, call, false),
  reduceRight: (run, list, call) => reduce(run, list, call, true),
});
