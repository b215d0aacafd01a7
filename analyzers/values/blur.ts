import { distinct, groupBy } from '../collections.js';
import { namesCredential, namesSecret } from '../vocabulary/actions.js';
import { namesPointer } from '../vocabulary/identity.js';
import { saysTreatment } from '../vocabulary/text.js';
import { ANY_ATOM, objectAtom } from './atoms.js';
import { EMPTY, has, type IdSet, mapSet, setOf } from './identity.js';
import { mergeClosures } from './join.js';
import { isInterchangeable, isWorthRoom, readersFirst } from './label-bounds.js';
import { CALLER, recordLabel, textLabel, TextState } from './labels.js';
import { isInstance, onlyName } from './read.js';
import { Recent } from './recent.js';
import { mapChildren } from './transform.js';
import type { Atom, Label, Primitive, Value } from './types.js';
import {
  atomsOf,
  INPUT,
  isDull,
  isNever,
  make,
  remake,
  SESSION,
  Slot,
  withField,
} from './value.js';
import { generalise } from './widen.js';

const blurred = new Recent<Value>();
const outlined = new Recent<Value>();
const PLAIN = make({ atoms: [ANY_ATOM] });

/**
 * Drops the detail that seldom matters, so that many calls share one analysis: constants, object
 * identities, and objects that hold nothing tracked. Field names stay, as an absent field matters.
 */
export function blur(value: Value): Value {
  return blurred.get(value.id) ?? blurred.set(value.id, blurParts(value));
}

function blurParts(value: Value): Value {
  const inner = mapChildren(value, (child) => {
    if (isSetting(child, value)) return child;
    return isDull(child) && child.depth > 1 && !isBox(child) ? PLAIN : blur(child);
  });
  const atoms = mapSet(inner.atoms, (atom) => {
    if (atom.kind === 'object') return isBox(value) ? atom : objectAtom(atom.shape, 0, atom.of);
    return atom.kind === 'constant' && (atom.isSql || isDecisive(atom.value))
      ? atom
      : generalise(atom);
  });
  return remake(inner, {
    atoms,
    labels: withOneInferred(mapSet(inner.labels, (it) => (isWorthContext(it) ? it : undefined))),
    guards: undefined,
  });
}

/** One inferred source for each encoding stands for all of them. */
function withOneInferred(labels: IdSet<Label>): IdSet<Label> {
  if (labels.length < 2) return labels;
  const inferred = labels.filter((label) => label.kind === 'text').filter(isInterchangeable);
  if (inferred.length < 2) return labels;
  const encodings = TextState.encoded | TextState.trusted;
  const ranked = inferred.sort((a, b) => a.state - b.state || readersFirst(a, b));
  const kept = distinct(ranked, ({ state }) => state & encodings);
  return labels.filter((label) => !isInterchangeable(label) || has(kept, label));
}

/** A choice that is only a piece of some prose can no longer pick or redirect anything. */
export function isWorthContext(label: Label): boolean {
  if (label.kind === 'proposal') {
    if (label.derivation === 'embedded') return label.path.some(namesPointer);
    return label.derivation !== 'measured';
  }
  return label.kind !== 'fresh' && isWorthRoom(label);
}

/** Goes further than `blur`: all that is dull is one value, and a row's columns are not told apart. */
export function outline(value: Value): Value {
  return outlined.get(value.id) ?? outlined.set(value.id, outlineParts(blur(value)));
}

function outlineParts(value: Value): Value {
  if (isNever(value)) return value;
  if (isDull(value) && isBox(value)) return withField(value, Slot.box, INPUT);
  if (isDull(value)) {
    // That an option is absent, off or empty may be why a call holds no tools.
    const isBlank =
      value.size === 1 && value.atoms.length === 1 && value.atoms[0]?.kind !== 'opaque';
    return isBlank ? remake(value, { labels: EMPTY }) : generalInput(value);
  }
  const labels = mapSet(value.labels, outlineLabel);
  const inner = mapChildren(value, (child) => (isSetting(child, value) ? child : outline(child)));
  const atoms = inner.atoms.length > 1 ? withClosuresMerged(inner) : inner.atoms;
  return remake(inner, { atoms, labels, guards: undefined });
}

function outlineLabel(label: Label): Label | undefined {
  if (label.kind === 'record') {
    return recordLabel(label.selection, undefined, undefined, label.derivation, label.checks);
  }
  if (label.kind === 'text' && label.state & TextState.mixed) {
    return textLabel(label.source, label.state & ~TextState.mixed);
  }
  return label.kind === 'outside' || label.kind === 'stored' ? undefined : label;
}

function withClosuresMerged(value: Value): IdSet<Atom> {
  const closures = groupBy(atomsOf(value, 'function'), ({ def }) => def);
  const merged = [...closures.values()].map((versions) => versions.reduce(mergeClosures));
  return setOf([...value.atoms.filter(({ kind }) => kind !== 'function'), ...merged]);
}

/** A name that an instance was set up with, such as the table of a generic repository. */
export function isSetting(field: Value, holder: Value): boolean {
  return isInstance(holder) && onlyName(field) !== undefined;
}

/** Any input from outside, which keeps only whether it identifies the caller. */
export function generalInput({ labels, fields }: Value): Value {
  return has(labels, CALLER) || (fields && hasCallersKey(fields)) ? SESSION : INPUT;
}

/** `{ apiKey }` makes a client that is the caller's. A mere `key` or `scope` does not. */
function hasCallersKey(fields: ReadonlyMap<string, Value>): boolean {
  for (const [name, { labels }] of fields) {
    if (has(labels, CALLER) && namesCredential(name) && namesSecret(name)) return true;
  }
  return false;
}

/** The same for two values that differ only in what no rule could ask about. */
export function gistOf(value: Value): number {
  return outline(value).id;
}

/** A captured variable. Its identity is that of its declaration, and assignments go by it. */
export function isBox({ fields }: Value): boolean {
  return fields?.has(Slot.box) === true;
}

/** `none` is how most SDKs switch tools off, and a request that only reads is no action. */
export function isDecisive(constant: Primitive): boolean {
  return constant === 'none' || constant === 'GET' || constant === 'get' || saysTreatment(constant);
}
