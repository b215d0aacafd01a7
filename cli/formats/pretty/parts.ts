import stringWidth from 'string-width';
import type { Location, Step } from '../../../analyzers/location.js';
import type { Report } from '../../../analyzers/report.js';
import type { View } from '../format.js';
import { counted, visible } from '../text.js';
import { describeCoverage, gapSteps } from '../wording.js';

const MAX_GAPS = 5;
/** One very long path should not push every note off the screen. */
const MAX_PLACE_WIDTH = 72;

export type Paint = (text: string) => string;

export function place({ file, line, column }: Location, view: View): string {
  return view.colours.cyan(visible(`${view.localPath(file)}:${line}:${column}`));
}

/** The place and note of each step, with the notes in a column. */
export function aligned(steps: Step[], view: View): string[] {
  const widths = steps.map((step) => stringWidth(place(step, view)));
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const column = Math.min(widest, MAX_PLACE_WIDTH);
  return steps.map((step, index) => {
    const padding = ' '.repeat(Math.max(0, column - (widths[index] ?? 0)));
    return `${place(step, view)}${padding}  ${visible(step.note)}`;
  });
}

/** Each item starts with a dash, so that no file name can start a line and pass for a CI command. */
export function list(heading: string, steps: Step[], view: View): string[] {
  if (steps.length === 0) return [];
  return [view.colours.bold(heading), ...aligned(steps, view).map((line) => `  - ${line}`)];
}

/** The first line of a diagnostic, as in `error[rule]: text`. */
export function headline(
  level: string,
  code: string,
  text: string,
  paint: Paint,
  view: View,
): string {
  return view.colours.bold(`${paint(`${level}[${code}]`)}: ${visible(text)}`);
}

/** A `= name: text` line under a diagnostic. */
export function aside(gutter: string, name: string, text: string, view: View): string {
  const { blue, bold } = view.colours;
  return `${gutter} ${blue('=')} ${bold(`${name}:`)} ${visible(text)}`.trimEnd();
}

export function asideList(gutter: string, name: string, steps: Step[], view: View): string[] {
  if (steps.length === 0) return [];
  const items = aligned(steps, view).map((line) => `${gutter}     - ${line}`);
  return [aside(gutter, name, '', view), ...items];
}

/** What was covered and what was not. */
export function coverage(report: Report, view: View): string[] {
  const { length } = report.gaps;
  const heading = `${counted(length, 'gap')}, where code could not be read or resolved`;
  const more =
    length > MAX_GAPS ? [`  … and ${length - MAX_GAPS} more; --format json lists them all`] : [];
  return [
    describeCoverage(report.coverage),
    ...list(heading, gapSteps(report).slice(0, MAX_GAPS), view),
    ...more,
  ];
}
