import type { ts } from 'ts-morph';
import type { Context } from './context.js';
import { type Host, lowerFunction } from './functions.js';
import type { Expression, Property } from './ir.js';
import { lowerKey } from './operands.js';
import { Kind } from './syntax.js';
import { tagFrom } from './tags.js';

export function lowerProperty(context: Context, node: ts.ObjectLiteralElementLike): Property {
  if (node.kind === Kind.SpreadAssignment) {
    return { kind: 'spread', value: context.lowerExpression(node.expression) };
  }
  const key = lowerKey(context, node.name);
  const host: Host = { name: typeof key === 'string' ? key : '', documented: [node] };
  const property: Property = {
    kind: accessorKind(node) ?? 'property',
    key,
    value: lowerValue(context, node, host),
    start: context.startOf(node),
    end: node.end,
  };
  tagFrom(context, property, host.documented, host.parameters);
  return property;
}

export function accessorKind({ kind }: ts.Node): 'getter' | 'setter' | undefined {
  if (kind === Kind.GetAccessor) return 'getter';
  return kind === Kind.SetAccessor ? 'setter' : undefined;
}

function lowerValue(
  context: Context,
  node: Exclude<ts.ObjectLiteralElementLike, ts.SpreadAssignment>,
  host: Host,
): Expression {
  switch (node.kind) {
    case Kind.PropertyAssignment:
      return context.lowerExpression(node.initializer, host);
    case Kind.ShorthandPropertyAssignment:
      return context.lowerExpression(node.name);
    default:
      return lowerFunction(context, node, host);
  }
}
