import { distinct } from '../collections.js';
import { paramsOf } from '../flow/selections.js';
import { isChosen } from '../values/labels.js';
import { ANY_KEY } from '../values/members.js';
import type { Label, ProposalLabel, RecordLabel, Selection, Value } from '../values/types.js';
import { labelsInAll } from '../values/value.js';

/** The model's choices that are in these values themselves. */
export function choicesIn(values: readonly Value[]): ProposalLabel[] {
  return labelsInAll(values)
    .filter(isChosen)
    .filter(({ derivation }) => derivation !== 'measured' && derivation !== 'key');
}

export function isSubject(value: Value, subject: number): boolean {
  return choicesIn([value]).some((label) => label.subject === subject);
}

export function isAmong({ subject }: ProposalLabel, others: readonly ProposalLabel[]): boolean {
  return others.some((other) => other.subject === subject);
}

export function recordsIn(values: readonly Value[]): RecordLabel[] {
  return labelsInAll(values).filter((label) => label.kind === 'record');
}

function inputsOf({ query, args }: Selection): readonly Value[] {
  return query ? paramsOf(query.conditions) : args;
}

/** The choices that a label is, or that picked the record it is from. */
export function proposalsBehind(label: Label): ProposalLabel[] {
  if (isChosen(label)) return [label];
  if (label.kind !== 'record' || label.selection.subjects.length === 0) return [];
  return distinct(labelsInAll(inputsOf(label.selection)).flatMap(proposalsBehind), ({ id }) => id);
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
  return label.path.length === 0 ? "the model's input" : `\`${pathOf(label)}\``;
}
