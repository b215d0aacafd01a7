import { append, distinct, flatMap, groupBy } from '../collections.js';
import type { Effect, EffectOf, Frame } from '../flow/effects.js';
import type { FunctionDef } from '../lower/ir.js';
import { memoise } from '../memoise.js';
import { carriesText } from '../values/labels.js';
import type { Label, TextLabel } from '../values/types.js';
import { type Arrived, Origins } from './origins.js';

/** An effect, in the frame that has it. */
interface Framed<Done extends Effect> {
  readonly frame: Frame;
  readonly effect: Done;
}

export type Occurrence<Kind extends Effect['kind'] = Effect['kind']> = Framed<EffectOf<Kind>>;

/** The frames that the roots reach, and their effects. */
export class CallGraph {
  readonly frames: Frame[];
  private readonly origins = new Origins((frame) => this.callersOf(frame));
  private readonly callers = new Map<Frame, Occurrence<'call'>[]>();
  private readonly byKind = new Map<Effect['kind'], Occurrence[]>();
  private framesByDef: Map<FunctionDef, Frame[]> | undefined;

  constructor(roots: readonly Frame[]) {
    this.frames = [...new Set(roots)];
    for (const root of this.frames) this.callers.set(root, []);
    for (const frame of this.frames) this.index(frame);
  }

  private index(frame: Frame): void {
    for (const effect of frame.effects) {
      if (effect.kind !== 'call') {
        append(this.byKind, effect.kind, { frame, effect });
        continue;
      }
      const callee = effect.frame;
      const callers = this.callers.get(callee);
      // An entry is called from its own span.
      const isEntry = effect.site.id === callee.callee.site.id;
      if (!callers) {
        this.frames.push(callee);
        this.callers.set(callee, isEntry ? [] : [{ frame, effect }]);
      } else if (!isEntry) callers.push({ frame, effect });
    }
  }

  all<Kind extends Effect['kind']>(kind: Kind): Occurrence<Kind>[] {
    return (this.byKind.get(kind) ?? []) as Occurrence<Kind>[];
  }

  /** The labels in one of a frame's effects, with each stand-in replaced by what callers bring. */
  arrivalsIn(frame: Frame, labels: readonly Label[]): Arrived[] {
    return flatMap(labels, (label) => this.origins.of(frame, label));
  }

  textsIn(frame: Frame, labels: readonly Label[]): TextLabel[] {
    const arrived = this.arrivalsIn(frame, labels.filter(carriesText));
    return distinct(arrived.map(({ label }) => label).filter(carriesText), ({ id }) => id);
  }

  callersOf(frame: Frame): readonly Occurrence<'call'>[] {
    return this.callers.get(frame) ?? [];
  }

  /** Several places call it, so a fault that one of them brings is not its own. */
  readonly isShared = memoise((def: FunctionDef): boolean => {
    this.framesByDef ??= groupBy(this.frames, ({ callee }) => callee.def);
    const [first, ...others] = flatMap(this.framesByDef.get(def) ?? [], (it) => this.callersOf(it));
    return others.some(({ effect }) => effect.site.id !== first?.effect.site.id);
  });

  /** The frames from which one of these can be reached. */
  reaching(targets: Iterable<Frame>): Set<Frame> {
    const found = new Set(targets);
    for (const frame of found) for (const caller of this.callersOf(frame)) found.add(caller.frame);
    return found;
  }
}
