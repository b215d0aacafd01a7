import { flatMap } from '../../collections.js';
import type { Member } from '../../lower/ir.js';
import { functionAtom } from '../../values/atoms.js';
import type { SourceFile } from '../../values/site.js';
import type { ClassAtom, FunctionAtom, Value } from '../../values/types.js';
import { atomsOf } from '../../values/value.js';

export function memberKey(name: string, kind: Member['kind'], isStatic: boolean): string {
  return `${isStatic ? 'static ' : ''}${kind} ${name}`;
}

/** A class and its ancestors, nearest first. */
export function ancestryOf(start: ClassAtom): ClassAtom[] {
  const parents = start.parent ? atomsOf(start.parent, 'class') : [];
  return [start, ...flatMap(parents, ancestryOf)];
}

export function findMember(start: ClassAtom, key: string): FunctionAtom | undefined {
  const own = start.members.get(key);
  if (own || !start.parent) return own;
  return ancestryOf(start)
    .find(({ members }) => members.has(key))
    ?.members.get(key);
}

export function methodOf(instance: Value, name: string): FunctionAtom | undefined {
  for (const { of } of atomsOf(instance, 'object')) {
    const method = of && findMember(of, memberKey(name, 'method', false));
    if (method) return method;
  }
  return undefined;
}

export function fieldDeclaration(
  start: ClassAtom,
  name: string,
): { member: Member; file: SourceFile } | undefined {
  for (const { def, file } of ancestryOf(start)) {
    const member = def.members.find((it) => it.name === name && it.kind === 'field');
    if (member) return { member, file };
  }
  return undefined;
}

export function bindSelf(method: FunctionAtom, self: Value): FunctionAtom {
  if (method.def.thisSlot === undefined || method.self) return method;
  return functionAtom(method.def, method.site, method.captures, self, method.bound);
}

export function hasMethod(object: Value, name: string): boolean {
  return object.fields?.has(name) === true || methodOf(object, name) !== undefined;
}
