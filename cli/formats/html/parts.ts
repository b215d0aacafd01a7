import type { Element } from 'hast';
import { type Child, h } from 'hastscript';
import type { Location, Step } from '../../../analyzers/location.js';
import { visible } from '../text.js';
import type { Context, Tone } from './context.js';

const FEW = 4;

export function code(text: string): Element {
  return h('code', visible(text));
}

/** Spans in backticks are code, and nothing else is markup. */
export function prose(text: string): Element {
  const parts = visible(text).split(/`([^`]+)`/);
  return h(
    'span',
    parts.map((part, index) => (index % 2 === 1 ? code(part) : part)),
  );
}

export function badge(text: string, tone: Tone): Element {
  return h('span.badge', { class: tone }, visible(text));
}

export function placeName({ file, line }: Location): string {
  return visible(`${file}:${line}`);
}

/** A link to the source, where the code host has it. */
export function place(at: Location, { checkout }: Context): Element {
  const href = checkout.urlOf(at);
  if (href === undefined) return h('span.place', placeName(at));
  return h('a.place', { href, target: '_blank', rel: 'noreferrer' }, placeName(at));
}

export function placed(step: Step, context: Context): Element {
  return h('div.placed', prose(step.note), place(step, context));
}

export function titled(title: string, ...body: Child[]): Element {
  return h('div.titled', h('h4', title), ...body);
}

export function folded(summary: Child, ...body: Child[]): Element {
  return h('details.folded', h('summary', [summary].flat()), ...body);
}

/** The first few, and the others folded. */
export function fewOf(all: Element[]): Element[] {
  if (all.length <= FEW + 1) return all;
  return [...all.slice(0, FEW), folded(`${all.length - FEW} more`, all.slice(FEW))];
}

export function empty(text: string): Element {
  return h('p.empty', text);
}

export function table(headings: string[], rows: Element[]): Element {
  const head = h(
    'tr',
    headings.map((heading) => h('th', { scope: 'col' }, heading)),
  );
  return h('table', h('thead', head), h('tbody', rows));
}

export function cells(...contents: Child[]): Element[] {
  return contents.map((content) => h('td', [content].flat()));
}
