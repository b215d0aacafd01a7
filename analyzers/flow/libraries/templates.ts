import type { Library, Placeholder, Template } from '../../libraries/library.js';
import { CALL, stepsOf } from '../../libraries/paths.js';
import { objectAtom } from '../../values/atoms.js';
import { joinAll } from '../../values/join.js';
import { FRESH } from '../../values/labels.js';
import { fieldOf } from '../../values/read.js';
import { identifiesSession, lookedUp } from '../../values/selections.js';
import type { LibraryAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  INPUT,
  labelled,
  listOf,
  make,
  SESSION,
  single,
  Slot,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { libraryAtom, stepCall, stepInto } from './library-values.js';
import { type CallScope, select } from './selectors.js';

/** A call of a library, while one of its roles is applied. */
export interface RoleScope extends CallScope {
  readonly library: Library;
  readonly atom: LibraryAtom;
  readonly isDiscarded: boolean;
}

export type Placeholders = Partial<Record<Placeholder, () => Value>>;

/** The keys of a template that stand for calling it and iterating over it. */
export const TEMPLATE_SLOTS: Partial<Record<string, string>> = {
  '()': Slot.called,
  '[]': Slot.iterated,
};

export function instantiate(
  scope: RoleScope,
  template: Template,
  placeholders: Placeholders = {},
): Value {
  const made = new Map<Template, Value>();
  const build = (part: Template): Value => {
    const value = made.get(part) ?? buildPart(part);
    made.set(part, value);
    return value;
  };
  const buildPart = (part: Template): Value => {
    if (typeof part === 'string') return leaf(scope, part, placeholders);
    if (Array.isArray(part)) return listOf(joinAll(part.map(build)));
    const { '*': other, ...listed } = part;
    const fields = Object.entries(listed).map(
      ([key, it]) => [TEMPLATE_SLOTS[key] ?? key, build(it)] as const,
    );
    const element = other === undefined ? undefined : build(other);
    return make({ atoms: [objectAtom('object')], fields: new Map(fields), element });
  };
  return build(template);
}

function leaf(scope: RoleScope, template: string, placeholders: Placeholders): Value {
  if (template.startsWith('=')) {
    const found = select(scope, [template.slice(1)]);
    return found.length > 0 ? joinAll(found) : UNKNOWN;
  }
  if (template.startsWith('#')) return instancesOf(scope.run, template.slice(1));
  if (template.startsWith('@this.')) {
    const member = stepInto(scope.atom, template.slice('@this.'.length));
    return member ? single(member) : UNKNOWN;
  }
  if (template.startsWith('@')) return valueAt(scope, template.slice(1));
  const [name, field] = template.split('.');
  const given = placeholders[name as Placeholder];
  if (given) return field === undefined ? given() : fieldOf(given(), field);
  switch (template) {
    case '$session':
      return SESSION;
    case '$input':
    case '$upload':
      return INPUT;
    case '$fresh':
      return scope.run.isDriven ? labelled(UNKNOWN, [FRESH]) : UNKNOWN;
    case '$record':
      return scope.run.isDriven ? recordOf(scope) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

/** It is named after its collection, as in `refunds.list()`, or else after the library. */
function recordOf({ site, atom, args, library }: RoleScope): Value {
  const owner = atom.parent?.parent;
  return lookedUp(
    site,
    owner?.call ? library.name : (owner?.name ?? ''),
    args,
    isScopedClient(atom),
  );
}

function instancesOf(run: Activation, base: string): Value {
  const { program } = run;
  const classes = program.types.implementers
    .extending(base)
    .flatMap(({ file, slot }) => atomsOf(program.globals.read(run, file, slot), 'class'));
  return classes.length > 0 ? joinAll(classes.map((it) => program.instanceOf(run, it))) : UNKNOWN;
}

/** Some call on the way to this one was given something that identifies the caller. */
export function isScopedClient({ parent }: LibraryAtom): boolean {
  if (!parent) return false;
  return identifiesSession(parent.call?.args ?? []) || isScopedClient(parent);
}

export function valueAt(
  { run, library, site }: Pick<RoleScope, 'run' | 'library' | 'site'>,
  path: string,
): Value {
  const steps = stepsOf(path).map(([name = '']) => name);
  const alias = steps[0]?.startsWith('$') ? steps.shift() : undefined;
  const state = run.program.paths.start(library, alias ?? '');
  const end = steps.reduce(
    (atom, name) =>
      atom &&
      (name === CALL ? stepCall(atom, { args: [], site, isTagged: false }) : stepInto(atom, name)),
    state && libraryAtom(state),
  );
  return end ? single(end) : UNKNOWN;
}
