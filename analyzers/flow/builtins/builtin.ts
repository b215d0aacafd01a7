import { onlyConstant } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import type { Activation, Invocation } from '../activation.js';
import type { Change } from '../operations/changes.js';

/** Undefined when the call is not the language's own after all. */
export type Method = (run: Activation, receiver: Value, call: Invocation) => Value | undefined;
export type BuiltinFunction = (run: Activation, call: Invocation) => Value | undefined;

/** A table whose keys are lists of names, separated by spaces. */
export function tableOf<T>(entries: Record<string, T>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(entries).flatMap(([names, it]) =>
      names.split(/\s+/).map((name) => [name, it] as const),
    ),
  );
}

export function changeReceiver(
  run: Activation,
  receiver: Value,
  change: Change,
  { node }: Invocation,
): void {
  run.mutate(receiver, change, node?.callee.kind === 'member' ? node.callee.object : undefined);
}

/** Each argument as a number, which is NaN when it is not known. */
export function numbersIn(args: readonly Value[]): number[] {
  return args.map((it) => Number(onlyConstant(it)?.value));
}
