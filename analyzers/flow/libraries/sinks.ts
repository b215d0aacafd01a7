import { UNTRUSTED_LABEL } from '../../schema/trust.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, type IdSet, setOf, union } from '../../values/identity.js';
import { carriesText, trustLabel } from '../../values/labels.js';
import { onlyString } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Label, Value } from '../../values/types.js';
import { childrenOf, labelsInAll } from '../../values/value.js';
import type { Activation } from '../activation.js';
import type { SinkEffect } from '../effects.js';

const COPIES = new Set<SinkEffect['sink']>(['index', 'queue', 'file', 'request']);

export function emitSink(
  run: Activation,
  sink: SinkEffect['sink'],
  values: readonly Value[],
  site: Site,
): void {
  if (!values.some(({ holds }) => holds & Holds.text)) return;
  const labels = labelsInAll(values).filter(isFollowed);
  if (!labels.some(carriesText)) return;
  const marks = COPIES.has(sink) ? writtenLabels(values) : EMPTY;
  run.emit(site, { kind: 'sink', sink, labels: union(labels, marks) });
}

/** A label that is written out, as in `{ text, trust: 'untrusted' }`, describes all beside it. */
export function writtenLabels(values: readonly Value[]): IdSet<Label> {
  const isWritten = values.some(({ holds }) => holds & Holds.text) && values.some(saysUntrusted);
  const texts = isWritten ? labelsInAll(values).filter(carriesText) : [];
  return setOf(texts.map(({ source }) => trustLabel(source.id)));
}

function saysUntrusted(value: Value): boolean {
  if (value.depth === 0) return onlyString(value) === UNTRUSTED_LABEL;
  return childrenOf(value).some(saysUntrusted);
}

function isFollowed(label: Label): boolean {
  return label.kind === 'trust' || carriesText(label);
}
