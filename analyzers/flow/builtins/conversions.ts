import { ANY_ATOM, objectAtom } from '../../values/atoms.js';
import { compareFact } from '../../values/facts.js';
import { setOf } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { deriveAll, FRESH, isChosen, markText, TextState } from '../../values/labels.js';
import { entriesOf, stringsOf } from '../../values/read.js';
import { baker } from '../../values/refine.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
  constant,
  labelled,
  labelsIn,
  labelsInAll,
  make,
  NUMBER,
  Slot,
  STRING,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { operandOf, outcome } from '../conditions/comparisons.js';
import { truthOf } from '../conditions/conditions.js';
import { flagFrom, numberFrom } from '../operations/measures.js';
import { coerce, concatenate, stringify, textWith } from '../operations/text.js';
import { type BuiltinFunction, tableOf } from './builtin.js';
import { asChoice } from './parsed-text.js';
import { decoded } from './strings.js';

/** `Math.min` bounds each argument from above by the others, and `Math.max` from below. */
function extreme(args: readonly Value[], isMinimum: boolean, site: Site): Value {
  const bounded = args.map((value, index) => {
    if (!value.labels.some(isChosen)) return value;
    const others = args.toSpliced(index, 1).map(operandOf);
    const own = operandOf(value);
    const facts = others.map((other) =>
      isMinimum ? compareFact('<=', own, other, site) : compareFact('<=', other, own, site),
    );
    return baker(setOf(facts))(value);
  });
  return numberFrom(labelsInAll(bounded));
}

/** The `clamp(value, low, high)` of any utility package. */
export function clamp({
  args: [value = NUMBER, low = NUMBER, high = NUMBER],
  site,
}: Invocation): Value {
  return extreme([extreme([value, low], false, site), high], true, site);
}

function fresh(run: Activation, base: Value): Value {
  return run.isDriven ? labelled(base, [FRESH]) : base;
}

/** Only the host of an address says where a request goes. */
function makeUrl(run: Activation, { args: [address = UNKNOWN, base], site }: Invocation): Value {
  const text = stringify(run, address, 'conversion', site);
  const isRelative =
    base !== undefined &&
    stringsOf(text).some((it) => /^[/.?\w]/.test(it) && !/^\w+:|^\/\//.test(it));
  const href =
    base && isRelative
      ? concatenate([stringify(run, base, 'conversion', site), text])
      : join(text, base?.fields?.get('href') ?? base ?? text);
  const host = textWith(href.labels);
  const part = labelled(UNKNOWN, deriveAll(href.labels, 'embedded'));
  const fields = new Map(
    Object.entries({
      href,
      host,
      hostname: host,
      origin: host,
      toString: withField(UNKNOWN, Slot.called, href),
    }),
  );
  return make({ atoms: [objectAtom('object', site.id)], fields, element: part });
}

function makeError(
  run: Activation,
  { args: [message = STRING, options], site }: Invocation,
): Value {
  coerce(run, message, 'conversion', site);
  const text = textWith(labelsIn(message));
  const fields = new Map([
    ['message', text],
    ['stack', text],
    ...(options ? entriesOf(options) : []),
  ]);
  return make({ atoms: [objectAtom('object', site.id)], fields, element: UNKNOWN });
}

export const CONVERSION_FUNCTIONS = tableOf<BuiltinFunction>({
  String: (run, { args: [value = STRING], site }) =>
    concatenate([stringify(run, value, 'conversion', site)]),
  'String.raw': (run, { args: [strings, ...values], site }) =>
    concatenate(
      (strings?.items ?? []).flatMap((it, index) => [
        it,
        ...values.slice(index, index + 1).map((value) => stringify(run, value, 'template', site)),
      ]),
    ),
  'Number BigInt parseInt parseFloat Number.parseInt Number.parseFloat Math.*': (
    run,
    { args, site },
  ) => {
    for (const value of args) coerce(run, value, 'conversion', site);
    return numberFrom(setOf(labelsInAll(args).map(asChoice)));
  },
  'Math.min': (_, { args, site }) => extreme(args, true, site),
  'Math.max': (_, { args, site }) => extreme(args, false, site),
  'Math.random Date.now performance.now': (run) => fresh(run, NUMBER),
  Date: (run, { args }) =>
    args.length === 0
      ? fresh(run, UNKNOWN)
      : make({ atoms: [ANY_ATOM], labels: deriveAll(labelsInAll(args), 'exact') }),
  'Date.parse Date.UTC': (_, { args }) => numberFrom(labelsInAll(args)),
  Boolean: (run, { args: [value = UNDEFINED], site }) => outcome(...truthOf(run, value, site)),
  'isNaN isFinite Number.*': () => flagFrom([]),
  'Buffer.byteLength': (_, { args }) => numberFrom(labelsInAll(args), 'measured'),
  encodeURIComponent: (run, { args: [value = STRING], site }) => {
    const { labels } = stringify(run, value, 'conversion', site);
    return textWith(markText(labels, TextState.safeForHtml));
  },
  'decodeURIComponent decodeURI unescape': (run, { args: [value = STRING], site }) =>
    textWith(decoded(stringify(run, value, 'conversion', site).labels)),
  'encodeURI escape btoa atob': (run, { args: [value = STRING], site }) =>
    textWith(stringify(run, value, 'conversion', site).labels),
  URL: makeUrl,
  'Error TypeError RangeError SyntaxError ReferenceError': makeError,
  // A symbol matters only as a key, so a name that nothing else has can stand for it.
  Symbol: (_, { site }) => constant(`@symbol ${site.id}`),
  'Symbol.for': (_, { args: [name = UNKNOWN] }) => concatenate([constant('@for '), name]),
});
