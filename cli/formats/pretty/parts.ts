import type { Location, Step } from '../../../analyzers/location.js';
import type { Report } from '../../../analyzers/report.js';
import type { View } from '../format.js';
import { counted, visible } from '../text.js';
import { describeCoverage, gapSteps } from '../wording.js';

const MAX_GAPS = 5;

export function place({ file, line, column }: Location, view: View): string {
  return view.colours.cyan(visible(`${view.localPath(file)}:${line}:${column}`));
}

export function placed(step: Step, view: View): string {
  return `${place(step, view)}  ${visible(step.note)}`;
}

/** Each item starts with a dash, so that no file name can start a line and pass for a CI command. */
export function list(heading: string, steps: Step[], view: View): string[] {
  if (steps.length === 0) return [];
  return [view.colours.bold(heading), ...steps.map((step) => `  - ${placed(step, view)}`)];
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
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
