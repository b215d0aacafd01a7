import { ANY_ATOM, objectAtom } from '../../values/atoms.js';
import { compareFact } from '../../values/facts.js';
import { setOf } from '../../values/identity.js';
import { join } from '../../values/join.js';
import {
  deriveAll,
  FRESH,
  isChosen,
  proposalLabel,
  proposalSource,
  TextState,
} from '../../values/labels.js';
import { entriesOf, stringsOf } from '../../values/read.js';
import { baker } from '../../values/refine.js';
import { renameRefs } from '../../values/transform.js';
import type { Label, Value } from '../../values/types.js';
import {
  Holds,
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
import { methodOf } from '../class-members.js';
import { operandOf, outcome } from '../comparisons.js';
import { truthOf } from '../conditions.js';
import { flagFrom, numberFrom } from '../operators.js';
import { markText } from '../roles/text.js';
import { coerce, concatenate, stringify, textWith } from '../text.js';
import { tableOf, type BuiltinFunction } from './builtin.js';
import { decoded } from './strings.js';

function serialise(run: Activation, { args: [value = UNDEFINED], site }: Invocation): Value {
  coerce(run, value, 'json', site);
  const hasOwnForm = value.fields?.has('toJSON') === true || methodOf(value, 'toJSON');
  const data = hasOwnForm ? run.callMember(value, 'toJSON', { site, args: [] }) : value;
  if (!(data.holds & Holds.labels)) return STRING;
  return withField(textWith(labelsIn(data)), Slot.parsed, data);
}

function parse(_: Activation, { args: [text = UNKNOWN], site }: Invocation): Value {
  const parsed = text.fields?.get(Slot.parsed);
  if (parsed) return renameRefs(parsed, site.id, () => true);
  return labelled(UNKNOWN, setOf(text.labels.map(asChoice)));
}

/** Once a model's prose is parsed, its fields are the model's choices. */
function asChoice(label: Label): Label {
  const isProse = label.kind === 'proposal' && label.source.kind === 'reply';
  return isProse ? proposalLabel(proposalSource(label.source.site, 'output')) : label;
}

/** `Math.min` bounds each argument from above by the others, and `Math.max` from below. */
function extreme(isMinimum: boolean): BuiltinFunction {
  return (_, { args, site }) => {
    const bounded = args.map((value, index) => {
      if (!value.labels.some(isChosen)) return value;
      const others = args.filter((_other, at) => at !== index).map(operandOf);
      const own = operandOf(value);
      const facts = others.map((other) =>
        isMinimum ? compareFact('<=', own, other, site) : compareFact('<=', other, own, site),
      );
      return baker(setOf(facts))(value);
    });
    return numberFrom(labelsInAll(bounded));
  };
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

function makeError(_: Activation, { args: [message = STRING, options], site }: Invocation): Value {
  const text = textWith(labelsIn(message));
  const fields = new Map([
    ['message', text],
    ['stack', text],
    ...(options ? entriesOf(options) : []),
  ]);
  return make({ atoms: [objectAtom('object', site.id)], fields, element: UNKNOWN });
}

export const CONVERSION_FUNCTIONS = tableOf<BuiltinFunction>({
  'JSON.stringify': serialise,
  'JSON.parse': parse,
  String: (run, { args: [value = STRING], site }) =>
    concatenate([stringify(run, value, 'conversion', site)]),
  'String.raw': (run, { args: [strings, ...values], site }) =>
    concatenate(
      (strings?.items ?? []).flatMap((it, index) => [
        it,
        ...values.slice(index, index + 1).map((value) => stringify(run, value, 'template', site)),
      ]),
    ),
  'Number BigInt parseInt parseFloat Number.parseInt Number.parseFloat Math.*': (_, { args }) =>
    numberFrom(setOf(labelsInAll(args).map(asChoice))),
  'Math.min': extreme(true),
  'Math.max': extreme(false),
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
  'decodeURIComponent decodeURI unescape': (_, { args }) => textWith(decoded(labelsInAll(args))),
  URL: makeUrl,
  'Error TypeError RangeError SyntaxError': makeError,
  'Symbol Symbol.*': () => UNKNOWN,
});
