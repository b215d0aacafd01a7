import type * as Sarif from 'sarif';
import type { Location, Step } from '../../analyzers/location.js';
import type { Finding, Report } from '../../analyzers/report.js';
import { allRules } from '../../rules/all-rules.js';
import { version } from '../../rules/package-info.js';
import type { RuleInfo } from '../../rules/suppression-findings.js';
import type { View } from './format.js';
import { json } from './json.js';
import { abridge } from './trace.js';

/** GitHub rejects a file with more results, and shows no more steps or locations than these. */
const MAX_RESULTS = 25_000;
const MAX_STEPS = 1000;
const MAX_RELATED = 100;
const MAX_NOTIFICATIONS = 1000;

export function sarif(report: Report, view: View): string {
  const errorsFirst = report.findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const notifications = report.gaps.slice(0, MAX_NOTIFICATIONS).map((gap): Sarif.Notification => ({
    level: 'note',
    message: messageOf(gap.reason),
    locations: [locationOf(gap, view)],
  }));
  if (errorsFirst.length > MAX_RESULTS) {
    const text = `Only ${MAX_RESULTS} of ${errorsFirst.length} findings are listed.`;
    notifications.push({ level: 'warning', message: { text } });
  }
  const log: Sarif.Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: { name: 'trustlint', semanticVersion: version, rules: allRules.map(ruleOf) },
        },
        columnKind: 'utf16CodeUnits',
        results: errorsFirst.slice(0, MAX_RESULTS).map((finding) => resultOf(finding, view)),
        invocations: [
          {
            executionSuccessful: report.failures.length === 0,
            toolExecutionNotifications: notifications,
          },
        ],
        properties: { coverage: report.coverage },
      },
    ],
  };
  return json(log);
}

function ruleOf({ name, description, severity }: RuleInfo): Sarif.ReportingDescriptor {
  return {
    id: name,
    shortDescription: { text: description },
    fullDescription: { text: description },
    help: { text: `${description} See docs/rules/${name}.md in the trustlint package.` },
    defaultConfiguration: { level: severity },
    properties: {
      tags: ['security'],
      precision: 'high',
      'security-severity': severity === 'error' ? '8.0' : '5.0',
    },
  };
}

function resultOf(finding: Finding, view: View): Sarif.Result {
  const stepOf = (step: Step): Sarif.Location => ({
    ...locationOf(step, view),
    message: messageOf(step.note),
  });
  const steps = abridge(finding.trace, MAX_STEPS).map(({ step }) => ({ location: stepOf(step) }));
  const related = finding.related.slice(0, MAX_RELATED);
  const links = related.map(({ note }, index) => ` See [${messageOf(note).text}](${index + 1}).`);
  return {
    ruleId: finding.rule,
    ruleIndex: allRules.findIndex(({ name }) => name === finding.rule),
    level: finding.severity,
    message: { text: messageOf(finding.message).text + links.join('') },
    locations: [locationOf(finding, view)],
    // GitHub works out `primaryLocationLineHash` on upload, and warns about any other value.
    partialFingerprints: { 'trustlint/v1': finding.fingerprint },
    ...(steps.length > 0 && { codeFlows: [{ threadFlows: [{ locations: steps }] }] }),
    relatedLocations: related.map((step, index) => ({ id: index + 1, ...stepOf(step) })),
  };
}

function locationOf(at: Location, view: View): Sarif.Location {
  const uri = view.repositoryPath(at.file).split('/').map(encodeURIComponent).join('/');
  const { line: startLine, column: startColumn, endLine, endColumn } = at;
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine, startColumn, endLine, endColumn },
    },
  };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}
