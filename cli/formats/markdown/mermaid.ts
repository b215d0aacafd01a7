import { type Location, locationKey } from '../../../analyzers/location.js';
import type { ColumnReport, Reader } from '../../../analyzers/report.js';
import { columnName } from '../../../rules/report-parts.js';
import type { View } from '../format.js';
import { isUnsafe, readerKey } from '../sinks.js';
import { visible } from '../text.js';
import { SINK_NAMES } from '../wording.js';

/** With more queries than this, the graph has a node per file. */
const MAX_QUERY_NODES = 20;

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
  for (const sink of column.sinks) {
    const reader = readers.get(readerKey(sink));
    const arrow = isUnsafe(sink) ? '==>' : '-->';
    const end = node('sink', SINK_NAMES[sink.kind], '([', '])');
    edges.add(`${reader ? query('reader', reader) : centre} ${arrow} ${end}`);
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
