import type { Location, Step } from '../../../analyzers/location.js';
import type { Report } from '../../../analyzers/report.js';
import type { View } from '../format.js';
import { counted, visible } from '../text.js';
import { describeCoverage, gapSteps } from '../wording.js';

const MAX_GAPS = 20;
const WORD_JOINER = '\u2060';

/** Text that stays text: no markup, link or mention. Spans in backticks stay code. */
export function prose(text: string): string {
  return visible(text)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? code(part) : escape(part)))
    .join('');
}

export function code(text: string): string {
  const content = visible(text);
  const longestRun = Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun === 0 ? fence + content + fence : `${fence} ${content} ${fence}`;
}

/** Code hosts find links and mentions after they undo escapes, so those get an invisible break. */
function escape(text: string): string {
  return text
    .replace(/[\\`*_~[\]<>&#|!$]/g, '\\$&')
    .replace(/@|:(?=\/\/)|www(?=\.)/gi, `$&${WORD_JOINER}`);
}

export function place({ file, line }: Location, view: View): string {
  return code(`${view.repositoryPath(file)}:${line}`);
}

export function placed(step: Step, view: View): string {
  return `${place(step, view)} ${prose(step.note)}`;
}

export function list(heading: string, steps: Step[], view: View): string[] {
  if (steps.length === 0) return [];
  return [`**${heading}**`, '', ...steps.map((step) => `- ${placed(step, view)}`)];
}

/** `summary` is not escaped. */
export function folded(summary: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  return [`<details><summary>${summary}</summary>`, '', ...lines, '', '</details>'];
}

/** What was covered and what was not. */
export function coverage(report: Report, view: View): string[][] {
  const { length } = report.gaps;
  const gaps = gapSteps(report)
    .slice(0, MAX_GAPS)
    .map((gap) => `- ${placed(gap, view)}`);
  if (length > MAX_GAPS) gaps.push(`- and ${length - MAX_GAPS} more`);
  return [[describeCoverage(report.coverage)], folded(counted(length, 'gap'), gaps)];
}
