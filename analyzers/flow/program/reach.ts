import type { FunctionDef } from '../../lower/ir.js';
import type { Frame } from '../effects.js';

/** The frames that some roots call, however indirectly, and their functions. */
export class Reach {
  readonly frames = new Set<Frame>();
  readonly functions = new Set<FunctionDef>();

  constructor(roots: Iterable<Frame> = []) {
    for (const root of roots) this.add(root);
  }

  add(root: Frame): void {
    const pending = [root];
    for (let frame = pending.pop(); frame; frame = pending.pop()) {
      if (this.frames.has(frame)) continue;
      this.frames.add(frame);
      this.functions.add(frame.callee.def);
      for (const effect of frame.effects) if (effect.kind === 'call') pending.push(effect.frame);
    }
  }
}
