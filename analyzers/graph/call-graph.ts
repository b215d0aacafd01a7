import { append } from '../collections.js';
import type { Effect, EffectOf, Frame } from '../flow/effects.js';
import type { FunctionDef } from '../lower/ir.js';

/** An effect, in the frame that has it. */
interface Framed<Done extends Effect> {
  readonly frame: Frame;
  readonly effect: Done;
}

export type Occurrence<Kind extends Effect['kind'] = Effect['kind']> = Framed<EffectOf<Kind>>;

/** The frames that the roots reach, and their effects. */
export class CallGraph {
  readonly frames: Frame[];
  private readonly callers = new Map<Frame, Occurrence<'call'>[]>();
  private readonly byKind = new Map<Effect['kind'], Occurrence[]>();
  private readonly callSites = new Map<FunctionDef, Set<number>>();

  constructor(roots: readonly Frame[]) {
    const frames = new Set(roots);
    for (const frame of frames) {
      for (const effect of frame.effects) {
        if (effect.kind !== 'call') {
          append(this.byKind, effect.kind, { frame, effect });
          continue;
        }
        frames.add(effect.frame);
        const { def, site } = effect.frame.callee;
        // An entry is called from its own span.
        if (effect.site.id === site.id) continue;
        append(this.callers, effect.frame, { frame, effect });
        this.callSites.set(def, (this.callSites.get(def) ?? new Set<number>()).add(effect.site.id));
      }
    }
    this.frames = [...frames];
  }

  all<Kind extends Effect['kind']>(kind: Kind): Occurrence<Kind>[] {
    return (this.byKind.get(kind) ?? []) as Occurrence<Kind>[];
  }

  callersOf(frame: Frame): readonly Occurrence<'call'>[] {
    return this.callers.get(frame) ?? [];
  }

  /** Several places call it, so a fault that one of them brings is not its own. */
  isShared(def: FunctionDef): boolean {
    return (this.callSites.get(def)?.size ?? 0) > 1;
  }

  /** The frames from which one of these can be reached. */
  reaching(targets: Iterable<Frame>): Set<Frame> {
    const found = new Set(targets);
    for (const frame of found) for (const caller of this.callersOf(frame)) found.add(caller.frame);
    return found;
  }
}
