import stringWidth from 'string-width';
import type { Location } from '../../../analyzers/location.js';
import type { View } from '../format.js';
import { visible } from '../text.js';

const MAX_LINES = 4;
const MAX_LENGTH = 140;
const LEAD_IN = 40;

export function gutterOf(at: Location): string {
  return ' '.repeat(String(at.endLine).length);
}

/** The lines of a location, marked in the manner of rustc. */
export function codeFrame(at: Location, view: View, paint: (text: string) => string): string[] {
  const lines = view
    .textOf(at.file)
    .split('\n', at.endLine)
    .slice(at.line - 1);
  const gutter = gutterOf(at);
  const row = (label: string, text: string): string =>
    `${view.colours.blue(`${label.padStart(gutter.length)} |`)} ${text}`.trimEnd();

  if (lines.length > 1) {
    const rows = lines.map((line, index) =>
      row(String(at.line + index), `${paint(index === 0 ? '/' : '|')} ${shown(line, 0)}`),
    );
    if (rows.length > MAX_LINES + 1) {
      rows.splice(MAX_LINES - 1, rows.length - MAX_LINES, row('', `${paint('|')} …`));
    }
    const underline = '_'.repeat(
      stringWidth(shown((lines.at(-1) ?? '').slice(0, at.endColumn - 1), 0)),
    );
    return [row('', ''), ...rows, row('', paint(`|${underline}^`))];
  }

  const [line = ''] = lines;
  const from = at.endColumn > MAX_LENGTH ? Math.max(0, at.column - 1 - LEAD_IN) : 0;
  const widthTo = (column: number): number => stringWidth(shown(line.slice(0, column - 1), from));
  const carets = '^'.repeat(Math.max(1, widthTo(at.endColumn) - widthTo(at.column)));
  return [
    row('', ''),
    row(String(at.line), shown(line, from)),
    row('', ' '.repeat(widthTo(at.column)) + paint(carets)),
  ];
}

function shown(line: string, from: number): string {
  const part = visible(line.slice(from, from + MAX_LENGTH).replaceAll('\t', '  '));
  return `${from > 0 ? '…' : ''}${part}${line.length > from + MAX_LENGTH ? '…' : ''}`;
}
