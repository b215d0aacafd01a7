import type { Report } from '../../../analyzers/report.js';
import { columnName } from '../../../rules/report-parts.js';
import type { View } from '../format.js';
import { paragraphs } from '../text.js';
import { consumerLists, describeColumn, NO_COLUMNS } from '../wording.js';
import { columnGraph } from './mermaid.js';
import { code, coverage, list, prose } from './parts.js';

export function markdownConsumers(report: Report, view: View): string {
  return paragraphs([
    ['## Column consumers'],
    report.columns.length === 0 ? [prose(NO_COLUMNS)] : [],
    ...report.columns.flatMap((column) => [
      [`### ${code(columnName(column))}`],
      [prose(describeColumn(column))],
      columnGraph(column, view),
      ...consumerLists(column).map(([heading, steps]) => list(heading, steps, view)),
    ]),
    ...coverage(report, view),
  ]);
}
