import type { Finding } from '../../../analyzers/report.js';
import { problemOf } from '../../../rules/report-parts.js';
import type { CheckReport } from '../../../rules/since/changes.js';
import type { View } from '../format.js';
import { counted, paragraphs, visible } from '../text.js';
import { abridge } from '../trace.js';
import { changeLists, describeTotals } from '../wording.js';
import { codeFrame, gutterOf } from './code-frame.js';
import { coverage, list, place, placed } from './parts.js';

const MAX_STEPS = 8;

export function prettyCheck(report: CheckReport, view: View): string {
  return paragraphs([
    ...report.findings.map((finding) => diagnostic(finding, view)),
    ...changeLists(report.since).map(([heading, steps]) => list(heading, steps, view)),
    coverage(report, view),
    [view.colours.bold(visible(describeTotals(report)))],
  ]);
}

function diagnostic(finding: Finding, view: View): string[] {
  const { blue, bold, dim, red, yellow } = view.colours;
  const paint = finding.severity === 'error' ? red : yellow;
  const gutter = gutterOf(finding);
  const aside = (name: string, text: string): string =>
    `${gutter} ${blue('=')} ${bold(`${name}:`)} ${text}`.trimEnd();
  const steps = abridge(finding.trace, MAX_STEPS).flatMap(({ step, number, skipped }) => [
    ...(skipped > 0 ? [dim(`… ${counted(skipped, 'more step')}`)] : []),
    `${number}. ${placed(step, view)}`,
  ]);
  return [
    `${bold(paint(`${finding.severity}[${finding.rule}]`))}: ${bold(visible(problemOf(finding)))}`,
    `${gutter}${blue('-->')} ${place(finding, view)}`,
    ...codeFrame(finding, view, paint),
    ...(steps.length > 0 ? [aside('path', '')] : []),
    ...steps.map((step) => `${gutter}     ${step}`),
    ...finding.related.map((step) => aside('see', placed(step, view))),
    aside('fix', visible(finding.fix)),
  ];
}
