import { distinct, flatMap } from '../collections.js';
import { quoted } from '../prose.js';
import { Holds } from '../values/holds.js';
import { isChosen } from '../values/labels.js';
import { ANY_KEY } from '../values/members.js';
import { inputsOf } from '../values/selections.js';
import type { Label, ProposalLabel, RecordLabel, Selection, Value } from '../values/types.js';
import { labelsIn, labelsInAll } from '../values/value.js';
import { namesPointer } from '../vocabulary/identity.js';
import { namesMessage } from '../vocabulary/text.js';

/** The model's choices that are in these values themselves. */
export function choicesIn(values: readonly Value[]): ProposalLabel[] {
  return labelsInAll(values)
    .filter(isChosen)
    .filter(({ derivation }) => derivation !== 'measured' && derivation !== 'key');
}

/** The choices that a key is made from. Generic code may mix in others, and then names decide. */
export function keyChoicesIn(values: readonly Value[]): ProposalLabel[] {
  const choices = choicesIn(values);
  const isMixed = distinct(choices, ({ subject }) => subject).length > 1;
  return choices.filter((it) =>
    isMixed ? namesPointer(fieldNameOf(it)) : !namesMessage(fieldNameOf(it)),
  );
}

export function isSubject(value: Value, subject: number): boolean {
  return choicesIn([value]).some((label) => label.subject === subject);
}

export function isAmong({ subject }: ProposalLabel, others: readonly ProposalLabel[]): boolean {
  return others.some((other) => other.subject === subject);
}

/** The choices that only picked these values from a trusted table. */
export function keysIn(values: readonly Value[]): ProposalLabel[] {
  return labelsInAll(values)
    .filter(isChosen)
    .filter(({ derivation }) => derivation === 'key');
}

export function recordsIn(values: readonly Value[]): RecordLabel[] {
  return labelsInAll(values).filter((label) => label.kind === 'record');
}

/** The choices behind each selection, which may lie many lookups back. */
const pickers = new WeakMap<Selection, readonly ProposalLabel[]>();

/** The choices that a label is, or that picked the record it is from. */
export function proposalsBehind(label: Label): readonly ProposalLabel[] {
  if (isChosen(label)) return [label];
  if (label.kind !== 'record' || label.selection.subjects.length === 0) return [];
  const { selection } = label;
  const known = pickers.get(selection);
  if (known) return known;
  const found = distinct(
    flatMap(labelsInAll(inputsOf(selection)), proposalsBehind),
    ({ id }) => id,
  );
  pickers.set(selection, found);
  return found;
}

/** The choices in these values, and those that picked the records in them. */
export function choicesBehind(values: readonly Value[]): ProposalLabel[] {
  return flatMap(values, (it) =>
    it.holds & Holds.proposal ? flatMap(labelsIn(it), proposalsBehind) : [],
  );
}

/** Its own field's name, without the objects around it. */
export function fieldNameOf({ path }: ProposalLabel): string {
  return path.findLast((step) => step !== ANY_KEY) ?? '';
}

export function pathOf({ path }: ProposalLabel): string {
  return path.join('.').replaceAll(`.${ANY_KEY}`, ANY_KEY) || 'the whole proposal';
}

/** As a message names it. */
export function describeChoice(label: ProposalLabel): string {
  return label.path.length === 0 ? 'the whole input' : quoted(pathOf(label));
}

/** `items[].id` is inside `items`. */
export function isInside({ path }: ProposalLabel, outer: ProposalLabel): boolean {
  return path.length > outer.path.length && outer.path.every((step, index) => step === path[index]);
}
