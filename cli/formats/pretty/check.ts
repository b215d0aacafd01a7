import { locationKey } from '../../../analyzers/location.js';
import type { Finding } from '../../../analyzers/report.js';
import { problemOf } from '../../../rules/report-parts.js';
import type { CheckReport } from '../../../rules/since/changes.js';
import type { View } from '../format.js';
import { counted, paragraphs, visible } from '../text.js';
import { abridge } from '../trace.js';
import { changeLists, describeTotals } from '../wording.js';
import { codeFrame, gutterOf } from './code-frame.js';
import { aligned, aside, asideList, coverage, headline, list } from './parts.js';

const MAX_STEPS = 8;
/** A full stop inside backticks ends nothing. */
const FIRST_SENTENCE = /^((?:`[^`]*`|[^`])*?\.(?= [A-Z`])|[^]*) ?([^]*)$/;

export function prettyCheck(report: CheckReport, view: View): string {
  return paragraphs([
    ...report.findings.map((finding) => diagnostic(finding, view)),
    ...changeLists(report.since).map(([heading, steps]) => list(heading, steps, view)),
    coverage(report, view),
    [view.colours.bold(visible(describeTotals(report)))],
  ]);
}

function diagnostic(finding: Finding, view: View): string[] {
  const paint = finding.severity === 'error' ? view.colours.red : view.colours.yellow;
  const [, problem = '', consequence = ''] = FIRST_SENTENCE.exec(problemOf(finding)) ?? [];
  const label = finding.trace.findLast((step) => locationKey(step) === locationKey(finding))?.note;
  const gutter = gutterOf(finding);
  return [
    headline(finding.severity, finding.rule, problem, paint, view),
    ...codeFrame(finding, label ?? '', paint, view),
    ...(consequence === '' ? [] : [aside(gutter, 'note', consequence, view)]),
    ...path(finding, gutter, view),
    ...asideList(gutter, 'compare', finding.related, view),
    aside(gutter, 'help', finding.fix, view),
    ...finding.suggestions.map(({ description }) => aside(gutter, 'help', description, view)),
  ];
}

function path({ trace }: Finding, gutter: string, view: View): string[] {
  if (trace.length === 0) return [];
  const shown = abridge(trace, MAX_STEPS);
  const lines = aligned(
    shown.map(({ step }) => step),
    view,
  );
  const items = shown.flatMap(({ number, skipped }, index) => [
    ...(skipped > 0 ? [view.colours.dim(`… ${counted(skipped, 'more step')}`)] : []),
    `${String(number).padStart(String(trace.length).length)}. ${lines[index] ?? ''}`,
  ]);
  return [aside(gutter, 'path', '', view), ...items.map((item) => `${gutter}     ${item}`)];
}
