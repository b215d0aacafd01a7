import type { SinkEffect } from '../flow/effects.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import type { SinkKind } from '../report.js';
import type { Column } from '../schema/model.js';
import { writesOf } from '../values/queries.js';
import type { Label, ProposalSource } from '../values/types.js';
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

/** An effect that ends the way of the text that it is given. */
export interface Terminus {
  readonly kind: SinkKind;
  readonly occurrence: Occurrence;
  readonly labels: readonly Label[];
  /** The column that is written. */
  readonly target?: Column;
  /** The tool whose result it is. */
  readonly tool?: ProposalSource;
}

export function terminiOf(graph: CallGraph): Terminus[] {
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
        kind: storageKindOf(column),
        occurrence,
        labels: labelsInAll(value.params),
        target: column,
      })),
    ),
  ];
}

function terminiOfTool(declared: Occurrence<'tool'>): Terminus[] {
  const kind = 'model-with-tools';
  const { handlers, source: tool } = declared.effect;
  const returns = handlers.flatMap((frame) =>
    frame.effects
      .filter((effect) => effect.kind === 'return')
      .map((effect): Terminus => ({
        kind,
        tool,
        occurrence: { frame, effect },
        labels: labelsIn(effect.value),
      })),
  );
  return [...returns, { kind, occurrence: declared, labels: declared.effect.description }];
}

export function storageKindOf({ table }: Column): SinkKind {
  return table.isSearchIndex ? 'index' : 'storage';
}
