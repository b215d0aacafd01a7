import { ANY_ATOM, functionAtom, isText, isUnknown, objectAtom } from './atoms.js';
import { isWorthContext } from './blur.js';
import { setOf, union } from './identity.js';
import { join, joinAll, limit } from './join.js';
import { limitLabels } from './label-bounds.js';
import {
  carriesText,
  derive,
  isStandIn,
  standInLabel,
  subjectsOf,
  textLabel,
  TextState,
  withState,
} from './labels.js';
import { ANY_KEY, labelsOfField } from './members.js';
import { anyMemberOf, elementOf, fieldOf, isList, onlyConstant } from './read.js';
import type { Site } from './site.js';
import { rewriter } from './transform.js';
import type { Atom, FunctionAtom, Label, TextLabel, Value } from './types.js';
import {
  atomsOf,
  Holds,
  isNever,
  isSlot,
  labelled,
  labelsIn,
  make,
  NEVER,
  remake,
  Slot,
  UNKNOWN,
} from './value.js';
import { generalise } from './widen.js';

/**
 * A costly function is analysed once with stand-ins for the text in its inputs. Each names a place
 * in those inputs, and each call puts its own text back by looking that place up.
 */

const SELF = '\0self';

/** Replaces the text in a value. `keep` gives what is left of the parts that hold none. */
export function hide(
  value: Value,
  owner: Site,
  path: readonly string[],
  keep: (value: Value) => Value,
): Value {
  if (!(value.holds & Holds.text) || isReply(value)) return keep(value);
  const standIn = standInLabel(owner, path);
  if (!(value.holds & Holds.concrete)) return labelled(UNKNOWN, [standIn]);
  const inner = (child: Value, key: string): Value => hide(child, owner, [...path, key], keep);
  const fields = [...(value.fields ?? [])].filter(([key, child]) => isSlot(key) || mustStay(child));
  const isData = value.atoms.some(({ kind }) => kind !== 'function');
  const atoms = value.atoms.map((atom) => hideInAtom(atom, value, inner));
  return make({
    atoms: setOf(
      isData && !isList(value) && !value.fields?.has(Slot.box) ? [...atoms, ANY_ATOM] : atoms,
    ),
    labels: setOf([
      ...value.labels.filter(mustStayLabel),
      ...(isData && (!isList(value) || value.labels.some(carriesText)) ? [standIn] : []),
    ]),
    fields: new Map(fields.map(([key, child]) => [key, inner(child, key)])),
    items: value.items?.map((item, index) =>
      inner(item, index < value.fixed ? String(index) : ANY_KEY),
    ),
    fixed: value.fixed,
    element: value.element && inner(value.element, ANY_KEY),
  });
}

/** A model's reply becomes a proposal when it is parsed, which a stand-in would not. */
function isReply({ depth, labels, fields }: Value): boolean {
  const isReplyLabel = (label: Label): boolean =>
    label.kind === 'proposal' && label.source.kind === 'reply';
  const isRetold = (label: Label): boolean =>
    label.kind === 'text' && (label.state & TextState.retold) !== 0;
  return (
    (depth === 0 || fields?.has(Slot.parsed) === true) &&
    labels.some(isReplyLabel) &&
    labels.every((it) => isReplyLabel(it) || isRetold(it))
  );
}

/** A switch that is surely on or off may decide whether a call holds tools. */
function mustStay(field: Value): boolean {
  const only = onlyConstant(field)?.value;
  return (field.holds & Holds.concrete) !== 0 || only === 'none' || typeof only === 'boolean';
}

function mustStayLabel(label: Label): boolean {
  return (
    label.kind === 'caller' ||
    (label.kind !== 'text' && subjectsOf(label).length > 0 && isWorthContext(label))
  );
}

function hideInAtom(atom: Atom, holder: Value, inner: (child: Value, key: string) => Value): Atom {
  // Methods and closures change these by their identity.
  if (atom.kind === 'object')
    return atom.of || holder.fields?.has(Slot.box) ? atom : objectAtom(atom.shape);
  if (atom.kind !== 'function') return generalise(atom);
  const hidden = (child: Value, index: number | string): Value =>
    inner(child, captureKey(atom, index));
  const self = atom.self && hidden(atom.self, SELF);
  const bound = atom.bound?.map((child, index) => hidden(child, atom.captures.length + index));
  return functionAtom(atom.def, atom.site, atom.captures.map(hidden), self, bound);
}

