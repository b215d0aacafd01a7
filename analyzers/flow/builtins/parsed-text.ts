import { setOf } from '../../values/identity.js';
import { proposalLabel, proposalSource } from '../../values/labels.js';
import { renameRefs } from '../../values/refs.js';
import type { Site } from '../../values/site.js';
import type { Label, Value } from '../../values/types.js';
import { labelled, Slot, UNKNOWN } from '../../values/value.js';

/** The data that a text parses to. */
export function parsedFrom(text: Value, site: Site): Value {
  const parsed = text.fields?.get(Slot.parsed);
  return parsed
    ? renameRefs(parsed, site.id, () => true)
    : labelled(UNKNOWN, setOf(text.labels.map(asChoice)));
}

/** Once a model's prose is parsed, its fields are the model's choices. */
export function asChoice(label: Label): Label {
  const isProse = label.kind === 'proposal' && label.source.kind === 'reply';
  return isProse ? proposalLabel(proposalSource(label.source.site, 'output')) : label;
}
