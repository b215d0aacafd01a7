import { append, distinct, extended } from '../collections.js';
import { CallGraph } from '../graph/call-graph.js';
import { traceOf } from '../graph/traces.js';
import type { Sink, SinkKind } from '../report.js';
import { Databases } from '../schema/databases.js';
import type { Column, Query, Statement } from '../schema/model.js';
import { authorFinder } from '../text/authors.js';
import { holdingSteps } from '../text/exposure-traces.js';
import { compareFlows, type Flow, flowsTo } from '../text/flows.js';
import { locationOf } from '../values/site.js';
import type { TextLabel } from '../values/types.js';
import { storageKindOf, terminiOf, type Terminus } from './termini.js';

const ENDINGS: Record<SinkKind, string> = {
  'model-with-tools': 'read by a model that holds tools',
  'model-without-tools': 'read by a model that holds no tools',
  screen: 'shown as plain text',
  markup: 'rendered as markup',
  api: 'sent in a response',
  index: 'put in a search index',
  export: 'sent out of the application',
  log: 'logged',
  storage: 'stored in another column',
};

interface Arrival extends Flow, Pick<Terminus, 'kind' | 'tool'> {}

type Sql = Pick<Statement, 'kind' | 'at'> & { query: Query<unknown> };

/** Where the text of each of the given columns ends up. */
export function sinksByColumn(
  graph: CallGraph,
  databases: Databases,
  wanted: ReadonlySet<Column>,
): Map<Column, Sink[]> {
  const authorsOf = authorFinder(graph);
  const sinkOf = ({ kind, tool, label, handoff }: Arrival): Sink =>
    extended(locationOf(handoff.site), {
      kind,
      trace: [
        ...traceOf(graph, { ...label.source, filledAt: undefined }, handoff, ENDINGS[kind]),
        ...(tool ? holdingSteps(graph, authorsOf(tool), [tool]) : []),
      ],
    });
  const placeOf = ({ kind, handoff }: Arrival): string => `${kind} ${handoff.site.id}`;

  const sinks = new Map<Column, Sink[]>();
  for (const [column, arrivals] of arrivalsByColumn(graph, wanted)) {
    sinks.set(column, distinct(arrivals.sort(compareFlows), placeOf).map(sinkOf));
  }
  for (const statement of [...databases.statements, ...copyingQueries(graph)]) {
    const { at } = statement;
    for (const [column, kind] of endsOfStatement(statement)) {
      if (!wanted.has(column)) continue;
      append(sinks, column, { ...at, kind, trace: [{ ...at, note: ENDINGS[kind] }] });
    }
  }
  return sinks;
}

function arrivalsByColumn(graph: CallGraph, wanted: ReadonlySet<Column>): Map<Column, Arrival[]> {
  const arrivals = new Map<Column, Arrival[]>();
  if (wanted.size === 0) return arrivals;
  for (const { kind, occurrence, labels, target, tool } of terminiOf(graph)) {
    const isWanted = ({ source: { column } }: TextLabel): boolean =>
      column !== undefined && column !== target && wanted.has(column);
    for (const { label, handoff } of flowsTo(graph, occurrence, labels, isWanted)) {
      const { column } = label.source;
      if (column) append(arrivals, column, { label, handoff, kind, tool });
    }
  }
  return arrivals;
}

/** The queries in code whose SQL copies one column to another. */
function copyingQueries(graph: CallGraph): Sql[] {
  return graph
    .all('query')
    .filter(({ effect }) => effect.query.writes.some(({ value }) => value.origins.length > 0))
    .map(({ effect }) => ({ kind: 'job', query: effect.query, at: locationOf(effect.site) }));
}

function endsOfStatement({ kind, query }: Sql): [Column, SinkKind][] {
  if (kind === 'export' || kind === 'index') {
    return query.reads
      .filter(({ filterOnly }) => kind === 'index' || !filterOnly)
      .map(({ column }) => [column, kind]);
  }
  return query.writes.flatMap(({ column: target, value }) =>
    value.origins
      .filter(({ column, carries }) => carries === 'value' && column !== target)
      .map(({ column }): [Column, SinkKind] => [column, storageKindOf(target)]),
  );
}
