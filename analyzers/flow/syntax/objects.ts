import type { Key, Property } from '../../lower/ir.js';
import { isExact, isNullish, objectAtom } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, type IdSet, union } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { deriveAll } from '../../values/labels.js';
import { unlistedField } from '../../values/members.js';
import { elementOf, entriesOf, isList } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import { filterAtoms } from '../../values/transform.js';
import type { Label, Value } from '../../values/types.js';
import {
  assemble,
  constant,
  isNever,
  isSlot,
  make,
  NEVER,
  Slot,
  UNDEFINED,
  withField,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { unlessLogger } from '../calls/loggers.js';
import { markAttachment } from '../libraries/attachments.js';
import { allocate } from '../operations/allocation.js';
import { coerce, textWith } from '../operations/text.js';
import { withTags } from '../types/declared-labels.js';

/** The names that a key may be, if they are all known. */
export function namesOf(key: Value): string[] | undefined {
  const { atoms } = key;
  return atoms.length > 0 && atoms.every(isExact)
    ? atoms.map(({ value }) => String(value))
    : undefined;
}

/** What a spread sees of an object: each getter's result, as a field. */
export function withGettersRead(run: Activation, object: Value, site: Site): Value {
  if (!(object.holds & Holds.code)) return object;
  let result = object;
  object.fields?.forEach((getter, key) => {
    if (!key.startsWith(Slot.getter)) return;
    const value = run.call(getter, { site, args: [], self: object });
    result = withField(result, key.slice(Slot.getter.length), value);
  });
  return result;
}

export function evaluateKey(run: Activation, key: Key): Value {
  if (typeof key === 'string') return constant(key);
  const value = run.evaluate(key);
  if (value.holds & Holds.wrapper) coerce(run, value, 'conversion', run.site(key));
  return value;
}

/** Gathers the fields of an object literal, a spread or `Object.assign`. */
export class ObjectBuilder {
  private readonly fields = new Map<string, Value>();
  private labels: IdSet<Label> = EMPTY;
  private element = NEVER;
  private atoms: Value['atoms'];

  constructor(ref: number) {
    this.atoms = [objectAtom('object', ref)];
  }

  set(name: string, value: Value): void {
    this.fields.set(name, value);
  }

  setComputed(key: Value, value: Value): void {
    const [name, ...others] = namesOf(key) ?? [];
    if (name !== undefined && others.length === 0) {
      this.set(name, value);
    } else if (name !== undefined) {
      for (const it of [name, ...others]) {
        this.set(it, join(this.fields.get(it) ?? UNDEFINED, value));
      }
    } else {
      this.element = join(this.element, value);
      if (key.labels.length > 0) {
        this.set(Slot.keys, join(this.fields.get(Slot.keys) ?? NEVER, key));
      }
    }
  }

  spread(source: Value): void {
    const isOptional = source.atoms.some((atom) => atom.kind === 'constant');
    for (const [name, before] of this.fields) {
      const unlisted = source.fields?.has(name) ? undefined : unlistedField(source, name);
      // Only a model's object is assumed to hold fields that the program did not expect.
      if (unlisted && unlisted.labels.some(({ kind }) => kind === 'proposal' || kind === 'text')) {
        this.set(name, join(before, unlisted));
      }
    }
    source.fields?.forEach((value, name) => {
      if (isPrivate(name) || (isSlot(name) && name !== Slot.keys)) return;
      const present = filterAtoms(
        value,
        (it) => !(it.kind === 'constant' && it.value === undefined),
      );
      const mayBeAbsent = isOptional || present !== value;
      this.set(name, mayBeAbsent ? join(this.fields.get(name) ?? UNDEFINED, present) : value);
    });
    this.labels = union(this.labels, source.labels);
    this.element = join(
      this.element,
      isList(source) ? elementOf(source) : (source.element ?? NEVER),
    );
    const opaque = source.atoms.filter(
      (it) => it.kind === 'opaque' || it.kind === 'tool' || it.kind === 'library',
    );
    this.atoms = union(this.atoms, opaque);
  }

  build(): Value {
    const { atoms, labels, fields, element } = this;
    return assemble(atoms, labels, fields, undefined, isNever(element) ? undefined : element);
  }
}

export function evaluateObject(
  run: Activation,
  properties: readonly Property[],
  site: Site,
): Value {
  const builder = new ObjectBuilder(allocate(run, site.id));
  for (const property of properties) {
    let value = run.evaluate(property.value);
    if (property.kind === 'spread') {
      builder.spread(withGettersRead(run, value, site));
      continue;
    }
    const { key, tags, kind } = property;
    if (tags) {
      value = withTags(value, tags, run.site(property), typeof key === 'string' ? key : 'a field');
    }
    if (typeof key !== 'string') builder.setComputed(evaluateKey(run, key), value);
    else if (key === '__proto__') builder.set(Slot.prototype, value);
    else builder.set(kind === 'property' ? key : Slot[kind] + key, value);
  }
  const object = builder.build();
  if (object.holds & Holds.code) run.program.ownTools.note(run, object, site);
  return markAttachment(object.holds & Holds.code ? unlessLogger(object) : object, site);
}

/** The key of any field that is not listed. A model chooses the keys of its own objects. */
function unlistedKeyOf(object: Value): Value {
  const chosen = object.labels.filter((label) => label.kind === 'proposal');
  return join(object.fields?.get(Slot.keys) ?? NEVER, textWith(deriveAll(chosen, 'embedded')));
}

/** `Object.keys`, `values` and `entries`. */
export function listFields(object: Value, pick: (key: Value, value: Value) => Value): Value {
  const listed = entriesOf(object).filter(([name]) => !isPrivate(name));
  const items = listed.map(([name, value]) => pick(constant(name), value));
  const isOptional = listed.some(([, value]) => value.atoms.some(isNullish));
  const rest = elementOf(object);
  return make({
    atoms: [objectAtom('array')],
    items,
    fixed: isOptional ? 0 : items.length,
    element: isNever(rest) ? undefined : pick(unlistedKeyOf(object), rest),
  });
}

export function keysOf(object: Value): Value {
  return listFields(object, (key) => key);
}

export function isPrivate(name: string): boolean {
  return name.startsWith('#') && /^#[a-z_$][\w$]*$/i.test(name);
}
