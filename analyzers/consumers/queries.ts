import { append, distinct, extended, groupBy } from '../collections.js';
import { CallGraph } from '../graph/call-graph.js';
import { compareLocations, type Location, locationKey } from '../location.js';
import type { Reader, Writer } from '../report.js';
import { Databases } from '../schema/databases.js';
import { type Column, columnInWords, type Operand, type Query } from '../schema/model.js';
import { describeText } from '../text/flows.js';
import { carriesText } from '../values/labels.js';
import { writesOf } from '../values/queries.js';
import { constantsOf } from '../values/selections.js';
import { locationOf } from '../values/site.js';
import type { Label, Value } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { sitesOfQuery } from './query-sites.js';

/** Replaces stand-ins. */
type Resolve = (labels: readonly Label[]) => readonly Label[];

/** The queries and SQL statements that read and write each of the given columns. */
export class ColumnQueries {
  private readonly readers = new Map<Column, Reader[]>();
  private readonly writers = new Map<Column, Writer[]>();

  constructor(
    graph: CallGraph,
    databases: Databases,
    private readonly wanted: ReadonlySet<Column>,
  ) {
    for (const occurrence of graph.all('query')) {
      const locate = (): Location[] => sitesOfQuery(graph, occurrence).map(locationOf);
      this.add(occurrence.effect.query, locate, (labels) =>
        graph.arrivalsIn(occurrence.frame, labels).map(({ label }) => label),
      );
    }
    for (const { query, at } of databases.statements) {
      this.add(
        query,
        () => [at],
        (labels) => labels,
      );
    }
    for (const column of wanted) {
      for (const at of databases.mentions(column)) {
        append(this.readers, column, {
          ...at,
          implicit: false,
          filterOnly: false,
          certainty: 'possible',
          via: [],
        });
      }
    }
  }

  readersOf(column: Column): Reader[] {
    // One query may be run in several ways, and the one that shows most speaks for it.
    const isPossible = ({ certainty }: Reader): number => Number(certainty === 'possible');
    const readers = (this.readers.get(column) ?? []).toSorted(
      (a, b) =>
        compareLocations(a, b) ||
        Number(a.filterOnly) - Number(b.filterOnly) ||
        isPossible(a) - isPossible(b),
    );
    return distinct(readers, locationKey);
  }

  writersOf(column: Column): Writer[] {
    const places = groupBy(this.writers.get(column) ?? [], locationKey);
    return [...places.values()]
      .map((ways) => ({
        ...ways[0],
        stores: [...new Set(ways.flatMap(({ stores }) => stores))].sort(),
      }))
      .sort(compareLocations);
  }

  private add(query: Query<Value>, locate: () => Location[], resolve: Resolve): void {
    const reads = query.reads.filter(({ column }) => this.wanted.has(column));
    const writes = writesOf(query).filter(({ column }) => this.wanted.has(column));
    if (reads.length + writes.length === 0) return;
    for (const at of locate()) {
      for (const { column, implicit, filterOnly, certainty, via } of reads) {
        append(this.readers, column, extended(at, { implicit, filterOnly, certainty, via }));
      }
      for (const { column, value } of writes) {
        append(this.writers, column, extended(at, { stores: authorsIn(value, resolve) }));
      }
    }
  }
}

function authorsIn(operand: Operand<Value>, resolve: Resolve): string[] {
  const copied = operand.origins.map(({ column }) => columnInWords(column));
  const given = resolve(labelsInAll(operand.params)).flatMap((label) => authorOf(label) ?? []);
  return constantsOf(operand) && given.length === 0 ? ['a constant'] : [...copied, ...given];
}

function authorOf(label: Label): string | undefined {
  if (carriesText(label)) return describeText(label);
  if (label.kind === 'proposal') return "a model's words";
  if (label.kind === 'outside') return 'input from a caller';
  return label.kind === 'stored' ? 'text from another column' : undefined;
}
