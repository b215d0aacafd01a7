import { declares } from '../flow/globals.js';
import { identifiesSession } from '../flow/selections.js';
import { type Node, nodesOf } from '../lower/walk.js';
import type { Project } from '../project/project.js';
import type { Suggestion } from '../report.js';
import { isUntrusted } from '../values/labels.js';
import { entriesOf } from '../values/read.js';
import { encloses, locationOf, siteOf } from '../values/site.js';
import type { Value } from '../values/types.js';
import { Holds } from '../values/value.js';
import { wordsOf } from '../vocabulary/words.js';
import { placeOfFault } from './fault-traces.js';
import type { Fault } from './faults.js';
import { choicesIn, fieldNameOf } from './proposals.js';

/** An edit that reads a value from a trusted variable in scope, and not from the proposal. */
export function replacementsFor(fault: Fault, project: Project): Suggestion[] {
  const { proposal, kind, visit, handler } = fault;
  const owner = visit?.handler ?? handler;
  const frame = [...owner.frames].find(({ callee }) => encloses(callee.site, owner.site));
  if (!proposal || !frame) return [];
  const field = fieldNameOf(proposal);
  const { def, site } = frame.callee;
  const nodes = nodesOf(def).filter((node) => encloses(owner.site, siteOf(site.file, node)));
  const place = placeOfFault(fault);
  const isChoice = (value: Value | undefined): boolean =>
    value !== undefined &&
    choicesIn([value]).some(({ source }) => source.id === proposal.source.id);
  const use = nodes.find((node) => {
    if (node.start < place.start || node.end > place.end) return false;
    if (node.kind === 'local')
      return (
        def.slots[node.slot] === field &&
        isChoice(frame.locals[node.slot]) &&
        !isShorthand(node, nodes)
      );
    return (
      node.kind === 'member' &&
      node.key === field &&
      node.object.kind === 'local' &&
      isChoice(frame.locals[node.object.slot])
    );
  });
  if (!use) return [];
  const isInScope = (slot: number): boolean =>
    !nodes.some((it) => it.kind === 'declare' && it.end > use.start && declares(it.target, slot));
  const replacements = frame.locals.flatMap((value, slot) => {
    const name = def.slots[slot];
    if (!value || !name || !isInScope(slot)) return [];
    return kind === 'identity'
      ? fromSession(name, value, field, project.textOf(site.file.path))
      : fromRecord(name, value, field);
  });
  const at = locationOf(siteOf(site.file, use));
  return replacements
    .slice(0, 2)
    .map((replacement) => ({ ...at, description: `Use \`${replacement}\` instead.`, replacement }));
}

function isShorthand(use: Node, nodes: readonly Node[]): boolean {
  return nodes.some(
    (node) => node !== use && 'key' in node && node.start === use.start && node.end === use.end,
  );
}

/** A session is opaque, so the file must show that it has the field: in a type, or in a use. */
function fromSession(name: string, value: Value, field: string, fileText: string): string[] {
  if (value.holds & Holds.proposal || !identifiesSession([value])) return [];
  if (name === field) return [name];
  if (!/^\w+$/.test(name + field)) return [];
  const isKnown =
    value.fields?.has(field) === true ||
    new RegExp(`\\b${name}\\.${field}\\b|[{;,]\\s*${field}\\??:\\s*(?:string|number)`).test(
      fileText,
    );
  return value.fields?.has(field) !== false && isKnown ? [`${name}.${field}`] : [];
}

/** `order.total_cents` for `orderTotalCents`. */
function fromRecord(name: string, value: Value, field: string): string[] {
  const wanted = ` ${wordsOf(field)}`;
  return entriesOf(value)
    .filter(
      ([key, cell]) =>
        wanted.endsWith(` ${wordsOf(key)}`) &&
        cell.labels.some(({ kind }) => kind === 'record') &&
        !cell.labels.some(isUntrusted),
    )
    .map(([key]) => `${name}.${key}`);
}
