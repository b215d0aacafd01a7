import type { ColumnReport, Report } from '../../../analyzers/report.js';
import { columnName } from '../../../rules/report-parts.js';
import type { View } from '../format.js';
import { paragraphs, visible } from '../text.js';
import { consumerLists, describeColumn, NO_COLUMNS } from '../wording.js';
import { coverage, indented, list } from './parts.js';

export function prettyConsumers(report: Report, view: View): string {
  return paragraphs([
    ...report.columns.map((column) => section(column, view)),
    report.columns.length === 0 ? [NO_COLUMNS] : [],
    coverage(report, view),
  ]);
}

function section(column: ColumnReport, view: View): string[] {
  const name = view.colours.bold(visible(columnName(column)));
  return [
    `column ${name} (${visible(describeColumn(column))})`,
    ...indented(consumerLists(column).flatMap(([heading, steps]) => list(heading, steps, view))),
  ];
}
