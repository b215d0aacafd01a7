import { isChosen } from '../values/labels.js';
import { entriesOf, elementsOf, isList } from '../values/read.js';
import type { Value } from '../values/types.js';
import { make, Slot, UNKNOWN } from '../values/value.js';
import {
  movesOf,
  namesAmount,
  namesIdempotencyKey,
  namesRecipient,
  namesSending,
} from '../vocabulary/actions.js';
import { namesActor, namesPointer } from '../vocabulary/identity.js';
import type { ActionEffect } from './effects.js';

const MAX_DEPTH = 5;

/** Each value inside the arguments, with the names that it goes by: its field's, and the model's. */
function namedLeaves(name: string, value: Value, depth = 0): [string[], Value][] {
  const parsed = value.fields?.get(Slot.parsed);
  if (parsed) return namedLeaves(name, parsed, depth);
  const children: [string, Value][] = isList(value)
    ? elementsOf(value).map((element) => [name, element])
    : entriesOf(value);
  const inner =
    depth < MAX_DEPTH
      ? children.flatMap(([key, child]) => namedLeaves(isVague(key) ? name : key, child, depth + 1))
      : [];
  if (value.labels.length === 0 && children.length > 0) return inner;
  const own = value.labels.map((label): [string[], Value] => {
    const chosenName = isChosen(label) ? label.path.findLast((step) => step !== '[]') : undefined;
    const storedName = label.kind === 'record' && name === '' ? label.name : undefined;
    return [
      [name, chosenName ?? storedName ?? ''],
      make({ atoms: UNKNOWN.atoms, labels: [label] }),
    ];
  });
  return [...inner, ...(own.length > 0 ? own : [[[name], value] as [string[], Value]])];
}

/** `{ amount: { value } }` is still an amount. */
function isVague(key: string): boolean {
  return key === 'value';
}

/** An action that no model describes, with the roles of its arguments read from their names. */
export function describeByName(
  name: string,
  named: readonly [string, Value][],
  args: readonly Value[],
): ActionEffect {
  const leaves = named.flatMap(([key, value]) => namedLeaves(key, value));
  const called = (test: (name: string) => boolean): Value[] =>
    leaves.flatMap(([names, value]) => (names.some(test) ? [value] : []));
  const moves = movesOf(name);
  // An address is a destination only for something that is sent.
  const sends = moves !== undefined || namesSending(name);
  return {
    kind: 'action',
    what: `calls \`${name}\``,
    isPrivileged: true,
    moves,
    recipients: sends ? called(namesRecipient) : [],
    amounts: moves ? called(namesAmount) : [],
    pointers: called(namesPointer),
    identities: called(namesActor),
    idempotencyKeys: called(namesIdempotencyKey),
    args,
    isScopedClient: false,
  };
}
