import { withLast } from '../collections.js';
import { identifiesCaller, isRequestData, namesPointer } from '../vocabulary/identity.js';
import { isTrulyUnknown, isUnknown, STAND_IN_ATOM, STAND_IN_ATOMS } from './atoms.js';
import { EMPTY, hashText, mapSet, mix } from './identity.js';
import {
  CALLER,
  derive,
  OUTSIDE,
  proposalLabel,
  recordLabel,
  standInField,
  TextState,
  withState,
} from './labels.js';
import { Recent } from './recent.js';
import type { Label, TextSource, Value } from './types.js';
import { assemble, UNKNOWN } from './value.js';

/** Stands for any index or computed key. */
export const ANY_KEY = '[]';

const MAX_PROPOSAL_PATH = 5;
const MEASURES = new Set(['length', 'size', 'byteLength']);

const recent = new Recent<Value>();

/** What an unlisted field holds, going by the labels alone. Undefined when there is no such field. */
export function unlistedField(value: Value, key: string): Value | undefined {
  if (value.labels.length === 0) return value.atoms.some(isUnknown) ? UNKNOWN : undefined;
  if (!value.atoms.some((atom) => atom.kind === 'object' || isUnknown(atom))) return undefined;
  const id = mix(value.id, hashText(key));
  return recent.get(id) ?? recent.set(id, labelledField(value, key));
}

function labelledField(value: Value, key: string): Value {
  const labels = labelsOfField(value.labels, key);
  const isExact =
    labels.length > 0 && value.atoms.includes(STAND_IN_ATOM) && !value.atoms.some(isTrulyUnknown);
  return assemble(isExact ? STAND_IN_ATOMS : UNKNOWN.atoms, labels);
}

export function labelsOfField(labels: readonly Label[], key: string): readonly Label[] {
  if (labels.length === 0) return EMPTY;
  return mapSet(labels, (label) => labelOfField(label, key));
}

function labelOfField(label: Label, key: string): Label | undefined {
  if (MEASURES.has(key)) return lengthLabel(label);
  switch (label.kind) {
    case 'proposal': {
      const { source, path, constraint, derivation, checks } = label;
      const isLeaf = constraint !== undefined || source.kind === 'reply';
      if (key === ANY_KEY && path.at(-1) === ANY_KEY) return label;
      if (isLeaf || derivation !== 'exact' || path.length >= MAX_PROPOSAL_PATH) return label;
      return proposalLabel(source, withLast(path, key), undefined, derivation, checks, label.index);
    }
    case 'record':
      if (label.column !== undefined || key === ANY_KEY) return label;
      return recordLabel(label.selection, undefined, key, label.derivation, label.checks);
    case 'text':
      return holdsNoText(label.source, key) ? undefined : standInField(label, key);
    case 'outside':
      return identifiesCaller(key) ? CALLER : label;
    case 'caller':
      return isRequestData(key) ? OUTSIDE : label;
    default:
      return label;
  }
}

/** When a row has passed through code that cannot be seen, its text is still not in its ids. */
function holdsNoText({ except, column }: TextSource, key: string): boolean {
  return (
    except?.includes(key) === true ||
    (column !== undefined && column.type !== 'json' && namesPointer(key))
  );
}

function lengthLabel(label: Label): Label | undefined {
  if (label.kind === 'text') {
    return label.source.place
      ? undefined
      : withState(label, TextState.measured | TextState.counted);
  }
  if (label.kind !== 'record' || label.name !== undefined) return derive(label, 'measured');
  return recordLabel(label.selection, undefined, undefined, 'count', label.checks);
}
