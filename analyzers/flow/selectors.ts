import type { Library, Selector, Test } from '../libraries/library.js';
import { CALL, stepsOf } from '../libraries/paths.js';
import { isExact, isNullish } from '../values/atoms.js';
import {
  chainsOf,
  elementsOf,
  entriesOf,
  fieldOf,
  isList,
  isOpen,
  isUndefined,
  stringsOf,
} from '../values/read.js';
import type { Site } from '../values/site.js';
import { visitAll } from '../values/transform.js';
import type { Value } from '../values/types.js';
import { atomsOf, isNever, Slot, tupleOf } from '../values/value.js';
import type { Activation } from './activation.js';

/** A call as a library model sees it. */
export interface CallScope {
  readonly run: Activation;
  readonly site: Site;
  readonly args: readonly Value[];
  readonly receiver: Value;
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
  if (name === '*') return [...entriesOf(value).map(([, child]) => child), ...elementsOf(value)];
  if (name === '**') return everythingIn(value);
  if (name === '[]') return isList(value) ? elementsOf(value) : [value];
  if (name === '-1') return value.items?.slice(-1) ?? [];
  const [, field, expected] = /^\[(.+)=(.*)\]$/.exec(name) ?? [];
  if (field !== undefined) {
    const matches = fieldOf(value, field).atoms.some(
      (it) => isExact(it) && String(it.value) === expected,
    );
    return matches ? [value] : [];
  }
  if (atomsOf(value, 'object').some(({ of }) => of))
    return [scope.run.member(value, name, scope.site)];
  const data = value.fields?.get(Slot.parsed) ?? value;
  const isListed = data.fields?.has(name) === true || data.items !== undefined;
  return listedOnly && !isListed ? [] : [fieldOf(data, name)];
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

export function holds(scope: CallScope, test: Test, library: Library): boolean {
  const { at, equals, isEmpty, contains, sinceMajor } = test;
  if (sinceMajor !== undefined) {
    const { program, file } = scope.run;
    const major = program.project.majorVersionOf(file.path, library.packages[0] ?? '');
    if (major !== undefined && major < sinceMajor) return false;
  }
  return select(scope, [at], true).some((value) => {
    if (equals) return isOneOf(value, equals);
    if (contains) return stringsOf(value).some((text) => contains.some((it) => text.includes(it)));
    if (isEmpty) return !isOpen(value) && !value.items?.length && entriesOf(value).length === 0;
    return !value.atoms.every(isNullish);
  });
}

export function isOneOf(value: Value, allowed: readonly unknown[]): boolean {
  return (
    !isNever(value) && value.atoms.every((atom) => isExact(atom) && allowed.includes(atom.value))
  );
}
