import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import type { Activation, JumpTarget } from '../activation.js';
import { State } from '../state.js';

export function withJumps(
  run: Activation,
  kind: JumpTarget['kind'],
  labels: readonly string[],
  body: (target: JumpTarget) => void,
): void {
  const target = { kind, labels, broken: State.dead(), continued: State.dead() };
  run.jumps.push(target);
  run.uncertainty++;
  body(target);
  run.uncertainty--;
  run.jumps.pop();
  run.state = run.state.merge(target.broken);
}

/** `break` and `continue`. */
export function jump(run: Activation, kind: 'break' | 'continue', label: string | undefined): void {
  const depth = run.jumps.findLastIndex((candidate) => {
    if (label !== undefined) return candidate.labels.includes(label);
    return candidate.kind === 'loop' || (kind === 'break' && candidate.kind === 'switch');
  });
  runFinalizers(run, depth + 1);
  const target = run.jumps[depth];
  if (target && kind === 'break') target.broken = target.broken.merge(run.state);
  else if (target) target.continued = target.continued.merge(run.state);
  run.state = State.dead();
}

/** `return`. A `finally` on the way out may still change the value, or return another. */
export function leave(run: Activation, value: Value, site: Site): void {
  const hasFinalizer = run.jumps.some(({ finalizer }) => finalizer !== undefined);
  const finalise = (): void => {
    runFinalizers(run, 0);
  };
  run.exit(hasFinalizer ? run.watch(value, finalise) : value, site);
}

function runFinalizers(run: Activation, depth: number): void {
  const passed = run.jumps.slice(depth);
  for (const { finalizer } of passed.toReversed()) {
    run.jumps.pop();
    if (finalizer) run.execute(finalizer);
  }
  run.jumps.push(...passed);
}
