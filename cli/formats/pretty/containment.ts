import type { AuthoriserReport, Report, Verdict } from '../../../analyzers/report.js';
import type { View } from '../format.js';
import { paragraphs, visible } from '../text.js';
import { containmentFacts, containmentLists, describeVerdicts, worstFirst } from '../wording.js';
import { coverage, indented, list, place } from './parts.js';

const COLOURS: Record<Verdict, 'red' | 'yellow' | 'green' | 'dim'> = {
  'not-reducible': 'red',
  uncontained: 'red',
  unknown: 'yellow',
  'human-gated': 'green',
  contained: 'green',
  'not-privileged': 'dim',
};

export function prettyContainment(report: Report, view: View): string {
  return paragraphs([
    ...worstFirst(report.authorisers).map((handler) => section(handler, report, view)),
    coverage(report, view),
    [view.colours.bold(describeVerdicts(report.authorisers))],
  ]);
}

function section(handler: AuthoriserReport, report: Report, view: View): string[] {
  const { bold } = view.colours;
  const verdict = bold(view.colours[COLOURS[handler.verdict]](handler.verdict));
  return [
    `${verdict}: ${handler.kind} ${bold(visible(handler.name))}  ${place(handler, view)}`,
    ...indented([
      ...containmentFacts(handler).map(([name, text]) => `${bold(`${name}:`)} ${visible(text)}`),
      ...containmentLists(handler, report).flatMap(([name, steps]) => list(name, steps, view)),
    ]),
  ];
}
