import type { Selector } from '../../libraries/library.js';
import { CALL, stepsOf } from '../../libraries/paths.js';
import { isSchema } from '../../libraries/schemas.js';
import { isExact } from '../../values/atoms.js';
import {
  chainOf,
  chainsOf,
  elementsOf,
  entriesOf,
  fieldOf,
  isInstance,
  isList,
  isUndefined,
  onlyString,
} from '../../values/read.js';
import type { Site } from '../../values/site.js';
import { functionsIn, visitAll } from '../../values/transform.js';
import type { LibraryAtom, Value } from '../../values/types.js';
import { atomsOf, constant, INPUT, objectOf, single, Slot, tupleOf } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { parsedFrom } from '../builtins/parsed-text.js';
import { resultOfCallback } from '../calls/tolerance.js';

/** A call as a library model sees it. */
export interface CallScope {
  readonly run: Activation;
  readonly site: Site;
  readonly args: readonly Value[];
  readonly receiver: Value;
  readonly atom?: LibraryAtom;
}

/** A member, or the calls of that name on a library value. No name stands for every call. */
interface Step {
  names: string[];
  isCall: boolean;
}

const parsed = new Map<Selector, Step[]>();

function parse(selector: Selector): Step[] {
  const segments = selector.match(/(?:\[[^\]]*\]|\{[^}]*\}|[^.])+/g) ?? [];
  return segments.flatMap((segment) =>
    stepsOf(segment).reduce<Step[]>((steps, names) => {
      if (names[0] !== CALL) return [...steps, { names, isCall: false }];
      return [...steps.slice(0, -1), { names: steps.at(-1)?.names ?? [], isCall: true }];
    }, []),
  );
}

/** `listedOnly` leaves out what an opaque object merely might hold. */
export function select(
  scope: CallScope,
  selectors: readonly Selector[] | undefined,
  listedOnly = false,
): Value[] {
  const take = (value: Value, { names, isCall }: Step): Value[] =>
    isCall
      ? callsIn(value, names)
      : names.flatMap((name) => membersOf(scope, value, name, listedOnly));
  return (selectors ?? []).flatMap((selector) => {
    const steps = parsed.get(selector) ?? parse(selector);
    parsed.set(selector, steps);
    return steps.reduce(
      (values, step) =>
        values.flatMap((value) => take(value, step)).filter((value) => !isUndefined(value)),
      [tupleOf(scope.args)],
    );
  });
}

function callsIn(value: Value, names: string[]): Value[] {
  return chainsOf(value.fields?.get(Slot.inherited) ?? value)
    .flat()
    .flatMap(({ call, name }) =>
      call && (names.length === 0 || names.includes(name)) ? [tupleOf(call.args)] : [],
    );
}

function membersOf(scope: CallScope, value: Value, name: string, listedOnly: boolean): Value[] {
  if (name === 'this') return [scope.receiver];
  if (name === '@arguments') return [objectOf(Object.entries(scope.args))];
  if (name === '*') return [...entriesOf(value).map(([, child]) => child), ...elementsOf(value)];
  if (name === '**') return everythingIn(value);
  if (name === '[]') return isList(value) ? elementsOf(value) : [value];
  if (name === 'member') return [constant(scope.atom?.name)];
  if (name === 'origin') return originOf(scope);
  if (name === '@returned') return functionsIn([value]).map((it) => returnedBy(scope, it));
  if (/^-\d+$/.test(name)) return [value.items?.at(Number(name)) ?? []].flat();
  if (name.startsWith('[$')) {
    const alias = name.slice(1, -1);
    return atomsOf(value, 'library').some(({ state }) => state.isAt(alias)) ? [value] : [];
  }
  if (/^<\d+>$/.test(name)) {
    const key = scope.args[Number(name.slice(1, -1))];
    return membersOf(scope, value, (key && onlyString(key)) ?? '*', listedOnly);
  }
  if (name === '@parsed') return [parsedFrom(value, scope.site)];
  if (name === '@schema') return isSchema(value) ? [value] : [];
  const [, field, expected] = /^\[(.+)=(.*)\]$/.exec(name) ?? [];
  if (field !== undefined) {
    const matches = fieldOf(value, field).atoms.some(
      (it) => isExact(it) && String(it.value) === expected,
    );
    return matches ? [value] : [];
  }
  if (isInstance(value)) {
    return [scope.run.member(value, name, scope.site)];
  }
  const data = value.fields?.get(Slot.parsed) ?? value;
  const isListed = data.fields?.has(name) === true || data.items !== undefined;
  return listedOnly && !isListed ? [] : [fieldOf(data, name)];
}

function originOf({ atom }: CallScope): Value[] {
  const first = atom && chainOf(atom).find(({ call }) => call);
  return first ? [single(first)] : [];
}

function returnedBy({ run, site }: CallScope, callback: Value): Value {
  return resultOfCallback(run, callback, [INPUT], site);
}

function everythingIn(value: Value): Value[] {
  const found: Value[] = [];
  visitAll(
    [value],
    ({ atoms }) => !atoms.every(({ kind }) => kind === 'function'),
    (inner) => found.push(inner),
  );
  return found;
}
