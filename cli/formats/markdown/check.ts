import type { Finding } from '../../../analyzers/report.js';
import { problemOf } from '../../../rules/report-parts.js';
import type { CheckReport } from '../../../rules/since/changes.js';
import type { View } from '../format.js';
import { counted, paragraphs } from '../text.js';
import { abridge } from '../trace.js';
import { changeLists, describeTotals } from '../wording.js';
import { code, coverage, folded, list, place, placed, prose } from './parts.js';

const MAX_STEPS = 12;
/** Leaves room for the rest in a GitHub comment, which holds 65,536 characters. */
const MAX_FINDINGS_LENGTH = 50_000;

/** For a pull request's comment or a job's summary. */
export function markdownCheck(report: CheckReport, view: View): string {
  let length = 0;
  const sections = report.findings
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .map((finding) => section(finding, view))
    .filter((blocks) => (length += paragraphs(blocks).length) <= MAX_FINDINGS_LENGTH);
  const omitted = report.findings.length - sections.length;
  return paragraphs([
    ['## trustlint'],
    [prose(describeTotals(report))],
    ...sections.flat(),
    omitted > 0 ? [`Run \`trustlint check\` to see ${counted(omitted, 'more finding')}.`] : [],
    ...changeLists(report.since).map(([heading, steps]) => list(heading, steps, view)),
    ...coverage(report, view),
  ]);
}

function section(finding: Finding, view: View): string[][] {
  const steps = abridge(finding.trace, MAX_STEPS).map(({ step, skipped }, index) => {
    const gap = skipped > 0 ? `(after ${counted(skipped, 'more step')}) ` : '';
    return `${index + 1}. ${gap}${placed(step, view)}`;
  });
  return [
    [`### ${finding.severity}: ${code(finding.rule)}`],
    [`${place(finding, view)} ${prose(problemOf(finding))}`],
    [`**Fix:** ${prose(finding.fix)}`],
    list('See', finding.related, view),
    folded('Path', steps),
  ];
}
