import { flatMap } from '../collections.js';
import { isText, isUnknown, STAND_IN_ATOM } from './atoms.js';
import { Holds } from './holds.js';
import { EMPTY, hashAll, type IdSet, mapSet, setOf, union } from './identity.js';
import { join, joinAll, limit } from './join.js';
import { limitLabels } from './label-bounds.js';
import { carriesText, derive, isStandIn, textLabel, TextState, withState } from './labels.js';
import { ANY_KEY, labelsOfField, unlistedField } from './members.js';
import { anyMemberOf, elementOf, fieldOf, isAbsent } from './read.js';
import type { Site } from './site.js';
import { captureKey, SELF } from './stand-ins.js';
import { rewriter } from './transform.js';
import type { Label, TextLabel, Value } from './types.js';
import {
  atomsOf,
  isNever,
  isSlot,
  labelled,
  labelsIn,
  make,
  NEVER,
  remake,
  Slot,
  UNDEFINED,
  UNKNOWN,
} from './value.js';

/** Puts one call's own text in the places of a function's stand-ins. */
export class Revealer {
  private readonly values = new Map<number, Value>();
  private readonly labelSets = new Map<number, IdSet<Label>>();

  constructor(
    private readonly owner: Site,
    private readonly inputs: readonly Value[],
  ) {}

  readonly reveal = rewriter(
    (value) => (value.holds & Holds.standIn) !== 0,
    (value) => withGuardsOf(value, this.revealOwn(value)),
  );

  /** The labels that one stands for, which is itself unless it is this function's stand-in. */
  labelsBehind(label: Label): readonly Label[] {
    if (!this.owns(label)) return [label];
    const { state } = label;
    const behind = labelsIn(this.valueBehind(label));
    if (state & TextState.retold) {
      const kept = (it: TextLabel): number => it.state & TextState.survivesRetelling;
      return behind.filter(carriesText).map((it) => textLabel(it.source, kept(it) | state));
    }
    return flatMap(behind, (it) =>
      it.kind === 'text' ? withState(it, state) : (derive(it, 'embedded') ?? []),
    );
  }

  private allBehind(labels: IdSet<Label>): IdSet<Label> {
    if (labels.length === 0) return EMPTY;
    const key = hashAll(0, labels);
    let behind = this.labelSets.get(key);
    if (!behind) {
      behind = limitLabels(setOf(flatMap(labels, (label) => this.labelsBehind(label))));
      this.labelSets.set(key, behind);
    }
    return behind;
  }

  private owns(label: Label): label is TextLabel {
    return isStandIn(label) && label.source.site.id === this.owner.id;
  }

  private revealOwn(value: Value): Value {
    if (!value.labels.some((label) => this.owns(label))) return value;
    const mayBeWhole = value.atoms.some(isUnknown);
    const isWhole = (label: Label): label is TextLabel =>
      mayBeWhole && this.owns(label) && label.state === 0 && label.source.place?.isSealed === false;
    const labels = this.allBehind(value.labels.filter((label) => !isWhole(label)));
    const wholes = joinAll(value.labels.filter(isWhole).map((label) => this.valueBehind(label)));
    const own = mapSet(value.atoms, (atom) => (atom === STAND_IN_ATOM ? undefined : atom));
    if (isNever(wholes)) {
      return remake(value, {
        labels,
        atoms: own.length < value.atoms.length ? union(own, UNKNOWN.atoms) : own,
      });
    }
    if (value.size === 1 && own.length + labels.length === 0) return wholes;
    // A field that is listed already allows for the stand-in, or else has overwritten it.
    const fields = value.fields
      ? new Map([...(wholes.fields ?? []), ...value.fields])
      : wholes.fields;

    return make({
      atoms: limit(union(wholes.atoms, own)),
      labels: union(wholes.labels, labels),
      fields,
      items: value.items ?? wholes.items,
      fixed: value.items ? 0 : wholes.fixed,
      element: mergedElement(value, wholes),
    });
  }

  private valueBehind({ source }: TextLabel): Value {
    let value = this.values.get(source.id);
    if (!value) {
      const [position, ...keys] = source.place?.path ?? [];
      value = keys.reduce(partOf, this.inputs[Number(position)] ?? UNKNOWN);
      this.values.set(source.id, value);
    }
    return value;
  }
}

/** What was known of a stand-in is known of whatever takes its place. */
function withGuardsOf({ guards }: Value, revealed: Value): Value {
  const facts = guards?.get(STAND_IN_ATOM.id);
  if (!guards || !facts) return revealed;
  const each = revealed.atoms.map(({ id }) => [id, guards.get(id) ?? facts] as const);
  return remake(revealed, { guards: new Map(each) });
}

/** When both have items, those behind the stand-in lose their places. */
function mergedElement(own: Value, behind: Value): Value | undefined {
  const element = join(own.element ?? NEVER, behind.element ?? NEVER);
  if (own.items && behind.items) return join(element, elementOf(behind));
  return isNever(element) ? undefined : element;
}

/** A stand-in does not know that it is awaited, parsed or split, so each of those is looked through. */
function partOf(value: Value, key: string): Value {
  if (value.size === 1 && !isSlot(key)) {
    return (
      unlistedField(value, key) ??
      (isAbsent(value) ? UNDEFINED : labelled(UNKNOWN, labelsOfField(value.labels, key)))
    );
  }
  if (isSlot(key)) return value.fields?.get(key) ?? capturedBy(value, key);
  const wrapped = flatMap([Slot.awaited, Slot.parsed], (slot) => value.fields?.get(slot) ?? []);
  const inside = joinAll(wrapped.map((child) => partOf(child, key)));
  const piece =
    value.atoms.some(isText) && isNever(inside)
      ? labelled(UNKNOWN, labelsOfField(value.labels, key))
      : NEVER;
  const member =
    key === ANY_KEY
      ? join(anyMemberOf(value), value.fields?.get(Slot.iterated) ?? NEVER)
      : fieldOf(value, key);
  const found = joinAll([inside, piece, member]);
  return isNever(found) ? UNKNOWN : found;
}

function capturedBy(value: Value, key: string): Value {
  const captured = flatMap(atomsOf(value, 'function'), (atom) => {
    const parts = [...atom.captures, ...(atom.bound ?? [])];
    if (key === captureKey(atom, SELF)) return atom.self ?? [];
    return parts.filter((_, index) => key === captureKey(atom, index));
  });
  return captured.length > 0 ? joinAll(captured) : UNKNOWN;
}
