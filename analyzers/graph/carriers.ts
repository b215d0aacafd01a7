import { flatMap } from '../collections.js';
import type { Inputs } from '../flow/effects.js';
import { Holds } from '../values/holds.js';
import type { Atom, Label, Value } from '../values/types.js';
import { childrenOf } from '../values/value.js';

const NOTHING: ReadonlySet<number> = new Set();
const known = new WeakMap<Value, ReadonlySet<number>>();

/** Whether a value holds, anywhere, the text source, proposal source or tool with this id. */
export function carries(value: Value | undefined, id: number): boolean {
  return value !== undefined && idsIn(value).has(id);
}

export function isGiven({ args, self }: Inputs, id: number): boolean {
  return args.some((arg) => carries(arg, id)) || carries(self, id);
}

export function isCaptured({ callee }: Inputs, id: number): boolean {
  return callee.captures.some((value) => carries(value, id));
}

export function isInput(frame: Inputs, id: number): boolean {
  return isGiven(frame, id) || isCaptured(frame, id);
}

function idsIn(value: Value): ReadonlySet<number> {
  if (!(value.holds & (Holds.tracked | Holds.code))) return NOTHING;
  let ids = known.get(value);
  if (!ids) {
    const own = [...flatMap(value.labels, idsOfLabel), ...flatMap(value.atoms, idsOfAtom)];
    const inner = [...childrenOf(value), ...flatMap(value.atoms, valuesOfAtom)]
      .map(idsIn)
      .filter(({ size }) => size > 0);
    const [only] = inner;
    const isSame = only && own.length === 0 && inner.every((it) => it === only);
    ids = isSame ? only : new Set([...own, ...flatMap(inner, (it) => [...it])]);
    known.set(value, ids);
  }
  return ids;
}

function idsOfLabel(label: Label): number[] {
  return label.kind === 'text' || label.kind === 'proposal' ? [label.source.id] : [];
}

function idsOfAtom(atom: Atom): number[] {
  if (atom.kind === 'wrapper') return [atom.site.id, ...flatMap(atom.content, idsOfLabel)];
  if (atom.kind !== 'tool') return [];
  return [
    ...(typeof atom.handler === 'number' ? [toolId(atom.handler)] : []),
    ...flatMap(atom.returns, idsOfLabel),
  ];
}

/** A tool is not its proposal, though both are known by the proposal's source. */
export function toolId(source: number): number {
  return -source;
}

function valuesOfAtom(atom: Atom): readonly Value[] {
  if (atom.kind === 'function') {
    return [...atom.captures, ...(atom.bound ?? []), ...(atom.self ? [atom.self] : [])];
  }
  if (atom.kind !== 'library') return [];
  return [...(atom.call?.args ?? []), ...(atom.parent ? valuesOfAtom(atom.parent) : [])];
}
