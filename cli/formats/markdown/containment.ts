import type { Report } from '../../../analyzers/report.js';
import type { View } from '../format.js';
import { paragraphs } from '../text.js';
import { containmentFacts, containmentLists, describeVerdicts, worstFirst } from '../wording.js';
import { code, coverage, list, place, prose } from './parts.js';

export function markdownContainment(report: Report, view: View): string {
  return paragraphs([
    ['## Containment'],
    [describeVerdicts(report.authorisers)],
    ...worstFirst(report.authorisers).flatMap((handler) => [
      [`### ${handler.verdict}: ${code(handler.name)}`],
      [`The ${handler.kind} at ${place(handler, view)}.`],
      containmentFacts(handler).map(([name, text]) => `- **${name}:** ${prose(text)}`),
      ...containmentLists(handler, report).map(([name, steps]) => list(name, steps, view)),
    ]),
    ...coverage(report, view),
  ]);
}
