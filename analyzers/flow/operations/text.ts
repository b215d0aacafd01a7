import { flatMap } from '../../collections.js';
import { HOLE } from '../../schema/model.js';
import { ANY_ATOM, constantAtom, isNumber, isText, STRING_ATOM } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, type IdSet, setOf, union } from '../../values/identity.js';
import { limit } from '../../values/join.js';
import { limitLabels } from '../../values/label-bounds.js';
import {
  derive,
  isChosen,
  isOtherAuthor,
  isUntrusted,
  TextState,
  withState,
} from '../../values/labels.js';
import type { Site } from '../../values/site.js';
import { visitAll } from '../../values/transform.js';
import type { Atom, Label, TextLabel, Value } from '../../values/types.js';
import { assemble, atomsOf, labelsIn, make, Slot, STRING } from '../../values/value.js';
import type { Activation } from '../activation.js';
import type { Coercion } from '../effects.js';
import { hasMethod } from './class-members.js';
import { numberFrom } from './measures.js';

const CONVERSION_HOOKS = ['@toPrimitive', 'toString', 'valueOf'];
const FIXED_HOST = /^[a-z]+:\/\/[\w.:-]+[/?#]/i;
const MAX_PROSE = 240;
const MAX_SQL = 20_000;
const SQL_START = new RegExp(
  String.raw`^[\s(,${HOLE}]*(?:select|insert|update|delete|replace|with|from|where|and|or|join|` +
    'left|inner|set|values|order|group|case|create|alter|--|[\\w."`]+,)',
  'i',
);

export function textWith(labels: IdSet<Label>): Value {
  return labels.length === 0 ? STRING : assemble(STRING.atoms, labels);
}

/** Reports each `Untrusted` wrapper that would be turned into a string. */
export function coerce(run: Activation, value: Value, how: Coercion, site: Site): void {
  if (!(value.holds & Holds.wrapper)) return;
  const report = (holder: Value): void => {
    for (const wrapper of atomsOf(holder, 'wrapper')) {
      run.emit(site, { kind: 'coercion', how, wrapper: wrapper.site });
    }
  };
  // Only JSON looks inside objects. Arrays turn their elements into strings.
  const entered = (holder: Value): boolean =>
    (holder.holds & Holds.wrapper) !== 0 &&
    !holder.atoms.every(isSealed) &&
    (how === 'json' || holder.fields === undefined || atomsOf(holder, 'wrapper').length > 0);
  visitAll([value], entered, report);
}

/** Neither text nor JSON shows what is in a function, a map or a set. */
function isSealed(atom: Atom): boolean {
  return atom.kind === 'object'
    ? atom.shape !== 'object' && atom.shape !== 'array'
    : atom.kind === 'function';
}

/** A value as `${}` would show it. */
export function stringify(run: Activation, value: Value, how: Coercion, site: Site): Value {
  coerce(run, value, how, site);
  if (value.depth === 0 && !(value.holds & Holds.code)) return value;
  const hook = CONVERSION_HOOKS.find((name) => hasMethod(value, name));
  if (hook) return run.callMember(value, hook, { site, args: [STRING] });
  const isPlainObject = value.atoms.every((it) => it.kind === 'object' && it.shape === 'object');
  const isError = (value.fields?.get(Slot.inherited) ?? value).fields?.has('stack');
  return textWith(isPlainObject && !isError ? value.labels : limitLabels(labelsIn(value)));
}

/** `a + b`: arithmetic, or a concatenation when either side is text. */
export function add(run: Activation, operands: [Value, Site][]): Value {
  const values = operands.map(([value]) => value);
  const labels = (): IdSet<Label> =>
    values.reduce<IdSet<Label>>((all, it) => union(all, it.labels), EMPTY);
  if (values.every((value) => value.atoms.every(isNumber))) return numberFrom(labels());
  const isConcatenation = values.some(
    (value) =>
      value.atoms.some(isText) || value.depth > 0 || value.holds & (Holds.wrapper | Holds.code),
  );
  if (isConcatenation) {
    return concatenate(operands.map(([it, site]) => stringify(run, it, 'concatenation', site)));
  }
  return make({ atoms: [ANY_ATOM], labels: markMixed(values, labels()) });
}

/** Joins pieces of text, keeping what is constant, as SQL and addresses are built that way. */
export function concatenate(parts: readonly Value[]): Value {
  let texts = [''];
  let labels: IdSet<Label> = EMPTY;
  parts.forEach((part, index) => {
    const isRedirecting =
      !(part.holds & Holds.proposal) || mayRedirect(texts, parts[index + 1], labels);
    labels = union(labels, isRedirecting ? part.labels : embedded(part.labels));
    const pieces = [...new Set(part.atoms.map(pieceOf))];
    texts = flatMap(texts, (text) => pieces.map((piece) => append(text, piece)));
    if (texts.length > 16) texts = extremesOf(texts);
  });
  const atoms = limit(setOf(texts.map(atomOfText)));
  return make({
    atoms: atoms.length > 0 ? atoms : [STRING_ATOM],
    labels: limitLabels(markMixed(parts, labels)),
  });
}

function pieceOf(atom: Atom): string {
  return atom.kind === 'constant' ? String(atom.value) : HOLE;
}

function append(text: string, piece: string): string {
  return piece === HOLE && text.endsWith(HOLE) ? text : text + piece;
}

function extremesOf(texts: string[]): string[] {
  const sorted = texts.toSorted((a, b) => a.length - b.length);
  return [...sorted.slice(0, 1), ...sorted.slice(-1)];
}

function atomOfText(text: string): Atom {
  const isKept = text.length <= MAX_PROSE || (text.length <= MAX_SQL && SQL_START.test(text));
  return isKept && text !== HOLE ? constantAtom(text) : STRING_ATOM;
}

function embedded(labels: IdSet<Label>): IdSet<Label> {
  return setOf(labels.map((label) => derive(label, 'embedded') ?? label));
}

/** Whether a piece at this place could choose where a message or request goes. */
function mayRedirect(before: string[], next: Value | undefined, earlier: IdSet<Label>): boolean {
  const hasFixedDomain = next?.atoms.every((atom) => /^@[\w-]/.test(pieceOf(atom))) ?? false;
  if (hasFixedDomain) return false;
  return before.some((text) => {
    if (FIXED_HOST.test(text)) return false;
    if (text.endsWith(HOLE)) return earlier.some(isChosen);
    return !/[/?#]/.test(text.replace(/^[a-z]+:\/\//i, ''));
  });
}

/** Marks untrusted text that now stands beside somebody else's. */
export function markMixed(parts: readonly Value[], labels: IdSet<Label>): IdSet<Label> {
  if (labels.length < 2 || !labels.some(isUntrusted)) return labels;
  const isMixed = (label: TextLabel): boolean =>
    parts.some(
      (part) =>
        (parts.length === 1 || !part.labels.includes(label)) &&
        part.labels.some((other) => isOtherAuthor(other, label)),
    );
  return setOf(
    labels.map((it) => (isUntrusted(it) && isMixed(it) ? withState(it, TextState.mixed) : it)),
  );
}
