import type { Report } from '../../analyzers/report.js';
import type { View } from './format.js';
import { json } from './json.js';

/** A GitLab Code Quality report. */
export function gitlab({ findings }: Report, view: View): string {
  return json(
    findings.map(({ message, rule, fingerprint, severity, file, line, endLine }) => ({
      description: message,
      check_name: rule,
      fingerprint,
      severity: severity === 'error' ? 'critical' : 'minor',
      location: { path: view.repositoryPath(file), lines: { begin: line, end: endLine } },
    })),
  );
}
