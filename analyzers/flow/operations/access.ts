import type { Key } from '../../lower/ir.js';
import { isNullish, isText, isUnknown, mayBeTruthy, opaqueAtom } from '../../values/atoms.js';
import { dispatchFact } from '../../values/facts.js';
import { EMPTY } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { deriveAll, isChosen } from '../../values/labels.js';
import { ANY_KEY, labelsOfField } from '../../values/members.js';
import { anyMemberOf, elementOf, entriesOf, fieldOf, isAbsent, isList } from '../../values/read.js';
import { guarded } from '../../values/refine.js';
import { type Site, siteOf } from '../../values/site.js';
import { filterAtoms } from '../../values/transform.js';
import type { Atom, ClassAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  labelled,
  make,
  NEVER,
  NUMBER,
  single,
  Slot,
  UNDEFINED,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { ambientMember } from './ambient.js';
import { bindSelf, fieldDeclaration, findMember, memberKey } from './class-members.js';
import { isToolName, relate } from '../conditions/comparisons.js';
import { withEmptiness } from '../conditions/emptiness.js';
import { constantListOf } from '../types/constant-fields.js';
import { withTags } from '../types/declared-labels.js';
import { callSyntaxStep, readLibraryMember } from '../libraries/library-calls.js';
import { evaluateKey, namesOf } from '../syntax/objects.js';
import { textWith } from './text.js';
import { readWrapperMember } from './wrappers.js';

const LONG_PATH = /^(?:[^.]*\.){3}/;

export function readKey(run: Activation, object: Value, key: Key, site: Site): Value {
  return typeof key === 'string'
    ? readMember(run, object, key, site)
    : readComputed(run, object, evaluateKey(run, key), site);
}

export function readComputed(run: Activation, object: Value, key: Value, site: Site): Value {
  const names = namesOf(key);
  if (names) return joinAll(names.map((name) => readMember(run, object, name, site)));
  if (isToolName(key)) {
    return selectByToolName(membersByName(run, object, site), elementOf(object), site);
  }
  const isIndex = isList(object) || object.atoms.every(isText);
  const member = isIndex ? join(elementOf(object), charactersOf(object)) : anyMemberOf(object);
  return picked(run, isNever(member) ? UNKNOWN : member, key, site);
}

function charactersOf(value: Value): Value {
  return value.atoms.some(isText) ? textWith(value.labels) : NEVER;
}

/** What is found in a table under a key. That anything is found shows the key to be listed. */
export function picked(run: Activation, member: Value, key: Value, site: Site): Value {
  const isTable = member.labels.length === 0 && !member.atoms.some(isUnknown);
  if (!isTable) return join(member, UNDEFINED);
  const [listed] = relate(run, 'in', key, UNKNOWN, site);
  const choices = run.isDriven ? deriveAll(key.labels.filter(isChosen), 'key') : EMPTY;
  const found = guarded(labelled(filterAtoms(member, mayBeTruthy), choices), listed);
  const blank = filterAtoms(member, (it) => !mayBeTruthy(it));
  return joinAll([found, blank, UNDEFINED]);
}

function membersByName(run: Activation, object: Value, site: Site): [string, Value][] {
  const methods = atomsOf(object, 'object').flatMap(({ of }) => of?.def.members ?? []);
  const names = methods.filter((it) => it.kind === 'method' && !it.isPrivate).map((it) => it.name);
  return [
    ...entriesOf(object),
    ...names.map((it): [string, Value] => [it, readMember(run, object, it, site)]),
  ];
}

/** Each entry of a dispatch table, marked as the handler of the tool of that name. */
export function selectByToolName(entries: [string, Value][], unnamed: Value, site: Site): Value {
  const handlers = entries.map(([name, value]) => guarded(value, [dispatchFact(name, site)]));
  const found = join(joinAll(handlers), unnamed);
  return join(isNever(found) ? UNKNOWN : found, UNDEFINED);
}

export function readMember(run: Activation, object: Value, key: string, site: Site): Value {
  const listed = object.fields?.get(key);
  const [first] = object.atoms;
  const isPlain = object.atoms.length === 1 && first?.kind === 'object' && !first.of;
  if (listed && isPlain) return allowForLaterWrites(run, object, key, listed);

  if (object.depth === 0 && object.atoms.every(isNameless)) {
    return unlistedMember(run, object, key, site);
  }

  const declared = joinAll(object.atoms.map((atom) => memberOfAtom(run, object, atom, key, site)));
  const getter = object.fields?.get(Slot.getter + key);
  const computed = getter ? run.call(getter, { site, args: [], self: object }) : NEVER;
  const special = join(declared, computed);
  if (listed && !isNever(special)) {
    return join(
      special,
      filterAtoms(listed, (it) => !isNullish(it)),
    );
  }
  if (!isNever(special)) return special;
  const data = listed ?? unlistedMember(run, object, key, site);
  return conformToField(run, object, key, allowForLaterWrites(run, object, key, data));
}

function isNameless(atom: Atom): boolean {
  return atom.kind === 'opaque' && atom.name === undefined;
}

function unlistedMember(run: Activation, object: Value, key: string, site: Site): Value {
  const matches = key === 'length' ? object.fields?.get(Slot.matches) : undefined;
  if (matches) return withEmptiness(matches, object);
  if ((key === 'length' || key === 'size') && (isList(object) || object.atoms.some(isText))) {
    const rows = object.element?.labels.filter((label) => label.kind === 'record') ?? [];
    const length = labelled(NUMBER, labelsOfField([...object.labels, ...rows], key));
    return withEmptiness(length, object);
  }
  if (object.atoms.some(isText) && /^\d+$/.test(key)) {
    return join(textWith(object.labels), fieldOf(object, key));
  }
  const prototype = object.fields?.get(Slot.prototype) ?? object.fields?.get(Slot.inherited);
  const getter = prototype?.fields?.get(Slot.getter + key);
  if (getter) return run.call(getter, { site, args: [], self: object });
  if (prototype) return readMember(run, prototype, key, site);
  const isData = object.atoms.some((atom) => atom.kind === 'object' || isUnknown(atom));
  return isData ? fieldOf(object, key) : labelled(UNKNOWN, labelsOfField(object.labels, key));
}

/** A flag on a long-lived object may be set by code that has not been analysed yet. */
function allowForLaterWrites(run: Activation, object: Value, key: string, value: Value): Value {
  const { assignedProperties, shared } = run.program;
  const isFlag = value.atoms.every((it) => it.kind === 'constant' && typeof it.value !== 'string');
  if (value.depth > 0 || !isFlag || !assignedProperties.has(key)) return value;
  const isLongLived = atomsOf(object, 'object').some(({ ref, of }) => of ?? shared.isShared(ref));
  return isLongLived ? join(value, UNKNOWN) : value;
}

/** A field that is injected, or set out of sight, is what its declaration says. */
function conformToField(run: Activation, object: Value, key: string, value: Value): Value {
  let result = value;
  for (const { of } of atomsOf(object, 'object')) {
    const found = of && fieldDeclaration(of, key);
    if (!found) continue;
    const { member, file } = found;
    const list = member.tags ? undefined : constantListOf(run.program, member, file);
    if (list && atomsOf(object, 'object').every((it) => it.of?.def === of.def)) return list;
    result = run.conformToType(
      isAbsent(result) ? join(result, UNKNOWN) : result,
      member.type,
      file,
    );
    if (member.tags) result = withTags(result, member.tags, siteOf(file, member), key);
  }
  return result;
}

function memberOfAtom(run: Activation, object: Value, atom: Atom, key: string, site: Site): Value {
  switch (atom.kind) {
    case 'object': {
      const member = atom.of
        ? classMember(run, atom.of, instancesOf(object, atom.of), key, false, site)
        : NEVER;
      const facts = object.atoms.length > 1 ? object.guards?.get(atom.id) : undefined;
      return facts ? guarded(member, facts) : member;
    }
    case 'class':
      return staticMember(run, atom, object, key, site);
    case 'library':
      return readLibraryMember(run, object, atom, key, site);
    case 'wrapper':
      return readWrapperMember(run, atom, key, site);
    case 'opaque': {
      if (atom.name === undefined || object.fields?.has(key)) return NEVER;
      if (key === 'default' && atom.name.endsWith('#')) return single(atom);
      return ambientMember(run, atom.name, key, site) ?? foreignMember(object, atom.name, key);
    }
    default:
      return NEVER;
  }
}

/** A method of one class is never given an instance of another as `this`. */
function instancesOf(object: Value, owner: ClassAtom): Value {
  const isOther = (atom: Atom): boolean =>
    atom.kind === 'object' && atom.of !== undefined && atom.of.def !== owner.def;
  if (!object.atoms.some(isOther)) return object;
  return make({ ...object, atoms: object.atoms.filter((it) => !isOther(it)) });
}

function foreignMember(object: Value, name: string, key: string): Value {
  const isShort = object.labels.length === 0 && key !== ANY_KEY && !LONG_PATH.test(name);
  if (!isShort) return NEVER;
  return make({
    atoms: [opaqueAtom('foreign', name.endsWith('#') ? name + key : `${name}.${key}`)],
  });
}

export function classMember(
  run: Activation,
  start: ClassAtom,
  self: Value,
  key: string,
  isStatic: boolean,
  site: Site,
): Value {
  const method = findMember(start, memberKey(key, 'method', isStatic));
  if (method) return single(bindSelf(method, self));
  const getter = findMember(start, memberKey(key, 'getter', isStatic));
  return getter ? run.call(single(getter), { site, args: [], self }) : NEVER;
}

function staticMember(
  run: Activation,
  atom: ClassAtom,
  self: Value,
  key: string,
  site: Site,
): Value {
  const own = classMember(run, atom, self, key, true, site);
  if (!isNever(own) || !atom.parent || self.fields?.has(key)) return own;
  const subclass = callSyntaxStep(
    run,
    atom.parent,
    '@subclass',
    [self],
    siteOf(atom.file, atom.def),
  );
  return readMember(run, subclass ?? atom.parent, key, site);
}
