import { append, distinct } from '../collections.js';
import { writesOf } from '../containment/acts.js';
import type { SinkEffect } from '../flow/effects.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { traceOf } from '../graph/traces.js';
import type { Sink, SinkKind } from '../report.js';
import { Databases } from '../schema/databases.js';
import type { Column, Query, Statement } from '../schema/model.js';
import { authorFinder } from '../text/authors.js';
import { holdingSteps } from '../text/exposure-traces.js';
import { compareFlows, type Flow, flowsTo } from '../text/flows.js';
import { locationOf } from '../values/site.js';
import type { Label, ProposalSource, TextLabel } from '../values/types.js';
import { labelsIn, labelsInAll } from '../values/value.js';

const KINDS: Record<SinkEffect['sink'], SinkKind> = {
  html: 'markup',
  markdown: 'markup',
  api: 'api',
  screen: 'screen',
  index: 'index',
  queue: 'export',
  file: 'export',
  request: 'export',
  log: 'log',
};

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

/** An effect that ends the way of the text that it is given. */
interface Terminus {
  readonly kind: SinkKind;
  readonly occurrence: Occurrence;
  readonly labels: readonly Label[];
  /** The column that is written. */
  readonly target?: Column;
  /** The tool whose result it is. */
  readonly tool?: ProposalSource;
}

interface Arrival extends Flow, Pick<Terminus, 'kind' | 'tool'> {}

/** Where the text of each of the given columns ends up. */
export function sinksByColumn(
  graph: CallGraph,
  databases: Databases,
  wanted: ReadonlySet<Column>,
): Map<Column, Sink[]> {
  const arrivals = new Map<Column, Arrival[]>();
  for (const { kind, occurrence, labels, target, tool } of wanted.size > 0
    ? terminiOf(graph)
    : []) {
    const isWanted = ({ source: { column } }: TextLabel): boolean =>
      column !== undefined && column !== target && wanted.has(column);
    for (const flow of flowsTo(graph, occurrence, labels, isWanted)) {
      const { column } = flow.label.source;
      if (column) append(arrivals, column, { ...flow, kind, tool });
    }
  }
  const authorsOf = authorFinder(graph);
  const sinks = new Map<Column, Sink[]>();
  for (const [column, all] of arrivals) {
    const places = distinct(
      all.sort(compareFlows),
      ({ kind, handoff }) => `${kind} ${handoff.site.id}`,
    );
    sinks.set(
      column,
      places.map(({ kind, tool, label, handoff }) => ({
        ...locationOf(handoff.site),
        kind,
        trace: [
          ...traceOf(graph, label.source, handoff, ENDINGS[kind]),
          ...(tool ? holdingSteps(graph, authorsOf(tool), [tool]) : []),
        ],
      })),
    );
  }
  const inCode = graph
    .all('query')
    .filter(({ effect }) => effect.query.writes.some(({ value }) => value.origins.length > 0));
  const copies = inCode.map(({ effect }) => ({
    kind: 'job' as const,
    query: effect.query,
    at: locationOf(effect.site),
  }));
  for (const statement of [...databases.statements, ...copies]) {
    for (const [column, kind] of endsOfStatement(statement)) {
      const { at } = statement;
      if (wanted.has(column)) {
        append(sinks, column, { ...at, kind, trace: [{ ...at, note: ENDINGS[kind] }] });
      }
    }
  }
  return sinks;
}

function terminiOf(graph: CallGraph): Terminus[] {
  return [
    ...graph.all('sink').map((occurrence) => ({
      kind: KINDS[occurrence.effect.sink],
      occurrence,
      labels: occurrence.effect.labels,
    })),
    ...graph.all('model').map((occurrence): Terminus => {
      const { tools, texts } = occurrence.effect;
      return {
        kind: tools.length > 0 ? 'model-with-tools' : 'model-without-tools',
        occurrence,
        labels: texts,
      };
    }),
    ...graph.all('tool').flatMap(terminiOfTool),
    ...graph
      .all('return')
      .filter(({ effect }) => effect.facts.some(({ kind }) => kind === 'dispatch'))
      .map((occurrence): Terminus => ({
        kind: 'model-with-tools',
        occurrence,
        labels: labelsIn(occurrence.effect.value),
      })),
    ...graph.all('query').flatMap((occurrence) =>
      writesOf(occurrence.effect.query).map(({ column, value }): Terminus => ({
        kind: column.table.isSearchIndex ? 'index' : 'storage',
        occurrence,
        labels: labelsInAll(value.params),
        target: column,
      })),
    ),
  ];
}

function terminiOfTool(declared: Occurrence<'tool'>): Terminus[] {
  const kind = 'model-with-tools';
  const returns = declared.effect.handlers.flatMap((frame) =>
    frame.effects.flatMap((effect): Terminus[] =>
      effect.kind === 'return'
        ? [
            {
              kind,
              tool: declared.effect.source,
              occurrence: { frame, effect },
              labels: labelsIn(effect.value),
            },
          ]
        : [],
    ),
  );
  return [...returns, { kind, occurrence: declared, labels: declared.effect.description }];
}

function endsOfStatement({
  kind,
  query,
}: {
  kind: Statement['kind'];
  query: Query<unknown>;
}): [Column, SinkKind][] {
  if (kind === 'export' || kind === 'index') {
    return query.reads
      .filter(({ filterOnly }) => kind === 'index' || !filterOnly)
      .map(({ column }) => [column, kind]);
  }
  return query.writes.flatMap(({ column: target, value }) =>
    value.origins
      .filter(({ column, carries }) => carries === 'value' && column !== target)
      .map(({ column }): [Column, SinkKind] => [
        column,
        target.table.isSearchIndex ? 'index' : 'storage',
      ]),
  );
}
