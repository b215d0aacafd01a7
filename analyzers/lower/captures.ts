import type { Context } from './context.js';
import type { ClosureExpression, Statement } from './ir.js';
import type { Binding, Frame } from './scopes.js';

/** Decides what each function captures and which variables are boxed, and fills in their slots. */
export function resolveCaptures(context: Context): void {
  const variables: Binding[] = [];
  const dropped = new Set<Statement>();
  const affected = new Set<Statement[]>();
  for (const binding of context.bindings) {
    if (!binding.function || !binding.isStable) {
      variables.push(binding);
      continue;
    }
    if (binding.declaration) {
      dropped.add(binding.declaration.statement);
      affected.add(binding.declaration.siblings);
      // The first site is the one in the declaration.
      binding.function.sites.shift();
    }
    replaceUsesWithClosures(binding, binding.function);
  }
  for (const statements of affected) remove(statements, dropped);
  for (const binding of variables) resolveVariable(binding);
  for (const frame of context.frames) finishFunction(frame);
}

function replaceUsesWithClosures(binding: Binding, target: Frame): void {
  for (const { node, frame, time } of binding.uses) {
    const isDeclarationTarget = !('start' in node);
    if (isDeclarationTarget) continue;
    const closure: ClosureExpression = { kind: 'closure', function: target.index, captures: [] };
    Reflect.deleteProperty(node, 'slot');
    target.sites.push({ node: Object.assign<object, typeof closure>(node, closure), frame, time });
  }
}

function remove(statements: Statement[], dropped: Set<Statement>): void {
  let length = 0;
  for (const statement of statements) {
    if (!dropped.has(statement)) statements[length++] = statement;
  }
  statements.length = length;
}

function resolveVariable(binding: Binding): void {
  const { owner, uses } = binding;
  if (uses.every(({ frame }) => frame === owner)) return;

  // Whoever makes a closure that needs the variable needs it too.
  const holders = new Set(uses.map(({ frame }) => frame));
  let isBoxed = binding.isReassigned;
  for (const holder of holders) {
    if (holder === owner) continue;
    const slot = holder.addSlot(binding.name);
    holder.captured.set(binding, slot);
    holder.definition.captures.push(slot);
    for (const { frame, time } of holder.sites) {
      holders.add(frame);
      if (frame === owner && time < binding.initialisedAt) isBoxed = true;
    }
  }

  if (isBoxed) owner.definition.boxes.push(binding.slot);
  for (const { node, frame } of uses) {
    node.slot = slotIn(frame, binding);
    if (isBoxed) node.kind = 'boxed';
  }
}

function finishFunction(target: Frame): void {
  const { definition, captured, receiver, argumentsBinding } = target;
  for (const { node, frame } of target.sites) {
    for (const binding of captured.keys()) node.captures.push(slotIn(frame, binding));
  }
  const self = receiver.thisBinding;
  if (self && self.uses.length > 0 && (receiver === target || captured.has(self))) {
    definition.thisSlot = slotIn(target, self);
  }
  if (argumentsBinding) definition.argumentsSlot = argumentsBinding.slot;
}

function slotIn(frame: Frame, binding: Binding): number {
  return frame.captured.get(binding) ?? binding.slot;
}
