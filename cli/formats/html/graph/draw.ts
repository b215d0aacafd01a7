import type { Element } from 'hast';
import { h, s } from 'hastscript';
import stringWidth from 'string-width';
import { visible } from '../../text.js';
import type { Flow, FlowNode, Manner } from './flow.js';
import { type Layout, layOut, NODE_HEIGHT, type Point } from './layout.js';

/** Labels are in a monospace font, so their width is known without a browser. */
const CHARACTER_WIDTH = 7.25;
const MAX_CHARACTERS = 28;
const MIN_CHARACTERS = 9;
const PADDING = 10;
const HEADING_HEIGHT = 24;
const ARROW = 7;

const HEADINGS: Record<FlowNode['role'], string> = {
  writer: 'Writers',
  column: 'Column',
  view: 'Views',
  reader: 'Readers',
  sink: 'Sinks',
};
const MANNERS: Record<Manner, string> = {
  unsafe: 'reaches a model with tools, or markup',
  certain: 'carries the text',
  possible: 'may carry it',
  filter: 'only filters on it',
};

export function drawGraph(flow: Flow, name: string): Element {
  const { width, height, nodes, edges } = layOut(flow, widthOf);
  const headings = [...new Map(nodes.map((node) => [node.x, node])).values()].map((node) =>
    s('text.heading', { x: node.x - node.width / 2, y: -PADDING }, HEADINGS[node.role]),
  );
  const isUnsafe = ({ manner }: { manner: Manner }): number => Number(manner === 'unsafe');
  return s(
    'svg.graph',
    {
      width,
      viewBox: `0 ${-HEADING_HEIGHT} ${width} ${height + HEADING_HEIGHT}`,
      role: 'group',
      ariaLabel: `The flow of ${visible(name)}`,
    },
    headings,
    // Unsafe edges are drawn last, so that none is covered.
    edges.toSorted((a, b) => isUnsafe(a) - isUnsafe(b)).map(drawEdge),
    nodes.map(drawNode),
  );
}

export function legend(): Element {
  const entries = Object.entries(MANNERS).map(([manner, meaning]) => {
    const line = s('g.edge', { class: manner }, s('path.line', { d: 'M0 4H28' }));
    return h('span', s('svg', { width: 28, height: 8, ariaHidden: 'true' }, line), meaning);
  });
  return h('figcaption.legend', entries);
}

function drawNode(node: Layout['nodes'][number]): Element {
  const { id, role, manner, title, detail, width, members } = node;
  const x = node.x - width / 2;
  const y = node.y - NODE_HEIGHT / 2;
  const text = (className: string, label: string, top: number): Element =>
    s('text', { class: className, x: x + PADDING, y: y + top }, shorten(label));
  return s(
    members.length > 0 ? 'a' : 'g',
    { class: ['node', role, manner], href: members.length > 0 ? `#${id}` : undefined, dataId: id },
    s('title', visible(`${title} ${detail}`.trim())),
    s('rect', { x, y, width, height: NODE_HEIGHT, rx: role === 'sink' ? 12 : 5 }),
    detail === ''
      ? text('title', title, 25)
      : [text('title', title, 18), text('detail', detail, 33)],
  );
}

function drawEdge({ from, to, manner, hops }: Layout['edges'][number]): Element {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const curves = hops.map(([start, tip]) => {
    const end = { x: tip.x - ARROW, y: tip.y };
    const x = (start.x + end.x) / 2;
    return `${at(start)}C${at({ x, y: start.y })} ${at({ x, y: end.y })} ${at(end)}`;
  });
  const heads = hops
    .slice(-1)
    .map(([, tip]) => s('path.head', { d: `M${at(tip)}l-${ARROW} -4v8z` }));
  return s(
    'g.edge',
    { class: manner, dataFrom: from.id, dataTo: to.id },
    s('path.line', { d: `M${curves.join('L')}` }),
    heads,
  );
}

function widthOf({ title, detail }: FlowNode): number {
  const widths = [title, detail].map((label) => stringWidth(shorten(label)));
  return Math.ceil(Math.max(MIN_CHARACTERS, ...widths) * CHARACTER_WIDTH) + 2 * PADDING;
}

/** Keeps the end, which is where paths differ. */
function shorten(label: string): string {
  const characters = Array.from(visible(label));
  if (characters.length <= MAX_CHARACTERS) return characters.join('');
  return `…${characters.slice(1 - MAX_CHARACTERS).join('')}`;
}
