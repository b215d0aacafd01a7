import { compareLocations, type Location } from '../../analyzers/location.js';
import { columnName, locationOf } from '../report-parts.js';
import type { Comparison, NewConsumer } from './changes.js';
import { introduced, type Item } from './introduced.js';

export function newConsumers(comparison: Comparison): NewConsumer[] {
  return introduced(comparison, ({ report }) =>
    report.columns
      .filter(({ label }) => label !== 'none')
      .flatMap((column) => [
        // A query that only filtered on the column and now returns it is a new consumer.
        ...column.readers.map((at) => itemOf(columnName(column), 'reader', at, at.filterOnly)),
        ...column.sinks.map((at) => itemOf(columnName(column), at.kind, at, false)),
      ]),
  ).sort(compareLocations);
}

function itemOf(
  labelledColumn: string,
  kind: NewConsumer['kind'],
  at: Location,
  filterOnly: boolean,
): Item<NewConsumer> {
  const value = { ...locationOf(at), labelledColumn, kind };
  return { value, at, kind: [labelledColumn, kind, filterOnly].join(), gist: '' };
}
