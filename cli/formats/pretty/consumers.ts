import type { ColumnReport, Report, Sink } from '../../../analyzers/report.js';
import { columnName } from '../../../rules/report-parts.js';
import type { View } from '../format.js';
import { paragraphs, visible } from '../text.js';
import { consumerLists, describeColumn, NO_COLUMNS, SINK_NAMES } from '../wording.js';
import { asideList, coverage } from './parts.js';

export function prettyConsumers(report: Report, view: View): string {
  return paragraphs([
    ...report.columns.map((column) => section(column, view)),
    report.columns.length === 0 ? [NO_COLUMNS] : [],
    coverage(report, view),
  ]);
}

function section(column: ColumnReport, view: View): string[] {
  const paint = column.label === 'none' ? view.colours.green : view.colours.yellow;
  const name = view.colours.bold(`${paint('column')}: ${visible(columnName(column))}`);
  const sinks = column.sinks.map((sink) => ({ ...sink, note: describeSink(sink, view) }));
  const lists = new Map([...consumerLists(column), ['Sinks', sinks]]);
  return [
    `${name} (${visible(describeColumn(column))})`,
    ...[...lists].flatMap(([heading, steps]) => asideList(' ', heading.toLowerCase(), steps, view)),
  ];
}

/** Names the query when it is in another file, where nobody would think to look. */
function describeSink({ file, kind, trace: [read] }: Sink, view: View): string {
  if (!read || read.file === file) return SINK_NAMES[kind];
  return `${SINK_NAMES[kind]}, read at ${view.localPath(read.file)}:${read.line}`;
}
