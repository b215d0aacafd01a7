import { HOLE } from '../../schema/model.js';
import { isExact, isUnknown } from '../../values/atoms.js';
import { setOf, union } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { carriesText, deriveAll, markText, textLabel, TextState } from '../../values/labels.js';
import { elementOf, isConstant, onlyString, stringsOf } from '../../values/read.js';
import { guarded } from '../../values/refine.js';
import type { Site } from '../../values/site.js';
import { functionsIn } from '../../values/transform.js';
import type { Label, Value } from '../../values/types.js';
import {
  atomsOf,
  constant,
  isNever,
  labelled,
  labelsIn,
  labelsInAll,
  listOf,
  make,
  NEVER,
  NUMBER,
  Slot,
  STRING,
  tupleOf,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { testsOf } from '../conditions/comparisons.js';
import { asMatches, flagFrom, numberFrom } from '../operations/measures.js';
import { concatenate, stringify, textWith } from '../operations/text.js';
import { isAmong } from '../syntax/operators.js';
import { type Method, tableOf } from './builtin.js';

/** A constant that splits into few parts, like a path of keys, keeps them. */
const MAX_PARTS = 6;

const ESCAPES = [
  { character: '&', entity: /^&(?:amp|#0*38|#x0*26);$/i, bit: TextState.ampersandEscaped },
  { character: '<', entity: /^&(?:lt|#0*60|#x0*3c);$/i, bit: TextState.openingEscaped },
  { character: '>', entity: /^&(?:gt|#0*62|#x0*3e);$/i, bit: TextState.closingEscaped },
];

/** JSON is still JSON after it is trimmed, and an array is still an array after it is sliced. */
function piece(receiver: Value, labels: readonly Label[] = receiver.labels): Value {
  const parsed = receiver.fields?.get(Slot.parsed);
  const atoms = receiver.atoms.some(isUnknown) ? UNKNOWN.atoms : STRING.atoms;
  return make({ atoms, labels, fields: parsed && new Map([[Slot.parsed, parsed]]) });
}

function mapConstants(change: (text: string) => string): Method {
  return (_, receiver) => {
    const strings = stringsOf(receiver);
    if (strings.length < receiver.atoms.length || receiver.depth > 0) return piece(receiver);
    return labelled(joinAll(strings.map((text) => constant(change(text)))), receiver.labels);
  };
}

/** Which of `&`, `<` and `>` a replacement visibly turns into entities, everywhere. */
function escapedBy(pattern: Value, replacements: Value, isEverywhere: boolean): number {
  const [regex] = atomsOf(pattern, 'regex');
  if (!(isEverywhere || regex?.flags.includes('g'))) return 0;
  const matches = (character: string): boolean =>
    regex
      ? /^(?:\\?[&<>]|\[[^^][^\]]*\]|\(?(?:\\?.\|)+\\?.\)?)$/.test(regex.pattern) &&
        regex.pattern.includes(character)
      : onlyString(pattern) === character;
  const entities = stringsOf(replacements);
  const isNumeric = entities.some((text) => text === `&#${HOLE};` || text === `&#x${HOLE};`);
  return ESCAPES.filter(
    ({ character, entity }) =>
      matches(character) && (isNumeric || entities.some((it) => entity.test(it))),
  ).reduce((bits, { bit }) => bits | bit, 0);
}

function replace(isEverywhere: boolean): Method {
  return (run, receiver, { args: [pattern = UNKNOWN, given = UNKNOWN], site }) => {
    const [replacer] = functionsIn([given]);
    const match = textWith(receiver.labels);
    const replacement = replacer
      ? run.callBack(replacer, [match, match, match], site)
      : stringify(run, given, 'concatenation', site);
    const bits = escapedBy(pattern, replacement, isEverywhere);
    const labels = union(receiver.labels, labelsIn(replacement));
    return piece(receiver, bits === 0 ? unescaped(labels, pattern) : markText(labels, bits));
  };
}

/** Replacing an entity undoes the escaping. */
function unescaped(labels: readonly Label[], pattern: Value): readonly Label[] {
  const texts = [...stringsOf(pattern), ...atomsOf(pattern, 'regex').map((it) => it.pattern)];
  return texts.some((text) => /&(?:lt|gt);/.test(text)) ? decoded(labels) : labels;
}

export function decoded(labels: readonly Label[]): readonly Label[] {
  return setOf(
    labels.map((it) =>
      it.kind === 'text' ? textLabel(it.source, it.state & ~TextState.encoded) : it,
    ),
  );
}

/** `startsWith` and `endsWith` make an allow-list when they pin a host or a domain. */
function testAffix(pins: RegExp): Method {
  return (run, receiver, { args: [affix = UNKNOWN], site }) => {
    const isPinned = affix.atoms.every(
      (it) => it.kind !== 'constant' || pins.test(String(it.value)),
    );
    const isRead = receiver.labels.some(
      (it) => carriesText(it) || (it.kind === 'proposal' && it.source.kind === 'reply'),
    );
    return isPinned && !isRead ? isAmong(run, receiver, affix, site) : flagFrom(receiver.labels);
  };
}

/** The receiver may be text that is searched, or a list that is not seen to be one. */
function includes(
  run: Activation,
  receiver: Value,
  { args: [sought = UNKNOWN], site }: Invocation,
): Value {
  const isSearch = sought.atoms.every(isExact) || receiver.labels.some(carriesText);
  if (isSearch && receiver.depth === 0) return flagFrom(receiver.labels);
  return isAmong(
    run,
    sought,
    join(elementOf(receiver), receiver.depth === 0 ? receiver : NEVER),
    site,
  );
}

/** A test of whether there is a match reads the text. */
function matchIn(run: Activation, { labels }: Value, site: Site): Value {
  const [found] = testsOf(run, flagFrom(labels), site);
  const match = labelled(UNKNOWN, labels);
  return join(guarded(run.isDriven ? asMatches(match, labels) : match, found), UNDEFINED);
}

export const STRING_METHODS = tableOf<Method>({
  trim: mapConstants((text) => text.trim()),
  'toLowerCase toLocaleLowerCase': mapConstants((text) => text.toLowerCase()),
  'toUpperCase toLocaleUpperCase': mapConstants((text) => text.toUpperCase()),
  'trimStart trimEnd substring substr charAt normalize repeat toWellFormed valueOf': (
    _,
    receiver,
  ) => piece(receiver),
  'slice at': (_, receiver) => (receiver.element ? undefined : piece(receiver)),
  'padStart padEnd': (_, receiver, { args }) => textWith(labelsInAll([receiver, ...args.slice(1)])),
  'toString toLocaleString': (run, receiver, { site }) =>
    textWith(stringify(run, receiver, 'conversion', site).labels),
  'toFixed toPrecision toISOString toLocaleDateString toDateString getTime': (_, receiver) =>
    labelled(UNKNOWN, deriveAll(receiver.labels, 'exact')),
  concat: (run, receiver, { args, site }) =>
    receiver.atoms.some(isUnknown) && args.some(({ depth }) => depth > 0)
      ? undefined
      : concatenate([receiver, ...args.map((it) => stringify(run, it, 'concatenation', site))]),
  replace: replace(false),
  replaceAll: replace(true),
  split: (_, receiver, { args: [separator = UNKNOWN], site }) => {
    const [text, at] = [onlyString(receiver), onlyString(separator)];
    const parts = at && isConstant(receiver) ? text?.split(at) : undefined;
    if (parts && parts.length <= MAX_PARTS) return tupleOf(parts.map(constant), site.id);
    const list = listOf(textWith(receiver.labels), site.id);
    return receiver.labels.some(carriesText) ? withField(list, Slot.separator, separator) : list;
  },
  'match matchAll': (run, receiver, { site }) => matchIn(run, receiver, site),
  includes,
  startsWith: testAffix(/^\w+:\/\/[^/]+\.[^/]+\//),
  endsWith: testAffix(new RegExp(String.raw`^[@.](?:[\w-]+\.\w|${HOLE})`)),
  'indexOf lastIndexOf search localeCompare charCodeAt codePointAt': (_, receiver) =>
    receiver.labels.length === 0 ? NUMBER : numberFrom(receiver.labels, 'measured'),
});

export const REGEX_METHODS = tableOf<Method>({
  test: (run, regex, { args: [subject = UNKNOWN], site }) => {
    const pinsDomain = atomsOf(regex, 'regex').some(({ pattern }) =>
      /(?:@|\/\/|\\\.\)?\??)[\w-]{2,}\\\.[a-z]{2,}(?:\$|\\?\/)/i.test(pattern),
    );
    return pinsDomain && !subject.labels.some(carriesText)
      ? isAmong(run, subject, STRING, site)
      : flagFrom(labelsIn(subject));
  },
  exec: (run, regex, { args: [subject], site }) =>
    subject && atomsOf(regex, 'regex').length > 0 ? matchIn(run, subject, site) : undefined,
});

/** `text.split('<').join('&lt;')` escapes as `replaceAll` does. */
export function escapedByJoin(list: Value, glue: Value): number {
  const separator = list.fields?.get(Slot.separator);
  return separator && !isNever(separator) ? escapedBy(separator, glue, true) : 0;
}
