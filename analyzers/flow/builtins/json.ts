import { Holds } from '../../values/holds.js';
import { without } from '../../values/identity.js';
import { carriesText } from '../../values/labels.js';
import { elementOf, isList } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import { flatten, mapChildren } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import {
  atomsOf,
  hasShape,
  labelled,
  labelsIn,
  remake,
  Slot,
  STRING,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { hasMethod } from '../operations/class-members.js';
import { coerce, textWith } from '../operations/text.js';
import { isPrivate, namesOf, withGettersRead } from '../syntax/objects.js';
import { type BuiltinFunction, tableOf } from './builtin.js';
import { parsedFrom } from './parsed-text.js';

function serialise(
  run: Activation,
  { args: [value = UNDEFINED, replacer = UNDEFINED], site }: Invocation,
): Value {
  const data = onlyListed(asData(run, value, site), replacer);
  // `toJSON` throws before a replacer is asked.
  coerce(run, data, 'json', site);
  const written = withHookResults(run, data, replacer, site);
  // A request to a model is read back for its tools, even if all of it is constant.
  if (!(written.holds & Holds.labels) && !written.fields?.has('tools')) return STRING;
  return withField(textWith(labelsIn(written)), Slot.parsed, written);
}

/** What JSON sees of a value: `toJSON` and getters have run, and private fields are gone. */
function asData(run: Activation, value: Value, site: Site): Value {
  if (!(value.holds & Holds.code) || !(value.holds & (Holds.text | Holds.wrapper))) return value;
  if (!hasShape(value, 'object') && !isList(value)) return value;
  if (hasMethod(value, 'toJSON')) return run.callMember(value, 'toJSON', { site, args: [] });
  const own = withOnlyFields(withGettersRead(run, value, site), (name) => !isPrivate(name));
  return mapChildren(own, (child) =>
    child.depth < value.depth ? asData(run, child, site) : child,
  );
}

/** `JSON.stringify(value, ['id'])`. */
function onlyListed(data: Value, list: Value): Value {
  const names = list.items && namesOf(elementOf(list));
  return names ? withOnlyFields(data, (name) => names.includes(name)) : data;
}

function withOnlyFields(object: Value, isKept: (name: string) => boolean): Value {
  return remake(object, {
    fields: object.fields && new Map([...object.fields].filter(([name]) => isKept(name))),
  });
}

/** A replacer or reviver may put text of its own anywhere. */
function withHookResults(run: Activation, data: Value, hook: Value, site: Site): Value {
  if (atomsOf(hook, 'function').length === 0) return data;
  const added = run.callBack(hook, [STRING, flatten(data)], site);
  const known = labelsIn(data);
  const labels = without(labelsIn(added), known).filter(carriesText);
  return labels.length === 0 ? data : labelled(flatten(data), labels);
}

function parse(
  run: Activation,
  { args: [text = UNKNOWN, reviver = UNDEFINED], site }: Invocation,
): Value {
  coerce(run, text, 'conversion', site);
  return withHookResults(run, parsedFrom(text, site), reviver, site);
}

export const JSON_FUNCTIONS = tableOf<BuiltinFunction>({
  'JSON.stringify': serialise,
  'JSON.parse': parse,
});
