import type { Tag } from '../../lower/ir.js';
import { ANY_ATOM } from '../../values/atoms.js';
import { setOf, union } from '../../values/identity.js';
import {
  isChosen,
  proposalLabel,
  proposalSource,
  textLabel,
  textSource,
} from '../../values/labels.js';
import { ANY_KEY } from '../../values/members.js';
import type { Site } from '../../values/site.js';
import { mapChildren } from '../../values/transform.js';
import type { Label, ProposalSource, Value } from '../../values/types.js';
import {
  atomsOf,
  isSlot,
  labelled,
  labelsIn,
  remake,
  Slot,
  UNKNOWN,
  withField,
} from '../../values/value.js';

export function declaredText(site: Site, what: string): Label {
  return textLabel(textSource({ site, what, grade: 'declared' }));
}

/** Labels a value and all the data in it. */
export function labelThroughout(value: Value, label: Label): Value {
  if (value.atoms.every(({ kind }) => kind === 'function' || kind === 'wrapper')) return value;
  const inner = mapChildren(value, (child) => labelMember(child, label));
  const isBlank = inner.atoms.every((atom) => atom.kind === 'constant' && !atom.value);
  // A declaration speaks for every call, not only for those that are in sight.
  const atoms = isBlank || inner.depth === 0 ? union(inner.atoms, [ANY_ATOM]) : inner.atoms;
  const isLeaf = inner.depth === 0 || atoms.includes(ANY_ATOM);
  return isLeaf ? remake(inner, { atoms, labels: union(inner.labels, [label]) }) : inner;
}

/** A source may be a client, whose methods give the text. */
function labelMember(member: Value, label: Label): Value {
  const isMethod = atomsOf(member, 'function').length > 0;
  return isMethod
    ? withField(member, Slot.called, labelled(UNKNOWN, [label]))
    : labelThroughout(member, label);
}

/** A value that is declared to be a proposal, unless a model is already seen to have made it. */
export function asProposal(value: Value, site: Site): Value {
  if (labelsIn(value).some(isChosen)) return value;
  return choose(value, proposalSource(site, 'declared'), []);
}

function choose(value: Value, source: ProposalSource, path: string[]): Value {
  const fields = [...(value.fields ?? [])].map(
    ([key, child]) => [key, choose(child, source, isSlot(key) ? path : [...path, key])] as const,
  );
  const member = (child: Value): Value => choose(child, source, [...path, ANY_KEY]);
  const kept = value.labels.filter((label) => label.kind === 'text');
  return remake(value, {
    atoms: union(value.atoms, [ANY_ATOM]),
    labels: setOf([...kept, proposalLabel(source, path)]),
    fields: value.fields && new Map(fields),
    items: value.items?.map(member),
    element: value.element && member(value.element),
  });
}

export function withTags(value: Value, tags: readonly Tag[], site: Site, name: string): Value {
  const proposed = tags.includes('proposal') ? asProposal(value, site) : value;
  if (!tags.includes('untrusted')) return proposed;
  return labelThroughout(proposed, declaredText(site, `the untrusted \`${name}\``));
}
