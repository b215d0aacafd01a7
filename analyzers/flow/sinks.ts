import { carriesText } from '../values/labels.js';
import type { Site } from '../values/site.js';
import type { Label, Value } from '../values/types.js';
import { Holds, labelsInAll } from '../values/value.js';
import type { Activation } from './activation.js';
import type { SinkEffect } from './effects.js';

export function emitSink(
  run: Activation,
  sink: SinkEffect['sink'],
  values: readonly Value[],
  site: Site,
): void {
  if (!values.some(({ holds }) => holds & Holds.text)) return;
  const labels = labelsInAll(values).filter(isFollowed);
  if (labels.some(carriesText)) run.emit(site, { kind: 'sink', sink, labels });
}

function isFollowed(label: Label): boolean {
  return label.kind === 'trust' || carriesText(label);
}
