import { namesPointer } from '../vocabulary/identity.js';
import { ANY_ATOM, NUMBER_ATOM, objectAtom, STRING_ATOM } from './atoms.js';
import { has, mix, Recent, setOf } from './identity.js';
import { join, joinAll, mergeClosures } from './join.js';
import { isWorthRoom } from './label-bounds.js';
import { withChecks } from './labels.js';
import { mapChildren, truncate } from './transform.js';
import type { Atom, Label, Value } from './types.js';
import { atomsOf, isDull, isNever, make, NEVER, remake } from './value.js';

/** How deep a value may grow in a loop, a recursion or shared state. */
const GROWTH_DEPTH = 7;
const DULL_DEPTH = 2;

const recent = new Recent<number, Value>();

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
    atoms: setOf(joined.atoms.flatMap((atom) => coarsenAtom(atom, before, joined))),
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
  if (atom.kind === 'object' && atomsOf(before, 'object').length > 8) {
    return [objectAtom(atom.shape, 0, atom.of)];
  }
  return [generalise(atom)];
}

function coarsenLabel(label: Label, before: Value): Label {
  if (label.kind !== 'proposal' || label.checks.length === 0 || has(before.labels, label)) {
    return label;
  }
  const earlier = before.labels.flatMap((other) =>
    other.kind === 'proposal' && other.subject === label.subject ? [other] : [],
  );
  // A variant that knows more than an earlier one adds nothing.
  const weaker = earlier.find((other) => other.checks.every((fact) => has(label.checks, fact)));
  return weaker ? withChecks(label, weaker.checks) : label;
}

function commonGuards(before: Value, joined: Value): Value['guards'] {
  const entries = [...(before.guards ?? [])]
    .map(
      ([id, facts]) => [id, facts.filter((it) => has(joined.guards?.get(id) ?? [], it))] as const,
    )
    .filter(([, facts]) => facts.length > 0);
  return entries.length > 0 ? new Map(entries) : undefined;
}

function generalise(atom: Atom): Atom {
  if (atom.kind !== 'constant') return atom;
  if (typeof atom.value === 'string') return STRING_ATOM;
  return typeof atom.value === 'number' ? NUMBER_ATOM : atom;
}

const blurred = new Recent<number, Value>();
const PLAIN = make({ atoms: [ANY_ATOM] });

/**
 * Drops the detail that seldom matters, so that many calls share one analysis: constants, object
 * identities, and objects that hold nothing tracked. Field names stay, as an absent field matters.
 */
export function blur(value: Value): Value {
  return blurred.get(value.id) ?? blurred.set(value.id, blurParts(value));
}

function blurParts(value: Value): Value {
  const inner = mapChildren(value, (child) =>
    isDull(child) && child.depth > 1 ? PLAIN : blur(child),
  );
  const atoms = inner.atoms.map((atom) => {
    if (atom.kind === 'object') return objectAtom(atom.shape, 0, atom.of);
    return atom.kind === 'constant' && atom.isSql ? atom : generalise(atom);
  });
  return remake(inner, {
    atoms: setOf(atoms),
    labels: inner.labels.filter(isWorthContext),
    guards: undefined,
  });
}

/** A choice that is only a piece of some prose can no longer pick or redirect anything. */
function isWorthContext(label: Label): boolean {
  if (label.kind === 'proposal')
    return (
      label.derivation !== 'measured' &&
      (label.derivation !== 'embedded' || label.path.some(namesPointer))
    );
  return label.kind !== 'fresh' && isWorthRoom(label);
}
