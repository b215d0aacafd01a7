import { posix } from 'node:path';
import { type Location, locationKey, type Step } from '../../../../analyzers/location.js';
import { folderOf } from '../../../../analyzers/project/paths.js';
import type { ColumnReport, Reader } from '../../../../analyzers/report.js';
import { isUnsafe, readerKey, sinksByKind } from '../../sinks.js';
import { counted } from '../../text.js';
import { consumerLists, describeReader, SINK_NAMES } from '../../wording.js';
import { commonPath, gather } from './grouping.js';

const MAX_NODES_PER_KIND = 7;
const MAX_VIEWS = 6;

/** Where a column's text comes from and goes, in few enough nodes to read. */
export interface Flow {
  nodes: FlowNode[];
  edges: FlowEdge[];
}

export interface FlowNode {
  id: string;
  role: 'writer' | 'column' | 'view' | 'reader' | 'sink';
  title: string;
  detail: string;
  manner: Manner;
  members: Member[];
}

export interface Member extends Step {
  trace?: Step[];
}

export interface FlowEdge {
  from: FlowNode;
  to: FlowNode;
  manner: Manner;
}

/** An edge that several readers share is drawn as the first of these that any of them is. */
const MANNERS = ['unsafe', 'certain', 'possible', 'filter'] as const;
export type Manner = (typeof MANNERS)[number];

const READER_NOUNS: Record<Manner, string> = {
  unsafe: 'unsafe reader',
  certain: 'reader',
  possible: 'possible reader',
  filter: 'filter',
};

/** Each node's id starts with `prefix`. */
export function flowOf(column: ColumnReport, prefix: string): Flow {
  const graph = new FlowBuilder(prefix);
  const centre = graph.add({ role: 'column', title: column.column, detail: column.table });

  const writers = new Map(consumerLists(column)).get('Writers') ?? [];
  for (const members of gather(writers, MAX_NODES_PER_KIND, () => '')) {
    const writer = graph.add({ role: 'writer', ...labelOf(members, 'writer'), members });
    graph.link(writer, centre, 'certain');
  }

  const nodeOfReader = addReaders(graph, centre, column);
  for (const sinks of sinksByKind(column)) {
    const title = SINK_NAMES[sinks[0].kind];
    const manner = isUnsafe(sinks[0]) ? 'unsafe' : 'certain';
    const members = sinks.map((sink) => ({ ...sink, note: title }));
    const detail = counted(sinks.length, 'place');
    const node = graph.add({ role: 'sink', title, detail, manner, members });
    for (const sink of sinks) graph.link(nodeOfReader.get(readerKey(sink)) ?? centre, node, manner);
  }
  return graph.flow();
}

/** Adds the views and readers, and gives the node of each reader by its location. */
function addReaders(
  graph: FlowBuilder,
  centre: FlowNode,
  { readers, sinks }: ColumnReport,
): Map<string, FlowNode> {
  const unsafeReaders = new Set(sinks.filter(isUnsafe).map(readerKey));
  const mannerOf = (reader: Reader): Manner => {
    if (reader.certainty === 'possible') return 'possible';
    if (unsafeReaders.has(locationKey(reader))) return 'unsafe';
    return reader.filterOnly ? 'filter' : 'certain';
  };
  const viewCount = new Set(readers.flatMap(({ via }) => via)).size;
  const viewsOf = ({ via }: Reader): string[] =>
    viewCount > MAX_VIEWS && via.length > 0 ? [counted(viewCount, 'view')] : via;
  const laneOf = (reader: Reader): string => JSON.stringify([mannerOf(reader), viewsOf(reader)]);

  // Unsafe readers are gathered apart, so that a crowd of harmless ones cannot hide them.
  const groups = [true, false].flatMap((unsafe) =>
    gather(
      readers.filter((reader) => (mannerOf(reader) === 'unsafe') === unsafe),
      MAX_NODES_PER_KIND,
      laneOf,
    ),
  );
  const nodeOfReader = new Map<string, FlowNode>();
  const rankOf = ([first]: [Reader, ...Reader[]]): number => MANNERS.indexOf(mannerOf(first));
  for (const group of groups.sort((a, b) => rankOf(a) - rankOf(b))) {
    const manner = mannerOf(group[0]);
    const members = group.map((reader) => ({ ...reader, note: describeReader(reader) }));
    const node = graph.add({
      role: 'reader',
      ...labelOf(group, READER_NOUNS[manner]),
      manner,
      members,
    });
    const route = [...viewsOf(group[0]).map((name) => graph.view(name)), node];
    for (const [index, to] of route.entries()) graph.link(route[index - 1] ?? centre, to, manner);
    for (const reader of group) nodeOfReader.set(locationKey(reader), node);
  }
  return nodeOfReader;
}

function labelOf(
  group: [Location, ...Location[]],
  noun: string,
): { title: string; detail: string } {
  const [{ file, line }] = group;
  if (group.length === 1) {
    return { title: `${posix.basename(file)}:${line}`, detail: folderOf(file) };
  }
  const files = new Set(group.map((at) => at.file));
  return {
    title: counted(group.length, noun),
    detail: commonPath(group) || `in ${files.size} files`,
  };
}

class FlowBuilder {
  private readonly nodes: FlowNode[] = [];
  private readonly edges = new Map<string, FlowEdge>();

  constructor(private readonly prefix: string) {}

  add(parts: Pick<FlowNode, 'role' | 'title' | 'detail'> & Partial<FlowNode>): FlowNode {
    const id = `${this.prefix}-${this.nodes.length}`;
    const node: FlowNode = { id, manner: 'certain', members: [], ...parts };
    this.nodes.push(node);
    return node;
  }

  view(title: string): FlowNode {
    const known = this.nodes.find((node) => node.role === 'view' && node.title === title);
    return known ?? this.add({ role: 'view', title, detail: '' });
  }

  link(from: FlowNode, to: FlowNode, manner: Manner): void {
    const key = `${from.id} ${to.id}`;
    const known = this.edges.get(key);
    if (from === to || (known && MANNERS.indexOf(known.manner) <= MANNERS.indexOf(manner))) return;
    this.edges.set(key, { from, to, manner });
  }

  flow(): Flow {
    return { nodes: this.nodes, edges: [...this.edges.values()] };
  }
}
