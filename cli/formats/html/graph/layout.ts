import dagre from '@dagrejs/dagre';
import { groupBy } from '../../../../analyzers/collections.js';
import type { Flow, FlowEdge, FlowNode } from './flow.js';

export const NODE_HEIGHT = 42;
const PAGE_WIDTH = 1040;
const MIN_SPACING = 48;
const MAX_SPACING = 130;

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** `x` and `y` are of the centre. */
  nodes: (FlowNode & Box)[];
  /** A hop bridges the space between two columns of nodes. */
  edges: (FlowEdge & { hops: [Point, Point][] })[];
}

type Box = Point & { width: number };

/** The part of dagre's graph that is used here. Its own types do not resolve under NodeNext. */
interface DagreGraph {
  setGraph(settings: object): void;
  setNode(id: string, size: object): void;
  setEdge(from: string, to: string, settings: object): void;
  graph(): { width: number; height: number };
  node(id: string): Box;
  edge(from: string, to: string): { points: Point[] };
}

const { graphlib, layout } = dagre as {
  graphlib: { Graph: new () => DagreGraph };
  layout: (graph: DagreGraph) => void;
};

/** Left to right, with the nodes of each role in a column of their own. */
export function layOut(flow: Flow, widthOf: (node: FlowNode) => number): Layout {
  const rankOf = ranksIn(flow);
  const widths = new Map(
    [...groupBy(flow.nodes, rankOf)].map(([rank, nodes]) => [
      rank,
      Math.max(...nodes.map(widthOf)),
    ]),
  );
  const widthAt = (rank: number): number => widths.get(rank) ?? 0;

  const graph = new graphlib.Graph();
  const ranksep = spacingFor([...widths.values()]);
  graph.setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 10, ranksep, marginx: 2, marginy: 2 });
  for (const node of flow.nodes) {
    graph.setNode(node.id, { width: widthAt(rankOf(node)), height: NODE_HEIGHT });
  }
  // Dagre stacks from the bottom, and the first edges, which are the worst, belong at the top.
  for (const { from, to } of flow.edges.toReversed()) {
    graph.setEdge(from.id, to.id, { minlen: Math.max(1, rankOf(to) - rankOf(from)) });
  }
  layout(graph);

  const boxOf = ({ id }: FlowNode): Box => graph.node(id);
  const hopsOf = ({ from, to }: FlowEdge): [Point, Point][] => {
    const { points } = graph.edge(from.id, to.id);
    // Dagre puts a point in every column that an edge crosses, and one between each two columns.
    const crossings = points
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1)
      .map((point, index) => ({ ...point, width: widthAt(rankOf(from) + index + 1) }));
    const stops = [...crossings, boxOf(to)];
    return stops.map((stop, index) => [side(stops[index - 1] ?? boxOf(from), 1), side(stop, -1)]);
  };
  const { width, height } = graph.graph();
  return {
    width,
    height,
    nodes: flow.nodes.map((node) => ({ ...boxOf(node), ...node })),
    edges: flow.edges.map((edge) => ({ ...edge, hops: hopsOf(edge) })),
  };
}

function spacingFor(widths: number[]): number {
  const spare = widths.reduce((left, width) => left - width, PAGE_WIDTH);
  return Math.min(MAX_SPACING, Math.max(MIN_SPACING, Math.floor(spare / (widths.length - 1))));
}

function side({ x, y, width }: Box, direction: 1 | -1): Point {
  return { x: x + (direction * width) / 2, y };
}

/** Views over views take a column each. */
function ranksIn({ nodes, edges }: Flow): (node: FlowNode) => number {
  const views = nodes.filter(({ role }) => role === 'view');
  const depths = new Map<FlowNode, number>();
  const depthOf = (node: FlowNode): number => depths.get(node) ?? 0;
  const edgesIntoViews = edges.filter(({ to }) => to.role === 'view');
  for (let round = 0; round < views.length; round++) {
    for (const { from, to } of edgesIntoViews) {
      depths.set(to, Math.max(depthOf(to), depthOf(from) + 1));
    }
  }
  const readers = Math.max(0, ...depths.values()) + 1;
  const ranks = { writer: -1, column: 0, reader: readers, sink: readers + 1 };
  return (node) => (node.role === 'view' ? depthOf(node) : ranks[node.role]);
}
