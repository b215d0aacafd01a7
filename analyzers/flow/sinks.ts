import { UNTRUSTED_LABEL } from '../schema/trust.js';
import { setOf, union } from '../values/identity.js';
import { carriesText, trustLabel } from '../values/labels.js';
import { onlyString } from '../values/read.js';
import type { Site } from '../values/site.js';
import type { Label, Value } from '../values/types.js';
import { childrenOf, Holds, labelsInAll } from '../values/value.js';
import type { Activation } from './activation.js';
import type { SinkEffect } from './effects.js';

const COPIES = new Set<SinkEffect['sink']>(['index', 'queue', 'file', 'request']);

export function emitSink(
  run: Activation,
  sink: SinkEffect['sink'],
  values: readonly Value[],
  site: Site,
): void {
  if (!values.some(({ holds }) => holds & Holds.text)) return;
  const labels = labelsInAll(values).filter(isFollowed);
  const texts = labels.filter(carriesText);
  if (texts.length === 0) return;
  const marks =
    COPIES.has(sink) && values.some(saysUntrusted)
      ? texts.map(({ source }) => trustLabel(source.id))
      : [];
  run.emit(site, { kind: 'sink', sink, labels: union(labels, setOf(marks)) });
}

/** A label that is written out, as in `{ text, trust: 'untrusted' }`, describes all beside it. */
function saysUntrusted(value: Value): boolean {
  if (value.depth === 0) return onlyString(value) === UNTRUSTED_LABEL;
  return childrenOf(value).some(saysUntrusted);
}

function isFollowed(label: Label): boolean {
  return label.kind === 'trust' || carriesText(label);
}
