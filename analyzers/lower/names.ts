import type { Context } from './context.js';
import type { Expression, MemberExpression, Span } from './ir.js';
import type { Binding } from './scopes.js';

export function lowerName(context: Context, name: string, start: number, end: number): Expression {
  const binding = context.scope.lookUp(name);
  if (binding) return context.read(binding, start, end);
  const index = context.importIndexes.get(name);
  if (index !== undefined) return { kind: 'import', index, start, end };
  switch (name) {
    case 'undefined':
      return { kind: 'undefined', start, end };
    case 'NaN':
    case 'Infinity':
      return { kind: 'unknown', start, end };
    case 'exports':
      return moduleExports(context, { start, end });
    case 'arguments': {
      const { receiver } = context.frame;
      if (receiver === context.topLevel.frame) break;
      receiver.argumentsBinding ??= implicitBinding(context, name);
      return context.read(receiver.argumentsBinding, start, end);
    }
  }
  return { kind: 'ambient', name, start, end };
}

export function isUndeclared(context: Context, name: string): boolean {
  return !context.scope.lookUp(name) && !context.importIndexes.has(name);
}

export function lowerThis(context: Context, { start, end }: Span): Expression {
  return context.frame.receiver === context.topLevel.frame
    ? { kind: 'undefined', start, end }
    : context.read(thisBinding(context), start, end);
}

export function lowerSuper(context: Context, span: Span): Expression {
  const { owner } = context.frame.receiver.definition;
  return owner === undefined
    ? { kind: 'unknown', ...span }
    : { kind: 'super', self: lowerThis(context, span), class: owner, ...span };
}

export function thisBinding(context: Context): Binding {
  return (context.frame.receiver.thisBinding ??= implicitBinding(context, 'this'));
}

export function moduleExports(context: Context, { start, end }: Span): MemberExpression {
  context.commonJsModule ??= context.addBinding('module', context.topLevel.frame, true);
  const object = context.read(context.commonJsModule, start, end);
  return { kind: 'member', object, key: 'exports', start, end };
}

function implicitBinding(context: Context, name: string): Binding {
  const binding = context.addBinding(name, context.frame.receiver);
  binding.initialisedAt = -1;
  return binding;
}
