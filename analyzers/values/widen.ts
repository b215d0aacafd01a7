import { flatMap } from '../collections.js';
import { NUMBER_ATOM, STRING_ATOM } from './atoms.js';
import { has, mix, setOf } from './identity.js';
import { join, joinAll, mergeClosures } from './join.js';
import { withChecks } from './labels.js';
import { Recent } from './recent.js';
import { truncate } from './transform.js';
import type { Atom, Label, Value } from './types.js';
import { atomsOf, isDull, isNever, make, NEVER } from './value.js';

/** How deep a value may grow in a loop, a recursion or shared state. */
const GROWTH_DEPTH = 7;
const DULL_DEPTH = 2;

const recent = new Recent<Value>();

/** Like `join`, but a chain of widenings soon stops growing. */
export function widen(before: Value, after: Value): Value {
  const joined = join(before, after);
  if (joined.id === before.id || isNever(before)) return joined;
  const depth = isDull(joined) ? DULL_DEPTH : GROWTH_DEPTH;
  return truncate(coarsen(before, joined), Math.max(depth, before.depth));
}

function coarsen(before: Value, joined: Value): Value {
  if (before.id === joined.id || isNever(before)) return joined;
  const key = mix(before.id, joined.id);
  return recent.get(key) ?? recent.set(key, coarsenParts(before, joined));
}

function coarsenParts(before: Value, joined: Value): Value {
  const fields = joined.fields && new Map(joined.fields);
  before.fields?.forEach((child, key) => {
    fields?.set(key, coarsen(child, fields.get(key) ?? child));
  });
  const kept = before.items ?? [];
  const items = joined.items
    ?.slice(0, kept.length)
    .map((item, index) => coarsen(kept[index] ?? NEVER, item));
  const surplus = joinAll([joined.element ?? NEVER, ...(joined.items?.slice(kept.length) ?? [])]);
  return make({
    atoms: setOf(flatMap(joined.atoms, (atom) => coarsenAtom(atom, before, joined))),
    labels: setOf(joined.labels.map((label) => coarsenLabel(label, before))),
    fields,
    items,
    fixed: Math.min(joined.fixed, kept.length),
    element: isNever(surplus) ? undefined : coarsen(before.element ?? NEVER, surplus),
    guards: before.guards && joined.guards && commonGuards(before, joined),
  });
}

function coarsenAtom(atom: Atom, before: Value, joined: Value): Atom[] {
  if (atom.kind === 'function') {
    const versions = atomsOf(joined, 'function').filter(({ def }) => def === atom.def);
    const hasGrown = versions.some((version) => !has(before.atoms, version));
    return [hasGrown ? versions.reduce(mergeClosures) : atom];
  }
  if (has(before.atoms, atom)) return [atom];
  if (atom.kind === 'library') {
    return atomsOf(before, 'library').some(({ state }) => state === atom.state) ? [] : [atom];
  }
  return [generalise(atom)];
}

/** A new variant of a choice keeps only the checks that it shares with an earlier one. */
function coarsenLabel(label: Label, before: Value): Label {
  if (label.kind !== 'proposal' || label.checks.length === 0 || has(before.labels, label)) {
    return label;
  }
  const shared = flatMap(before.labels, (other) =>
    other.kind === 'proposal' && other.subject === label.subject
      ? [other.checks.filter((fact) => has(label.checks, fact))]
      : [],
  );
  const [most] = shared.sort((a, b) => b.length - a.length);
  return most ? withChecks(label, most) : label;
}

function commonGuards(before: Value, joined: Value): Value['guards'] {
  const entries = [...(before.guards ?? [])]
    .map(
      ([id, facts]) => [id, facts.filter((it) => has(joined.guards?.get(id) ?? [], it))] as const,
    )
    .filter(([, facts]) => facts.length > 0);
  return entries.length > 0 ? new Map(entries) : undefined;
}

export function generalise(atom: Atom): Atom {
  if (atom.kind !== 'constant') return atom;
  if (typeof atom.value === 'string') return STRING_ATOM;
  return typeof atom.value === 'number' ? NUMBER_ATOM : atom;
}
