import { withLast } from '../collections.js';
import type { Column } from '../schema/model.js';
import { EMPTY, hashAll, hashText, type IdSet, mapSet, mix } from './identity.js';
import { Recent } from './recent.js';
import type { Site } from './site.js';
import type {
  AmbientLabel,
  Constraint,
  Derivation,
  Facts,
  Label,
  Place,
  ProposalLabel,
  ProposalSource,
  RecordLabel,
  Selection,
  TextLabel,
  TextSource,
  TrustLabel,
} from './types.js';

const BITS = {
  ampersandEscaped: 1 << 0,
  openingEscaped: 1 << 1,
  closingEscaped: 1 << 2,
  safeForMarkdown: 1 << 3,
  /** Only a number, flag or hash made from it is left. */
  measured: 1 << 4,
  /** Its row's label was checked to be a trusted one. */
  trusted: 1 << 5,
  /** It was joined with somebody else's text. */
  mixed: 1 << 6,
  /** A model wrote it after reading the source. */
  retold: 1 << 7,
  /** It is a file that a model was given. */
  attached: 1 << 8,
  /** Only its length is left. */
  counted: 1 << 9,
  /** Only the number of matches in it is left. */
  tallied: 1 << 10,
} as const;

const SAFE_FOR_HTML = BITS.ampersandEscaped | BITS.openingEscaped | BITS.closingEscaped;

/** What has happened to a piece of text since its source. */
export const TextState = {
  ...BITS,
  safeForHtml: SAFE_FOR_HTML,
  encoded: SAFE_FOR_HTML | BITS.safeForMarkdown,
  /** What is still so once a model has retold it. */
  survivesRetelling: BITS.trusted | BITS.attached,
} as const;

const MAX_PLACE_PATH = 6;

/** The same stand-ins are asked for again and again, and values keep them. */
const standIns = new Recent<TextLabel>();

export const CALLER = ambientLabel('caller');
export const OUTSIDE = ambientLabel('outside');
export const STORED = ambientLabel('stored');
export const FRESH = ambientLabel('fresh');

function ambientLabel(kind: AmbientLabel['kind']): AmbientLabel {
  return { kind, id: hashText(kind) };
}

/**
 * Sources that give the same `instance` are one, so that the calls which get their text can share
 * an analysis. `site` is then just one of them, and a trace looks for the nearest.
 */
export function textSource(source: Omit<TextSource, 'id'>, instance = source.site.id): TextSource {
  const { site, what, grade, place, column, filledAt, except } = source;
  const id = mix(hashText(what + grade), instance);
  return { id, site, what, grade, place, column, filledAt, except };
}

export function textLabel(source: TextSource, state = 0): TextLabel {
  return { kind: 'text', id: mix(source.id, state), source, state };
}

export function withState(label: TextLabel, bits: number): TextLabel {
  return (label.state & bits) === bits ? label : textLabel(label.source, label.state | bits);
}

export function trustLabel(describes: number): TrustLabel {
  return { kind: 'trust', id: mix(describes, -1), describes };
}

/** The words themselves are there, whoever wrote them. */
export function carriesText(label: Label): label is TextLabel {
  return label.kind === 'text' && !(label.state & TextState.measured);
}

export function isUntrusted(label: Label): label is TextLabel {
  return carriesText(label) && isFromAttacker(label);
}

/** Also true of a flag or number that is made from untrusted text. */
export function isFromAttacker({ source, state }: TextLabel): boolean {
  const isGraded = source.grade === 'declared' || source.grade === 'inferred';
  return isGraded && !(state & TextState.trusted);
}

export function proposalSource(
  site: Site,
  kind: ProposalSource['kind'],
  variant = 0,
): ProposalSource {
  return { id: mix(mix(site.id, hashText(kind)), variant), site, kind };
}

export function proposalLabel(
  source: ProposalSource,
  path: readonly string[] = EMPTY,
  constraint?: Constraint,
  derivation: Derivation = 'exact',
  checks: Facts = EMPTY,
  index?: number,
): ProposalLabel {
  const subject = mix(source.id, hashText(path.join('.')));
  const kind = mix(subject, hashText(derivation + describe(constraint)));
  const id = hashAll(index === undefined ? kind : mix(kind, index), checks);
  return { kind: 'proposal', id, source, path, subject, constraint, derivation, checks, index };
}

export function alteredProposal(
  label: ProposalLabel,
  changes: Partial<ProposalLabel>,
): ProposalLabel {
  const { source, path, constraint, derivation, checks, index } = { ...label, ...changes };
  return proposalLabel(source, path, constraint, derivation, checks, index);
}

