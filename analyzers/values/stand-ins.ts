import { withLast } from '../collections.js';
import { hasWord } from '../vocabulary/words.js';
import { functionAtom, objectAtom, STAND_IN_ATOM, STAND_IN_ATOMS } from './atoms.js';
import { isBox, isDecisive, isSetting, isWorthContext } from './blur.js';
import { Holds } from './holds.js';
import { setOf } from './identity.js';
import { carriesText, standInLabel, subjectsOf, TextState } from './labels.js';
import { ANY_KEY } from './members.js';
import { entriesOf, isInstance, isList, onlyConstant } from './read.js';
import type { Site } from './site.js';
import type { Atom, FunctionAtom, Label, Value } from './types.js';
import { assemble, isSlot, make, Slot } from './value.js';
import { generalise } from './widen.js';

/**
 * A costly function is analysed once with stand-ins for the text in its inputs. Each names a place
 * in those inputs, and each call puts its own text back by looking that place up.
 */

export const SELF = '\0self';

/** Tools that cannot be seen hold nothing telling, and yet it matters that they are there. */
export const namesTools = hasWord('tools toolsets handoffs functions agents mcp');

const PROMPT_FIELDS = ['prompt', 'messages', 'system', 'instructions', 'contents'];

/** The depth of the deepest instance whose text is replaced. */
const MAX_HIDDEN_INSTANCE = 4;

export interface Hiding {
  readonly owner: Site;
  /** The `Holds` bits of what stand-ins replace. */
  readonly hidden: number;
  /** What is left of a part that holds none of that. */
  keep(value: Value): Value;
  readonly done: Map<number, Value>;
}

export function hide(value: Value, path: readonly string[], hiding: Hiding): Value {
  if (value.depth === 0) return hideParts(value, path, hiding);
  // A part that is in two places has the same text in both.
  const hidden = hiding.done.get(value.id) ?? hideParts(value, path, hiding);
  hiding.done.set(value.id, hidden);
  return hidden;
}

function hideParts(value: Value, path: readonly string[], hiding: Hiding): Value {
  const { owner, hidden } = hiding;
  const kept = Holds.telling & ~hidden;
  if (!(value.holds & hidden) || isReply(value) || isService(value)) return hiding.keep(value);
  if (isAbstractClosure(value)) return value;
  const isOptions = isModelRequest(value) || [...(value.fields?.keys() ?? [])].some(namesTools);
  if (!(value.holds & kept) && !isBox(value) && !isOptions) return standingIn(owner, path);

  const inner = (child: Value, key: string): Value =>
    namesTools(key) ? hiding.keep(child) : hide(child, withLast(path, key), hiding);
  if (isModelRequest(value)) {
    const all = entriesOf(value).map(([key, child]) => [key, inner(child, key)] as const);
    return make({
      atoms: setOf(value.atoms.map((it) => hideInAtom(it, value, inner))),
      fields: new Map(all),
    });
  }
  const fields = [...(value.fields ?? [])].filter(
    ([key, child]) =>
      isSlot(key) ||
      namesTools(key) ||
      child.holds & kept ||
      isSwitch(child) ||
      isSetting(child, value),
  );
  const atoms = value.atoms.map((atom) => hideInAtom(atom, value, inner));
  const isRecord =
    !isList(value) && !isBox(value) && value.atoms.some(({ kind }) => kind !== 'function');
  const labels = value.labels.filter(
    (it) => it.kind === 'caller' || (kept & Holds.proposal && isChoiceOrRow(it)),
  );
  return make({
    atoms: setOf(isRecord ? [...atoms, STAND_IN_ATOM] : atoms),
    labels: setOf(
      isRecord || labels.length < value.labels.length
        ? [...labels, standInLabel(owner, path)]
        : labels,
    ),
    fields: new Map(
      fields.map(([key, child]) => [key, isSetting(child, value) ? child : inner(child, key)]),
    ),
    items: value.items?.map((item, index) =>
      inner(item, index < value.fixed ? String(index) : ANY_KEY),
    ),
    fixed: value.fixed,
    element: value.element && inner(value.element, ANY_KEY),
  });
}

export function standingIn(owner: Site, path: readonly string[]): Value {
  return assemble(STAND_IN_ATOMS, [standInLabel(owner, path)]);
}

/** The options of a model call keep their exact fields, as it matters that `tools` is not among them. */
function isModelRequest(value: Value): boolean {
  const { fields } = value;
  return (
    fields !== undefined &&
    PROMPT_FIELDS.some((name) => fields.has(name)) &&
    !value.labels.some(carriesText) &&
    !value.element
  );
}

/** Its text is already stand-ins, and there is one of it for each context of its maker. */
function isAbstractClosure({ holds, atoms }: Value): boolean {
  return !(holds & Holds.words) && atoms.every(({ kind }) => kind === 'function');
}

/** Its methods hand it to each other, and a copy with new stand-ins for each would cost more than it saves. */
function isService(value: Value): boolean {
  return value.depth > MAX_HIDDEN_INSTANCE && isInstance(value);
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

/** An option that is surely on or off may decide whether a call holds tools. */
function isSwitch(field: Value): boolean {
  const only = onlyConstant(field)?.value;
  return isDecisive(only) || typeof only === 'boolean';
}

function isChoiceOrRow(label: Label): boolean {
  return subjectsOf(label).length > 0 && isWorthContext(label);
}

function hideInAtom(atom: Atom, holder: Value, inner: (child: Value, key: string) => Value): Atom {
  // Methods and closures change these by their identity.
  if (atom.kind === 'object') return atom.of || isBox(holder) ? atom : objectAtom(atom.shape);
  if (atom.kind !== 'function') return generalise(atom);
  const hidden = (child: Value, index: number | string): Value =>
    inner(child, captureKey(atom, index));
  const self = atom.self && hidden(atom.self, SELF);
  const bound = atom.bound?.map((child, index) => hidden(child, atom.captures.length + index));
  return functionAtom(atom.def, atom.site, atom.captures.map(hidden), self, bound);
}

export function captureKey({ site }: FunctionAtom, index: number | string): string {
  return `\0${site.id} ${index}`;
}
