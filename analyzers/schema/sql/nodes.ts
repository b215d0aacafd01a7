import type { A_Const, Node, RangeVar } from 'libpg-query';

export type Literal = string | number | boolean | null;

export function stringsOf(nodes: readonly Node[] | undefined): string[] {
  return flatMap(nodes ?? [], (node) => ('String' in node ? [node.String.sval ?? ''] : []));
}

export function itemsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return 'List' in node ? (node.List.items ?? []) : [node];
}

export function nameOf(relation: RangeVar | undefined): string {
  const name = relation?.relname ?? '';
  return relation?.schemaname ? `${relation.schemaname}.${name}` : name;
}

type NodeKind = Node extends infer Each ? (Each extends unknown ? keyof Each : never) : never;
type Payload<Kind extends NodeKind> = Extract<Node, Record<Kind, unknown>>[Kind];

/** The contents of the nodes that are of this kind. */
export function allOf<Kind extends NodeKind>(
  kind: Kind,
  nodes: readonly (Node | undefined)[] | undefined,
): Payload<Kind>[] {
  return flatMap(nodes ?? [], (node) =>
    node && kind in node ? [(node as unknown as Record<Kind, Payload<Kind>>)[kind]] : [],
  );
}

/** The nodes directly under a node or a part of one, whatever its kind. */
export function childrenOf(part: unknown): Node[] {
  if (typeof part !== 'object' || part === null) return [];
  return flatMap(Object.values(part), (value: unknown) =>
    isNode(value) ? [value] : childrenOf(value),
  );
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && /^[A-Z]/.test(Object.keys(value)[0] ?? '');
}

/** Looks through casts. */
export function literalOf(node: Node | undefined): Literal | undefined {
  if (node && 'TypeCast' in node) return literalOf(node.TypeCast.arg);
  return node && 'A_Const' in node ? constantOf(node.A_Const) : undefined;
}

/** The parser leaves out zero, false and the empty string. */
function constantOf({ ival, fval, boolval, sval, bsval }: A_Const): Literal {
  if (ival) return ival.ival ?? 0;
  if (fval) return Number(fval.fval);
  if (boolval) return boolval.boolval ?? false;
  if (sval) return sval.sval ?? '';
  return bsval?.bsval ?? null;
}
import { flatMap } from '../../collections.js';
