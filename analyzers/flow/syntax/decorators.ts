import type { Expression } from '../../lower/ir.js';
import type { SourceFile } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import type { Activation } from '../activation.js';

export function evaluateDecorators(
  run: Activation,
  file: SourceFile,
  decorators: readonly Expression[] | undefined,
): Value[] {
  return (decorators ?? []).map((it) =>
    run.program.evaluateIn(run, file, it, (top) => top.evaluate(it)),
  );
}
