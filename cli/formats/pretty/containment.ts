import type { Location } from '../../../analyzers/location.js';
import type { AuthoriserReport, Report, Verdict } from '../../../analyzers/report.js';
import type { View } from '../format.js';
import { paragraphs } from '../text.js';
import { containmentFacts, containmentLists, describeVerdicts, worstFirst } from '../wording.js';
import { codeFrame, gutterOf } from './code-frame.js';
import { aside, asideList, coverage, headline } from './parts.js';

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
  const paint = view.colours[COLOURS[handler.verdict]];
  const start = firstLineOf(handler, view);
  const gutter = gutterOf(start);
  return [
    headline(handler.verdict, handler.kind, handler.name, paint, view),
    ...codeFrame(start, '', paint, view),
    ...containmentFacts(handler).map(([name, text]) =>
      aside(gutter, name.toLowerCase(), text, view),
    ),
    ...containmentLists(handler, report).flatMap(([name, steps]) =>
      asideList(gutter, name.toLowerCase(), steps, view),
    ),
  ];
}

function firstLineOf(at: Location, view: View): Location {
  if (at.endLine === at.line) return at;
  const text = view.textOf(at.file).split('\n', at.line).at(-1) ?? '';
  return { ...at, endLine: at.line, endColumn: text.trimEnd().length + 1 };
}
