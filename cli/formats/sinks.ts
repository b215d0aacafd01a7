import { groupBy } from '../../analyzers/collections.js';
import { locationKey } from '../../analyzers/location.js';
import type { ColumnReport, Sink, SinkKind } from '../../analyzers/report.js';
import { SINK_NAMES } from './wording.js';

const UNSAFE_SINKS: SinkKind[] = ['model-with-tools', 'markup'];

export function isUnsafe({ kind }: Sink): boolean {
  return UNSAFE_SINKS.includes(kind);
}

/** The unsafe kinds first. */
export function sinksByKind({ sinks }: ColumnReport): [Sink, ...Sink[]][] {
  const kinds = [...UNSAFE_SINKS, ...Object.keys(SINK_NAMES)];
  const sorted = sinks.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  return [...groupBy(sorted, ({ kind }) => kind).values()];
}

/** The `locationKey` of the query that a sink's text comes from. */
export function readerKey({ trace: [query] }: Sink): string {
  return query ? locationKey(query) : '';
}