function describe(constraint: Constraint | undefined): string {
  if (!constraint) return '';
  const { type, min, max, isInteger, count } = constraint;
  return type === 'text' ? type : [type, min, max, isInteger, count].join();
}

/** A value that the model chose, as opposed to its prose or the name of the tool. */
export function isChosen(label: Label): label is ProposalLabel {
  return (
    label.kind === 'proposal' && label.source.kind !== 'reply' && label.source.kind !== 'toolName'
  );
}

export function recordLabel(
  selection: Selection,
  column?: Column,
  name = column?.name,
  derivation: RecordLabel['derivation'] = 'exact',
  checks: Facts = EMPTY,
): RecordLabel {
  const key = hashText(`${column?.table.name ?? ''}.${name ?? ''}.${derivation}`);
  const id = hashAll(mix(selection.id, key), checks);
  return { kind: 'record', id, selection, column, name, derivation, checks };
}

export function withChecks(label: ProposalLabel | RecordLabel, checks: Facts): Label {
  return label.kind === 'proposal'
    ? alteredProposal(label, { checks })
    : recordLabel(label.selection, label.column, label.name, label.derivation, checks);
}

/** The label of a value that is made from a labelled one in the given way. */
export function derive(label: Label, how: Derivation): Label | undefined {
  const keepsText = how === 'embedded';
  switch (label.kind) {
    case 'proposal': {
      const derivation = combine(label.derivation, how);
      if (derivation === label.derivation) return label;
      return alteredProposal(label, { derivation });
    }
    case 'text':
      if (keepsText) return label;
      return label.source.place ? undefined : withState(label, TextState.measured);
    case 'record':
      if (how !== 'measured' || label.derivation !== 'exact') return label;
      return recordLabel(label.selection, label.column, label.name, 'measured', label.checks);
    case 'trust':
    case 'stored':
    case 'outside':
      return keepsText ? label : undefined;
    default:
      return label;
  }
}

function combine(before: Derivation, how: Derivation): Derivation {
  if (before === 'negated' && how === 'negated') return 'exact';
  if (before === 'key' || before === 'measured' || how === 'exact') return before;
  return how;
}

/** The proposals that a label depends on. */
export function subjectsOf(label: Label): readonly number[] {
  if (label.kind === 'proposal') return [label.subject];
  return label.kind === 'record' ? label.selection.subjects : EMPTY;
}

export function deriveAll(labels: IdSet<Label>, how: Derivation): IdSet<Label> {
  return mapSet(labels, (label) => derive(label, how));
}

export function standInLabel(owner: Site, path: readonly string[]): TextLabel {
  let id = owner.id;
  for (const key of path) id = mix(id, hashText(key));
  return standIns.get(id) ?? newStandIn(id, owner, { path, isSealed: false });
}

function newStandIn(id: number, site: Site, place: Place): TextLabel {
  return standIns.set(id, textLabel({ id, site, what: '', grade: 'standIn', place }));
}

/** The stand-in for a field of what this one stands for. */
export function standInField(label: TextLabel, key: string): TextLabel {
  const { site, place } = label.source;
  if (!place || place.isSealed) return label;
  if (place.path.length >= MAX_PLACE_PATH) return sealed(label);
  const id = mix(label.source.id, hashText(key));
  const field =
    standIns.get(id) ?? newStandIn(id, site, { path: withLast(place.path, key), isSealed: false });
  return withState(field, label.state);
}

export function sealed<Any extends Label>(label: Any): Any | TextLabel {
  if (label.kind !== 'text' || label.source.place?.isSealed !== false) return label;
  const { site, place } = label.source;
  const id = mix(label.source.id, 1);
  const whole = standIns.get(id) ?? newStandIn(id, site, { path: place.path, isSealed: true });
  return withState(whole, label.state);
}

export function isStandIn(label: Label): label is TextLabel & { source: { place: Place } } {
  return label.kind === 'text' && label.source.place !== undefined;
}

export function markText(labels: readonly Label[], bits: number): readonly Label[] {
  return mapSet(labels, (label) => (label.kind === 'text' ? withState(label, bits) : label));
}

export function isOtherAuthor(other: Label, { source }: TextLabel): boolean {
  if (other.kind === 'outside' || other.kind === 'stored') return true;
  if (isChosen(other)) {
    return (other.constraint?.type ?? 'text') === 'text' && other.source.kind !== 'output';
  }
  if (!carriesText(other) || isStandIn(other) || (other.state & TextState.retold) !== 0) {
    return false;
  }
  // Two pages of one document have one author, while a stored text and a new one may have two.
  return other.source.column !== source.column;
}
