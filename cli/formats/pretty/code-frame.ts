import stringWidth from 'string-width';
import type { Location } from '../../../analyzers/location.js';
import type { View } from '../format.js';
import { visible } from '../text.js';
import { type Paint, place } from './parts.js';

const MAX_LINES = 4;
const MAX_LENGTH = 140;
const LEAD_IN = 40;

interface Row {
  line?: number;
  text: string;
}

export function gutterOf(at: Location): string {
  return ' '.repeat(String(at.endLine).length);
}

/** The place and the lines of a location, marked and labelled in the manner of rustc. */
export function codeFrame(at: Location, label: string, paint: Paint, view: View): string[] {
  const { blue } = view.colours;
  const lines = view
    .textOf(at.file)
    .split('\n', at.endLine)
    .slice(at.line - 1);
  const gutter = gutterOf(at);
  const rows =
    lines.length > 1 ? bracketed(at, lines, paint) : underlined(at, lines[0] ?? '', paint);
  const last = rows.at(-1);
  if (last && label !== '') last.text += paint(` ${visible(label)}`);
  return [
    `${gutter}${blue('-->')} ${place(at, view)}`,
    ...[{ text: '' }, ...rows, { text: '' }].map(({ line, text }) =>
      `${blue(`${String(line ?? '').padStart(gutter.length)} |`)} ${text}`.trimEnd(),
    ),
  ];
}

function underlined(at: Location, line: string, paint: Paint): Row[] {
  const from = at.endColumn > MAX_LENGTH ? Math.max(0, at.column - 1 - LEAD_IN) : 0;
  const start = widthTo(line, at.column, from);
  const carets = '^'.repeat(Math.max(1, widthTo(line, at.endColumn, from) - start));
  return [{ line: at.line, text: shown(line, from) }, { text: ' '.repeat(start) + paint(carets) }];
}

function bracketed(at: Location, [first = '', ...rest]: string[], paint: Paint): Row[] {
  const startsLine = first.slice(0, at.column - 1).trim() === '';
  const opening = startsLine
    ? [{ line: at.line, text: `${paint('/')} ${shown(first)}` }]
    : [
        { line: at.line, text: `  ${shown(first)}` },
        { text: paint(` ${'_'.repeat(widthTo(first, at.column) + 1)}^`) },
      ];
  const inner = rest.map((text, index): Row => ({
    line: at.line + index + 1,
    text: `${paint('|')} ${shown(text)}`,
  }));
  if (inner.length > MAX_LINES) {
    inner.splice(MAX_LINES - 2, inner.length - MAX_LINES + 1, { text: `${paint('|')} …` });
  }
  const closing = `|${'_'.repeat(widthTo(rest.at(-1) ?? '', at.endColumn))}^`;
  return [...opening, ...inner, { text: paint(closing) }];
}

function widthTo(line: string, column: number, from = 0): number {
  return stringWidth(shown(line.slice(0, column - 1), from));
}

function shown(line: string, from = 0): string {
  const part = visible(line.slice(from, from + MAX_LENGTH).replaceAll('\t', '  '));
  return `${from > 0 ? '…' : ''}${part}${line.length > from + MAX_LENGTH ? '…' : ''}`;
}
