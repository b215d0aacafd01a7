import { type Location, locationKey } from '../../../analyzers/location.js';
import type { ColumnReport, Reader, SinkKind } from '../../../analyzers/report.js';
import { columnName } from '../../../rules/report-parts.js';
import type { View } from '../format.js';
import { visible } from '../text.js';
import { SINK_NAMES } from '../wording.js';

/** With more queries than this, the graph has a node per file. */
const MAX_QUERY_NODES = 20;
const UNSAFE_SINKS: SinkKind[] = ['model-with-tools', 'markup'];

/** Writers, the column, views, readers, then sinks by kind. */
export function columnGraph(column: ColumnReport, view: View): string[] {
  const ids = new Map<string, string>();
  const nodes: string[] = [];
  const edges = new Set<string>();
  const node = (role: string, label: string, open = '[', close = ']'): string => {
    const known = ids.get(role + label);
    if (known !== undefined) return known;
    const id = `${role}${ids.size}`;
    ids.set(role + label, id);
    nodes.push(`${id}${open}"${escape(label)}"${close}`);
    return id;
  };
  const isCrowded = column.writers.length + column.readers.length > MAX_QUERY_NODES;
  const query = (role: string, { file, line }: Location): string =>
    node(role, view.repositoryPath(file) + (isCrowded ? '' : `:${line}`));

  const centre = node('column', columnName(column), '[(', ')]');
  for (const writer of column.writers) edges.add(`${query('writer', writer)} --> ${centre}`);
  for (const reader of column.readers) {
    let last = centre;
    for (const name of reader.via) {
      const next = node('view', name, '[/', '/]');
      edges.add(`${last} --> ${next}`);
      last = next;
    }
    edges.add(`${last} ${arrowTo(reader)} ${query('reader', reader)}`);
  }
  const readers = new Map(column.readers.map((reader) => [locationKey(reader), reader]));
  for (const { kind, trace } of column.sinks) {
    const reader = trace[0] && readers.get(locationKey(trace[0]));
    const arrow = UNSAFE_SINKS.includes(kind) ? '==>' : '-->';
    const sink = node('sink', SINK_NAMES[kind], '([', '])');
    edges.add(`${reader ? query('reader', reader) : centre} ${arrow} ${sink}`);
  }
  return ['```mermaid', 'flowchart LR', ...[...nodes, ...edges].map((line) => `  ${line}`), '```'];
}

function arrowTo({ certainty, filterOnly }: Reader): string {
  if (certainty === 'possible') return '-. possible .->';
  return filterOnly ? '-. filter .->' : '-->';
}

/** Mermaid's entity codes leave nothing in a label to be read as syntax, HTML or markdown. */
function escape(label: string): string {
  return visible(label).replace(
    /[^\p{L}\p{N} ./:_-]|(?<![\p{L}\p{N}])_/gu,
    (character) => `#${character.codePointAt(0) ?? 0};`,
  );
}
