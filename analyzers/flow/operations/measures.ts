import { NUMBER_ATOM } from '../../values/atoms.js';
import { setOf } from '../../values/identity.js';
import {
  carriesText,
  deriveAll,
  isFromAttacker,
  markText,
  TextState,
  withState,
} from '../../values/labels.js';
import type { Derivation, Label, Value } from '../../values/types.js';
import { BOOLEAN, make, NUMBER, remake, Slot, withField } from '../../values/value.js';

/** A number made from other values. It is still whoever chose them, but it is no longer text. */
export function numberFrom(labels: readonly Label[], how: Derivation = 'exact'): Value {
  return labels.length === 0
    ? NUMBER
    : make({ atoms: [NUMBER_ATOM], labels: deriveAll(labels, how) });
}

/** A flag made by reading other values. */
export function flagFrom(labels: readonly Label[]): Value {
  if (labels.length === 0) return BOOLEAN;
  return make({ atoms: BOOLEAN.atoms, labels: deriveAll(labels, 'measured') });
}

/** The value once a test has shown it to be no attacker's words, such as a listed constant. */
export function withoutWords(value: Value): Value {
  if (!value.labels.some(carriesText)) return value;
  const labels = value.labels.map((it) =>
    carriesText(it) ? withState(it, TextState.measured) : it,
  );
  return remake(value, { labels: setOf(labels) });
}

/** A list of matches, whose length tells what the text that was searched says. */
export function asMatches(list: Value, searched: readonly Label[]): Value {
  const texts = searched.filter((label) => label.kind === 'text' && isFromAttacker(label));
  if (texts.length === 0) return list;
  return withField(list, Slot.matches, numberFrom(markText(texts, TextState.tallied), 'measured'));
}
