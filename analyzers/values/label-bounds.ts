import { compact, flatMap, groupBy } from '../collections.js';
import { namesMainProse, namesProse } from '../vocabulary/text.js';
import { isUnknown } from './atoms.js';
import { EMPTY, has, hashText, type IdSet, mapSet, mix, setOf, union } from './identity.js';
import {
  carriesText,
  isStandIn,
  recordLabel,
  sealed,
  standInLabel,
  withChecks,
  withState,
} from './labels.js';
import type { Facts, Label, TextLabel, Value } from './types.js';

const MAX_LABELS = 8;
/** How many sources of one kind of text, and how many variants of one choice or row, are kept. */
const MAX_ALIKE = 2;
const MAX_OF_KIND = { proposal: 24, record: 8 };
const MAX_STAND_INS = 8;
/** Where there are too many stand-ins, their paths are first cut to this length. */
const MAX_CROWDED_PATH = 3;
const SATURATION = 24;

/** Keeps a set of labels small. Each kind of text stays, and no check is claimed that was not made. */
export function limitLabels(labels: IdSet<Label>, limit = MAX_LABELS): IdSet<Label> {
  if (labels.length <= limit) return labels;
  const worthy = withFewStandIns(labels.filter(isWorthRoom));
  const room = { ...MAX_OF_KIND };
  const capped = withFewAlike(worthy).filter(
    ({ kind }) => (kind !== 'proposal' && kind !== 'record') || room[kind]-- > 0,
  );
  return capped.length === labels.length ? labels : compact(capped);
}

function withFewAlike(labels: IdSet<Label>): IdSet<Label> {
  const candidates = labels.filter((label) => !isStandIn(label));
  if (candidates.length <= MAX_ALIKE) return labels;
  const groups = [...groupBy(candidates, likenessOf).values()];
  const crowds = groups.filter(({ length }) => length > MAX_ALIKE);
  if (crowds.length === 0) return labels;
  const crowded = new Set(flatMap(crowds, (crowd) => crowd));
  const others = labels.filter((label) => !crowded.has(label));
  return union(others, setOf(flatMap(crowds, representatives)));
}

/** So much has been poured into it that telling its fields apart would cost more than it shows. */
export function isSaturated({ labels, atoms }: Value): boolean {
  return labels.length > SATURATION && atoms.some(isUnknown);
}

export function isWorthRoom(label: Label): boolean {
  if (label.kind === 'record') return label.selection.subjects.length > 0;
  return label.kind !== 'text' || carriesText(label);
}

/** Stand-ins for many parts of an input give way to those for the parts around them. */
function withFewStandIns(labels: readonly Label[]): readonly Label[] {
  let few = labels;
  for (let length = MAX_CROWDED_PATH; length > 0; length--) {
    if (few.filter(isStandIn).length <= MAX_STAND_INS) break;
    few = mapSet(few, (label) => (isStandIn(label) ? enclosing(label, length) : label));
  }
  return few;
}

function enclosing(label: TextLabel, length: number): TextLabel {
  const { site, place } = label.source;
  if (!place || place.path.length <= length) return sealed(label);
  return sealed(withState(standInLabel(site, place.path.slice(0, length)), label.state));
}

function likenessOf(label: Label): number {
  switch (label.kind) {
    case 'text':
      return isInterchangeable(label) ? label.state : mix(hashText(label.source.what), label.state);
    case 'proposal':
      return mix(label.subject, hashText(label.derivation));
    case 'record':
      return mix(label.selection.site.id, hashText(label.derivation));
    default:
      return label.id;
  }
}

function representatives(alike: [Label, ...Label[]]): Label[] {
  const [first] = alike;
  if (first.kind === 'proposal') return [withChecks(first, commonChecks(alike))];
  if (first.kind !== 'record') return alike.sort(readersFirst).slice(0, MAX_ALIKE);
  return [
    recordLabel(first.selection, undefined, undefined, first.derivation, commonChecks(alike)),
  ];
}

function commonChecks(labels: readonly Label[]): Facts {
  const [first = EMPTY, ...others] = labels.map((label) =>
    'checks' in label ? label.checks : EMPTY,
  );
  return first.filter((fact) => others.every((checks) => has(checks, fact)));
}

/** Whichever inferred text gets somewhere, the finding is the same. */
export function isInterchangeable(label: Label): boolean {
  return label.kind === 'text' && label.source.grade === 'inferred';
}

/**
 * Columns are inferred later than readers are found, so this keeps what is already analysed. Of a
 * row's columns, the one with its prose is the likeliest to be what is shown.
 */
export function readersFirst(a: Label, b: Label): number {
  return rankOfSource(a) - rankOfSource(b) || a.id - b.id;
}

export function rankOfSource(label: Label): number {
  const column = label.kind === 'text' ? label.source.column : undefined;
  if (!column) return 0;
  if (namesMainProse(column.name)) return 1;
  return namesProse(column.name) ? 2 : 3;
}
