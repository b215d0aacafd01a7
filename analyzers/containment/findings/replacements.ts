import type { Frame } from '../../flow/effects.js';
import { declares, nodesOf } from '../../lower/walk.js';
import type { Project } from '../../project/project.js';
import { quoted } from '../../prose.js';
import type { Suggestion } from '../../report.js';
import { Holds } from '../../values/holds.js';
import { isUntrusted } from '../../values/labels.js';
import { entriesOf } from '../../values/read.js';
import { identifiesSession } from '../../values/selections.js';
import { encloses, locationOf, type Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { wordsOf } from '../../vocabulary/words.js';
import type { Fault } from '../faults.js';
import { fieldNameOf } from '../proposals.js';
import { placeOfFault } from './groups.js';
import { frameOf, readsOf } from './reads.js';

const MAX_SUGGESTIONS = 2;

interface Variable {
  readonly name: string;
  readonly value: Value;
}

/** Edits that read a value from a trusted variable in scope, and not from the proposal. */
export function replacementsFor(fault: Fault, project: Project): Suggestion[] {
  const frame = frameOf(fault);
  const read = readsOf(fault).find((it) => encloses(placeOfFault(fault), it));
  if (!fault.proposal || !frame || !read) return [];
  const field = fieldNameOf(fault.proposal);
  const key = isShorthand(read, frame) ? `${field}: ` : '';
  const fileText = project.textOf(read.file.path);
  return variablesAt(read, frame)
    .flatMap((it) =>
      fault.kind === 'identity' ? fromSession(it, field, fileText) : fromRecord(it, field),
    )
    .slice(0, MAX_SUGGESTIONS)
    .map((expression) => ({
      ...locationOf(read),
      description: `Use ${quoted(expression)} instead.`,
      replacement: key + expression,
    }));
}

function variablesAt({ start }: Site, { callee: { def }, locals }: Frame): Variable[] {
  const later = nodesOf(def).filter((node) => node.end > start);
  const isDeclaredLater = (slot: number): boolean =>
    later.some((node) => node.kind === 'declare' && declares(node.target, slot));
  return locals.flatMap((value, slot) => {
    const name = def.slots[slot];
    return value && name && !isDeclaredLater(slot) ? { name, value } : [];
  });
}

/** In `{ customerId }` the name is also the key, which must stay. */
function isShorthand({ start, end }: Site, { callee }: Frame): boolean {
  return nodesOf(callee.def).some(
    (node) => 'key' in node && 'value' in node && node.start === start && node.end === end,
  );
}

/** A session is opaque, so the file must show that it has the field: in a type, or in a use. */
function fromSession({ name, value }: Variable, field: string, fileText: string): string[] {
  if (value.holds & Holds.proposal || !identifiesSession([value])) return [];
  if (name === field) return [name];
  if (!/^\w+$/.test(name + field)) return [];
  const mention = new RegExp(
    `\\b${name}\\.${field}\\b|[{;,]\\s*${field}\\??:\\s*(?:string|number)`,
  );
  return (value.fields?.has(field) ?? mention.test(fileText)) ? [`${name}.${field}`] : [];
}

/** `order.total_cents` for `orderTotalCents`. */
function fromRecord({ name, value }: Variable, field: string): string[] {
  const isWanted = (key: string): boolean => ` ${wordsOf(field)}`.endsWith(` ${wordsOf(key)}`);
  const isTrusted = ({ labels }: Value): boolean =>
    labels.some(({ kind }) => kind === 'record') && !labels.some(isUntrusted);
  return entriesOf(value)
    .filter(([key, cell]) => isWanted(key) && isTrusted(cell))
    .map(([key]) => `${name}.${key}`);
}
