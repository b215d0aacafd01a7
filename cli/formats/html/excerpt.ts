import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Location, Step } from '../../../analyzers/location.js';
import { counted, visible } from '../text.js';
import { abridge } from '../trace.js';
import type { Context } from './context.js';
import { placed } from './parts.js';

const MAX_LENGTH = 200;
const LEAD_IN = 40;
const MAX_STEPS = 24;

export interface Extent {
  /** The most lines of the location itself to show. */
  lines: number;
  around: number;
}

const STEP_EXTENT: Extent = { lines: 3, around: 0 };

/** The code at a location, which is marked. */
export function excerpt(at: Location, context: Context, extent = STEP_EXTENT): Element | undefined {
  const isCut = at.endLine - at.line >= extent.lines;
  const first = Math.max(1, at.line - extent.around);
  const last = isCut ? at.line + extent.lines - 1 : at.endLine + extent.around;
  const lines = context.linesOf(at.file).slice(first - 1, last);
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  if (indents.length === 0) return undefined;
  const indent = Math.min(...indents);
  return h(
    'pre.excerpt',
    { class: isCut ? 'cut' : undefined },
    lines.map((text, index) => codeLine(text, first + index, indent, at)),
  );
}

export function codeStep(step: Step, context: Context): Element {
  return h('div', placed(step, context), excerpt(step, context));
}

/** A path from source to sink, as numbered steps with their code. */
export function path(trace: Step[], context: Context): Element {
  const steps = abridge(trace, MAX_STEPS).flatMap(({ step, number, skipped }) => [
    skipped > 0 ? h('li.skipped', counted(skipped, 'more step')) : undefined,
    h('li', { dataStep: number }, codeStep(step, context)),
  ]);
  return h('ol.path', steps);
}

function codeLine(text: string, number: number, indent: number, at: Location): Element {
  const isMarked = at.line <= number && number <= at.endLine;
  const start = number === at.line ? at.column - 1 : Math.max(0, text.search(/\S/));
  const markEnd = number === at.endLine ? at.endColumn - 1 : text.length;
  const end = isMarked ? markEnd : start;
  const from = start > indent + MAX_LENGTH - LEAD_IN ? start - LEAD_IN : indent;
  const to = from + MAX_LENGTH;
  const part = (begin: number, finish: number): string =>
    visible(text.slice(Math.max(from, begin), Math.min(to, finish)).replaceAll('\t', '  '));
  const marked = part(start, end);
  return h(
    'span',
    { dataLine: number },
    `${from > indent ? '…' : ''}${part(0, start)}`,
    marked === '' ? undefined : h('mark', marked),
    `${part(end, text.length)}${text.length > to ? '…' : ''}`,
  );
}
