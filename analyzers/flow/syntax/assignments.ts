import { flatMap } from '../../collections.js';
import { MARKUP_PROPERTIES } from '../../libraries/platform/dom.js';
import type { Expression, MemberExpression } from '../../lower/ir.js';
import { isArray } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { isList, onlyConstant } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { atomsOf, isNever, NEVER, single, Slot, tupleOf } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { callSyntaxStep } from '../libraries/library-calls.js';
import { stepInto } from '../libraries/library-values.js';
import { emitSink } from '../libraries/sinks.js';
import { writeAmbient } from '../operations/ambient.js';
import { findMember, memberKey } from '../operations/class-members.js';
import { coerce } from '../operations/text.js';
import { evaluateKey, namesOf } from './objects.js';

function writeMember(
  run: Activation,
  object: Value,
  key: string,
  value: Value,
  site: Site,
  written?: Expression,
): void {
  showIfMarkup(run, key, value, site);
  if (value.holds & Holds.text) writeAmbient(run, object, key, value);
  if (key === 'length' && object.atoms.every(isArray) && onlyConstant(value)?.value === 0) {
    run.mutate(object, { kind: 'replace', value: tupleOf([]) }, written);
    return;
  }
  for (const parent of atomsOf(object, 'library')) {
    const member = stepInto(parent, key);
    if (member) callSyntaxStep(run, single(member), '@assigned', [value], site);
  }
  const setters = flatMap(object.atoms, (atom) => {
    if (atom.kind === 'class') return findMember(atom, memberKey(key, 'setter', true)) ?? [];
    if (atom.kind !== 'object' || !atom.of) return [];
    return findMember(atom.of, memberKey(key, 'setter', false)) ?? [];
  });
  const setter = join(joinAll(setters.map(single)), object.fields?.get(Slot.setter + key) ?? NEVER);
  if (isNever(setter)) run.mutate(object, { kind: 'set', key, value }, written);
  else run.call(setter, { site, args: [value], self: object });
}

export function assignMember(
  run: Activation,
  target: MemberExpression,
  value: Value,
  site: Site,
): void {
  const object = run.evaluate(target.object);
  const key = evaluateKey(run, target.key);
  const [name, ...others] = namesOf(key) ?? [];
  if (name !== undefined && others.length === 0) {
    writeMember(run, object, name, value, site, target.object);
    return;
  }
  run.mutate(object, { kind: 'scatter', value }, target.object);
  if (key.labels.length > 0 && !isList(object)) {
    const keys = join(object.fields?.get(Slot.keys) ?? key, key);
    run.mutate(object, { kind: 'set', key: Slot.keys, value: keys });
  }
}

/** Some properties of an element show what is assigned to them. */
export function showIfMarkup(run: Activation, key: string, value: Value, site: Site): void {
  const sink = MARKUP_PROPERTIES.get(key);
  if (!sink) return;
  coerce(run, value, 'conversion', site);
  emitSink(run, sink, [value], site);
}
