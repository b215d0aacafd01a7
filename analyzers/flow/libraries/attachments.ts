import { textLabel, textSource } from '../../values/labels.js';
import { stringsOf } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { labelled, labelsIn, withField } from '../../values/value.js';
import { ATTACHMENT_PARTS, SOURCED_PARTS } from '../../libraries/message-parts.js';

/** Labels a message part whose file comes from outside the program. */
export function markAttachment(part: Value, site: Site): Value {
  const { fields } = part;
  if (!fields || fields.size > 6) return part;
  const type = fields.get('type');
  const keys = type
    ? stringsOf(type).flatMap((it) => ATTACHMENT_PARTS.get(it) ?? [])
    : [
        ...(ATTACHMENT_PARTS.get('') ?? []),
        ...SOURCED_PARTS.filter((it) => fields.get(it)?.fields?.has('source')),
      ];
  for (const key of keys) {
    const data = fields.get(key);
    if (!data || !labelsIn(data).some(({ kind }) => kind === 'outside' || kind === 'stored')) {
      continue;
    }
    const source = textSource({ site, what: 'an uploaded file', grade: 'attached' });
    return withField(part, key, labelled(data, [textLabel(source)]));
  }
  return part;
}
