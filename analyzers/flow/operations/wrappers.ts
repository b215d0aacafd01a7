import { hashAll, mix, setOf } from '../../values/identity.js';
import { textLabel, textSource, TextState, trustLabel } from '../../values/labels.js';
import type { Site } from '../../values/site.js';
import type { Atom, Label, Value, WrapperAtom } from '../../values/types.js';
import {
  BOOLEAN,
  constant,
  labelled,
  NUMBER,
  objectOf,
  single,
  STRING,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { textWith } from './text.js';

export const WRAPPER_CLASS = 'Untrusted';

const COERCING_METHODS = new Set(['toString', 'valueOf', 'toJSON', 'toLocaleString']);
const TEXT_FIELDS = new Set(['value', 'text', 'raw', '_value', '_text', '_raw']);

export function wrapperOf(
  site: Site,
  own?: WrapperAtom['own'],
  content: readonly Label[] = [],
): Value {
  const id = hashAll(mix(site.id, 9), content);
  return single({ kind: 'wrapper', id, site, own, content });
}

export function readWrapperMember(
  run: Activation,
  wrapper: WrapperAtom,
  key: string,
  site: Site,
): Value {
  const member = wrapper.own?.def.members.find(({ name }) => name === key);
  if (member ? member.isPrivate : TEXT_FIELDS.has(key)) {
    run.emit(site, { kind: 'coercion', how: 'field', wrapper: wrapper.site });
    return UNKNOWN;
  }
  return member && TEXT_FIELDS.has(key) ? textIn(wrapper, 0) : UNKNOWN;
}

export function callWrapperMethod(
  run: Activation,
  wrapper: WrapperAtom,
  method: string,
  site: Site,
): Value {
  if (COERCING_METHODS.has(method)) {
    run.emit(site, { kind: 'coercion', how: 'conversion', wrapper: wrapper.site });
    return STRING;
  }
  if (method === 'forDisplay') {
    return textIn(wrapper, TextState.encoded);
  }
  const declared = declaredResult(wrapper, method);
  if (declared) return declared;
  if (method === 'forIndex' || method === 'forStorage') return withMetadata(textIn(wrapper, 0));
  run.emit(site, { kind: 'unwrap', method, wrapper: wrapper.site });
  // This one throws, so nothing reaches a later sink.
  return method === 'forModelContext' ? STRING : textIn(wrapper, 0);
}

function textIn({ site, content }: WrapperAtom, state: number): Value {
  const columns = content.flatMap((it) =>
    it.kind === 'text' && it.source.column ? it.source : [],
  );
  const own = textSource({ site, what: 'the text of an `Untrusted` value', grade: 'declared' });
  const sources = columns.some(({ grade }) => grade === 'declared') ? columns : [own, ...columns];
  return textWith(setOf(sources.map((source) => textLabel(source, state))));
}

function withMetadata(text: Value): Value {
  const labels = text.labels.flatMap((it) => (it.kind === 'text' ? trustLabel(it.source.id) : []));
  const trust = labelled(constant('untrusted'), setOf(labels));
  return objectOf(Object.entries({ text, trust, origin: STRING }));
}

/** A method of the project's own class that is declared not to give text. */
function declaredResult(wrapper: WrapperAtom, method: string): Value | undefined {
  const { own } = wrapper;
  const index = own?.def.members.find(({ name }) => name === method)?.function;
  const type = index === undefined ? undefined : own?.file.module.functions[index]?.returns;
  if (type?.kind === 'number') return NUMBER;
  if (type?.kind === 'boolean') return BOOLEAN;
  return type?.kind === 'named' && type.path.at(-1) === WRAPPER_CLASS ? single(wrapper) : undefined;
}

/** The shipped class, or the project's own of that name. */
export function isWrapperClass(atom: Atom): boolean {
  if (atom.kind === 'class') return atom.def.name === WRAPPER_CLASS;
  return atom.kind === 'opaque' && atom.name?.endsWith(`#${WRAPPER_CLASS}`) === true;
}