function captureKey({ site }: FunctionAtom, index: number | string): string {
  return `\0${site.id} ${index}`;
}

/** Puts one call's own text in the places of a function's stand-ins. */
export class Revealer {
  private readonly found = new Map<number, Value>();

  constructor(
    private readonly owner: Site,
    private readonly inputs: readonly Value[],
  ) {}

  readonly reveal = rewriter(
    (value) => (value.holds & Holds.standIn) !== 0,
    (value) => this.revealOwn(value),
  );

  /** The labels that one stands for, which is itself unless it is this function's stand-in. */
  labelsBehind(label: Label): readonly Label[] {
    if (!this.owns(label)) return [label];
    const { state } = label;
    const behind = labelsIn(this.valueBehind(label));
    if (state & TextState.retold) {
      const kept = (it: TextLabel): number => it.state & (TextState.trusted | TextState.attached);
      return behind.filter(carriesText).map((it) => textLabel(it.source, kept(it) | state));
    }
    return behind.flatMap((it) =>
      it.kind === 'text' ? withState(it, state) : (derive(it, 'embedded') ?? []),
    );
  }

  private owns(label: Label): label is TextLabel {
    return isStandIn(label) && label.source.site.id === this.owner.id;
  }

  private revealOwn(value: Value): Value {
    if (!value.labels.some((label) => this.owns(label))) return value;
    const mayBeWhole = value.atoms.some(isUnknown);
    const isWhole = (label: Label): label is TextLabel =>
      mayBeWhole && this.owns(label) && label.state === 0 && label.source.place?.isSealed === false;
    const parts = value.labels
      .filter((label) => !isWhole(label))
      .flatMap((label) => this.labelsBehind(label));
    const labels = limitLabels(setOf(parts));
    const wholes = joinAll(value.labels.filter(isWhole).map((label) => this.valueBehind(label)));
    if (isNever(wholes)) return remake(value, { labels });
    // A field that is listed already allows for the stand-in, or else has overwritten it.
    const fields = value.fields
      ? new Map([...(wholes.fields ?? []), ...value.fields])
      : wholes.fields;
    const element = join(value.element ?? NEVER, wholes.element ?? NEVER);
    const isPassedOn = value.size === 1 && wholes.holds & Holds.text;
    return make({
      atoms: limit(
        union(
          wholes.atoms,
          isPassedOn && labels.length === 0
            ? value.atoms.filter((it) => !isUnknown(it))
            : value.atoms,
        ),
      ),
      labels: union(wholes.labels, labels),
      fields,
      items: value.items ?? wholes.items,
      fixed: value.items ? 0 : wholes.fixed,
      element:
        value.items && wholes.items
          ? join(element, elementOf(wholes))
          : isNever(element)
            ? undefined
            : element,
    });
  }

  private valueBehind({ source }: TextLabel): Value {
    let value = this.found.get(source.id);
    if (!value) {
      const [position, ...keys] = source.place?.path ?? [];
      value = keys.reduce(partOf, this.inputs[Number(position)] ?? UNKNOWN);
      this.found.set(source.id, value);
    }
    return value;
  }
}

/** A stand-in does not know that it is awaited, parsed or split, so each of those is looked through. */
function partOf(value: Value, key: string): Value {
  if (isSlot(key)) return value.fields?.get(key) ?? capturedBy(value, key);
  const wrapped = [Slot.awaited, Slot.parsed].flatMap((slot) => value.fields?.get(slot) ?? []);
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
  const captured = atomsOf(value, 'function').flatMap((atom) => {
    const parts = [...atom.captures, ...(atom.bound ?? [])];
    if (key === captureKey(atom, SELF)) return atom.self ?? [];
    return parts.filter((_, index) => key === captureKey(atom, index));
  });
  return captured.length > 0 ? joinAll(captured) : UNKNOWN;
}
