import { stringify } from 'csv-stringify/sync';
import type { Location } from '../../analyzers/location.js';
import type { Report } from '../../analyzers/report.js';
import { visible } from './text.js';

const COLUMNS = [
  'table',
  'column',
  'database',
  'label',
  'role',
  'file',
  'line',
  'kind',
  'implicit',
  'filterOnly',
  'certainty',
  'via',
  'stores',
];

/** One row for each writer, reader and sink. */
export function csv({ columns }: Report): string {
  const rows = columns.flatMap(({ table, column, database, label, writers, readers, sinks }) => {
    const row = (role: string, at: Location, extra: object = {}): object => ({
      ...at,
      ...extra,
      table,
      column,
      database,
      label,
      role,
    });
    return [
      ...writers.map((writer) => row('writer', writer, { stores: writer.stores.join('; ') })),
      ...readers.map((reader) => row('reader', reader, { via: reader.via.join(' > ') })),
      ...sinks.map((sink) => row('sink', sink)),
    ];
  });
  return stringify(rows, {
    header: true,
    columns: COLUMNS,
    escape_formulas: true,
    cast: { boolean: String, string: visible },
  });
}
