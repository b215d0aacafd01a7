import type { Location } from '../../analyzers/location.js';
import type { CheckReport } from '../../rules/since/changes.js';
import type { View } from './format.js';
import { counted, visible } from './text.js';
import { changeLists, describeCoverage, describeTotals } from './wording.js';

/** Workflow commands, which GitHub Actions shows as annotations. */
export function github(report: CheckReport, view: View): string {
  const annotation = (level: string, at: Location, title: string, lines: string[]): string => {
    const properties = {
      file: view.repositoryPath(at.file),
      line: at.line,
      endLine: at.endLine,
      // GitHub takes columns only within one line.
      ...(at.line === at.endLine && { col: at.column, endColumn: at.endColumn }),
      title,
    };
    const list = Object.entries(properties).map(
      ([key, value]) => `${key}=${property(String(value))}`,
    );
    return `::${level} ${list.join(',')}::${lines.map(data).join('%0A')}`;
  };

  const findings = report.findings.map((finding) => {
    const steps = finding.trace.map(
      ({ file, line, note }, index) => `${index + 1}. ${view.repositoryPath(file)}:${line} ${note}`,
    );
    return annotation(finding.severity, finding, finding.rule, [finding.message, ...steps]);
  });
  const failures = report.failures.map((gap) =>
    annotation('error', gap, 'Not analysed', [gap.reason]),
  );
  const changes = changeLists(report.since).flatMap(([title, steps]) =>
    steps.map((step) => annotation('notice', step, title, [step.note])),
  );
  const summary = `${describeTotals(report)} ${describeCoverage(report.coverage)} ${counted(report.gaps.length, 'gap')}.`;
  return `${[...findings, ...failures, ...changes, visible(summary)].join('\n')}\n`;
}

function data(text: string): string {
  return visible(text).replaceAll('%', '%25');
}

function property(text: string): string {
  return data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}
