import { quoted } from '../../prose.js';
import { isChosen } from '../../values/labels.js';
import { ANY_KEY } from '../../values/members.js';
import { elementsOf, entriesOf, isList } from '../../values/read.js';
import { identifiesSession } from '../../values/selections.js';
import type { Label, Value } from '../../values/types.js';
import { labelled, Slot, UNKNOWN } from '../../values/value.js';
import { namesRecipient, namesSending } from '../../vocabulary/destinations.js';
import {
  namesActor,
  namesCatalogueItem,
  namesOwner,
  namesPointer,
} from '../../vocabulary/identity.js';
import { callMoves, namesAmount, namesIdempotencyKey, namesSum } from '../../vocabulary/money.js';
import type { ActionEffect } from '../effects.js';

const MAX_DEPTH = 5;

/** A value inside the arguments. */
interface Leaf {
  /** The name of its field or parameter, if it has one. */
  readonly key: string;
  /** What the model or the store calls it. */
  readonly origin: string;
  readonly value: Value;
}

/** An action that no model describes, with the roles of its arguments read from their names. */
export function describeByName(
  name: string,
  named: readonly [string, Value][],
  args: readonly Value[],
): ActionEffect {
  const leaves = named.flatMap(([key, value]) => leavesOf(key, value, 0));
  const where = (test: (leaf: Leaf) => boolean): Value[] =>
    leaves.filter(test).map(({ value }) => value);
  const called = (test: (name: string) => boolean): Value[] =>
    where(({ key, origin }) => test(key) || test(origin));

  const amounts = called(namesAmount);
  // Only a function of the project's own has named parameters, and it was declared privileged.
  const takesSum = named.some(([key]) => namesSum(key));
  const moves = callMoves(name, amounts.length > 0) ?? (takesSum ? 'charge' : undefined);
  // An address is a destination only for something that is sent.
  const sends = moves !== undefined || namesSending(name);
  return {
    kind: 'action',
    form: 'call',
    name,
    what: `calls ${quoted(name)}`,
    isPrivileged: true,
    moves,
    recipients: sends ? called(namesRecipient) : [],
    amounts: moves ? amounts : [],
    pointers: where((leaf) => isPointer(leaf, name)),
    identities: [...called(namesActor), ...where(isOwnerFromSession)],
    idempotencyKeys: called(namesIdempotencyKey),
    args,
    isScopedClient: false,
  };
}

/** Arguments as `describeByName` takes them, when no parameter's name is known. */
export function unnamed(values: readonly Value[]): [string, Value][] {
  return values.map((value) => ['', value]);
}

/** A category that a request mentions is not acted on, unless the request is about categories. */
function isPointer({ key, origin }: Leaf, action: string): boolean {
  const isMention = namesCatalogueItem(key) && !namesCatalogueItem(action);
  return !isMention && (namesPointer(key) || namesPointer(origin));
}

function isOwnerFromSession({ key, value }: Leaf): boolean {
  return (key === '' || namesOwner(key)) && identifiesSession([value]);
}

function leavesOf(key: string, value: Value, depth: number): Leaf[] {
  const parsed = value.fields?.get(Slot.parsed);
  if (parsed) return leavesOf(key, parsed, depth);
  const children = childrenOf(key, value);
  if (children.length === 0 && value.labels.length === 0) return [{ key, origin: '', value }];
  const inner = depth < MAX_DEPTH ? children.flatMap((child) => leavesOf(...child, depth + 1)) : [];
  const own = value.labels.map((label) => ({
    key,
    origin: originOf(label, key),
    value: labelled(UNKNOWN, [label]),
  }));
  return [...inner, ...own];
}

/** The items of `to: […]` are recipients, and `amount: { value }` is still an amount. */
function childrenOf(key: string, value: Value): [string, Value][] {
  if (isList(value)) return elementsOf(value).map((element) => [key, element]);
  return entriesOf(value).map(([name, child]) => [name === 'value' ? key : name, child]);
}

function originOf(label: Label, key: string): string {
  if (isChosen(label)) return label.path.findLast((step) => step !== ANY_KEY) ?? '';
  return label.kind === 'record' && key === '' ? (label.name ?? '') : '';
}
