import type { Element } from 'hast';
import { h } from 'hastscript';
import { compareLocations, type Location } from '../../../../analyzers/location.js';
import type { ColumnReport } from '../../../../analyzers/report.js';
import { columnName } from '../../../../rules/report-parts.js';
import { isUnsafe, sinksByKind } from '../../sinks.js';
import { visible } from '../../text.js';
import { describeColumn, SINK_NAMES } from '../../wording.js';
import type { Context, Section, Tone } from '../context.js';
import { path } from '../excerpt.js';
import { drawGraph, legend } from '../graph/draw.js';
import { type FlowNode, flowOf, type Member } from '../graph/flow.js';
import { type Card, cards, type Facets, filtersFor } from '../items.js';
import { badge, code, empty, place, placeName, prose, titled } from '../parts.js';
import { severityBadge } from './findings.js';

export const NO_COLUMNS = 'No column is labelled or inferred to hold untrusted text.';

const MAX_UNFOLDED_MEMBERS = 3;
/** Of each harmless kind of sink. There can be thousands, and code is most of the file's size. */
const MAX_PATHS_WITH_CODE = 10;
const FACETS: Facets<ColumnReport> = {
  reach: (it) => (toneOf(it) === 'danger' ? 'reaches tools or markup' : 'reaches neither'),
  label: (it) => it.label,
};

export function columns(context: Context): Section {
  const items = mostExposedFirst(context.report.columns);
  return {
    id: 'columns',
    title: 'Columns',
    guide: 'Who writes each column that holds attacker text, who reads it, and where it ends up.',
    count: items.length,
    filters: filtersFor(items, FACETS),
    body:
      items.length > 0
        ? cards(items, FACETS, (column, index) => card(column, index, context))
        : empty(NO_COLUMNS),
  };
}

export function mostExposedFirst(items: ColumnReport[]): ColumnReport[] {
  const unsafeIn = ({ sinks }: ColumnReport): number => sinks.filter(isUnsafe).length;
  return items.toSorted((a, b) => unsafeIn(b) - unsafeIn(a) || b.sinks.length - a.sinks.length);
}

export function columnId(rank: number): string {
  return `column-${rank + 1}`;
}

/** The kinds of sink that a column reaches, the worst first. */
export function destinationBadges(column: ColumnReport): Element[] {
  if (column.sinks.length === 0) return [badge('no sink seen', 'neutral')];
  return sinksByKind(column).map(([sink]) =>
    badge(SINK_NAMES[sink.kind], isUnsafe(sink) ? 'danger' : 'neutral'),
  );
}

function toneOf({ sinks }: ColumnReport): Tone {
  return sinks.some(isUnsafe) ? 'danger' : 'neutral';
}

function card(column: ColumnReport, rank: number, context: Context): Card {
  const id = columnId(rank);
  const flow = flowOf(column, id);
  const list = (heading: string, role: FlowNode['role']): Element => {
    const groups = flow.nodes
      .filter((node) => node.role === role)
      .map((node) => contents(node, context));
    return titled(heading, groups.length > 0 ? groups : h('p.aside', 'None seen.'));
  };
  return {
    id,
    tone: toneOf(column),
    heading: [code(columnName(column)), h('span.badges', destinationBadges(column))],
    gist: visible(describeColumn(column)),
    body: [
      h('figure', h('div.scroll', drawGraph(flow, columnName(column))), legend()),
      h(
        'div.halves',
        h('div', list('Writers', 'writer'), list('Readers', 'reader')),
        list('Sinks', 'sink'),
      ),
    ],
  };
}

/** What a node of the graph stands for. The node links here. */
function contents(node: FlowNode, context: Context): Element {
  const withoutCode = { ...context, linesOf: () => [] };
  const entries = node.members.map((member, index) =>
    entry(member, node.manner === 'unsafe' || index < MAX_PATHS_WITH_CODE ? context : withoutCode),
  );
  if (entries.length <= MAX_UNFOLDED_MEMBERS) return h('div.members', { id: node.id }, entries);
  const summary = h(
    'summary',
    h('strong', visible(node.title)),
    ' ',
    h('span.aside', visible(node.detail)),
  );
  return h('details.folded.members', { id: node.id }, summary, entries);
}

function entry(member: Member, context: Context): Element {
  const isHere = (at: Location): boolean => compareLocations(at, member) === 0;
  const { findings, since } = context.report;
  const note = h(
    'span',
    prose(member.note),
    since?.consumers.some(isHere) ? badge('new', 'accent') : undefined,
    findings.filter(isHere).map(({ severity, rule }) => severityBadge(severity, rule)),
  );
  if (!member.trace?.length) return h('div.placed', place(member, context), note);
  const heading = h('span.placed', note, h('span.place', placeName(member)));
  return h('details.sink-path', h('summary', heading), path(member.trace, context));
}
