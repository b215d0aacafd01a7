import { distinct } from '../collections.js';
import type { Columns } from '../flow/program/columns.js';
import { CallGraph } from '../graph/call-graph.js';
import { compareLocations, locationKey } from '../location.js';
import type { ColumnReport } from '../report.js';
import { qualifiedName } from '../schema/model.js';
import { ColumnQueries } from './queries.js';
import { sinksByColumn } from './sinks.js';

/** Reports on the columns that were asked about, or else on every labelled or inferred one. */
export function columnReports(graph: CallGraph, columns: Columns): ColumnReport[] {
  const { databases, watched } = columns;
  const listed = databases.all.flatMap((catalogue) =>
    catalogue
      .tables()
      .flatMap((table) => table.columns)
      .flatMap((column) => {
        const grade = columns.gradeOf(column, catalogue);
        const isWanted =
          watched.size > 0 ? watched.has(column) : grade && column.table.kind === 'table';
        return isWanted ? { column, grade, catalogue } : [];
      }),
  );
  const wanted = new Set(listed.map(({ column }) => column));
  const queries = new ColumnQueries(graph, databases, wanted);
  const sinks = sinksByColumn(graph, databases, wanted);
  return listed
    .sort((a, b) => (qualifiedName(a.column) < qualifiedName(b.column) ? -1 : 1))
    .map(({ column, grade, catalogue }) => ({
      table: column.table.name,
      column: column.name,
      ...(databases.all.length > 1 && { database: catalogue.folder }),
      label: grade === 'declared' || grade === 'inferred' ? grade : 'none',
      writers: queries.writersOf(column),
      readers: queries.readersOf(column),
      sinks: distinct(sinks.get(column) ?? [], (it) => `${it.kind} ${locationKey(it)}`).sort(
        compareLocations,
      ),
    }));
}
