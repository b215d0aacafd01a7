import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Finding, Severity } from '../../../../analyzers/report.js';
import { problemOf } from '../../../../rules/report-parts.js';
import type { Context, Section, Tone } from '../context.js';
import { codeStep, excerpt, type Extent, path } from '../excerpt.js';
import { type Card, cards, type Facets, filtersFor } from '../items.js';
import { badge, code, empty, place, placeName, prose, titled } from '../parts.js';

const TONES: Record<Severity, Tone> = { error: 'danger', warning: 'caution' };
const FACETS: Facets<Finding> = { severity: (it) => it.severity, rule: (it) => it.rule };
const EXTENT: Extent = { lines: 8, around: 2 };

export function findings(context: Context): Section {
  const items = errorsFirst(context.report.findings);
  return {
    id: 'findings',
    title: context.report.since ? 'New findings' : 'Findings',
    guide: 'Each sits where its fix goes. Its path leads from the value’s source to its use.',
    count: items.length,
    filters: filtersFor(items, FACETS),
    body:
      items.length > 0
        ? cards(items, FACETS, (finding) => card(finding, context))
        : empty('No rule fired on the code that was covered.'),
  };
}

export function errorsFirst(items: Finding[]): Finding[] {
  return items.toSorted((a, b) => a.severity.localeCompare(b.severity));
}

/** From the fingerprint, so that a link to a finding still works in the next report. */
export function findingId({ fingerprint }: Pick<Finding, 'fingerprint'>): string {
  return `finding-${fingerprint}`;
}

export function severityBadge(severity: Severity, text: string = severity): Element {
  return badge(text, TONES[severity]);
}

function card(finding: Finding, context: Context): Card {
  const related = finding.related.map((step) => codeStep(step, context));
  return {
    id: findingId(finding),
    tone: TONES[finding.severity],
    heading: [
      severityBadge(finding.severity),
      code(finding.rule),
      finding.inferred && badge('inferred text', 'neutral'),
      h('span.place', placeName(finding)),
    ],
    gist: prose(problemOf(finding)),
    body: [
      h('p.fix', h('strong', 'Fix '), prose(finding.fix)),
      h(
        'div.halves',
        h(
          'div',
          titled('Where', place(finding, context), excerpt(finding, context, EXTENT)),
          related.length > 0 ? titled('Done right elsewhere', h('div.steps', related)) : undefined,
        ),
        finding.trace.length > 0 ? titled('Path', path(finding.trace, context)) : undefined,
      ),
    ],
  };
}
