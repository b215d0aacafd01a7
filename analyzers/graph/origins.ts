import { compact, distinct, flatMap } from '../collections.js';
import { type Frame, type Inputs, valuesOf } from '../flow/effects.js';
import { EMPTY, mix } from '../values/identity.js';
import { isStandIn } from '../values/labels.js';
import { Revealer } from '../values/reveal.js';
import type { Label } from '../values/types.js';
import type { Occurrence } from './call-graph.js';

/** A label that reaches a frame, with the calls that bring it there in place of a stand-in. */
export class Arrived {
  private readonly firstCall: Occurrence<'call'> | undefined;

  constructor(
    readonly label: Label,
    private readonly lastCall?: Occurrence<'call'>,
    private readonly earlier?: Arrived,
  ) {
    this.firstCall = earlier?.firstCall ?? lastCall;
  }

  /** Most arrivals are never traced, so each holds only its last call. */
  get calls(): readonly Occurrence<'call'>[] {
    if (!this.lastCall) return EMPTY;
    const calls = [this.lastCall];
    for (let step = this.earlier; step?.lastCall; step = step.earlier) calls.push(step.lastCall);
    return calls.reverse();
  }

  /** The same for arrivals of one label that start at one site. */
  get key(): number {
    return mix(this.label.id, this.firstCall?.effect.site.id ?? 0);
  }
}

/** Finds, among the callers of a frame, what its stand-ins stand for. */
export class Origins {
  private readonly known = new Map<Frame, Map<number, readonly Arrived[]>>();
  private readonly revealers = new Map<Inputs, Revealer>();

  constructor(private readonly callersOf: (frame: Frame) => readonly Occurrence<'call'>[]) {}

  of(frame: Frame, label: Label): readonly Arrived[] {
    if (!isStandIn(label)) return [new Arrived(label)];
    const byLabel = this.known.get(frame) ?? new Map<number, readonly Arrived[]>();
    this.known.set(frame, byLabel);
    const known = byLabel.get(label.id);
    if (known) return known;
    // Entered first, so that a recursion ends.
    byLabel.set(label.id, EMPTY);
    const all = flatMap(this.callersOf(frame), (call) => this.through(call, label));
    const arrivals = compact(distinct(all, ({ key }) => key));
    byLabel.set(label.id, arrivals);
    return arrivals;
  }

  private through(call: Occurrence<'call'>, label: Label): Arrived[] {
    const { given } = call.effect;
    const behind = given ? this.revealerOf(given).labelsBehind(label) : [label];
    return flatMap(
      behind.filter(({ kind }) => kind === 'text'),
      (it) => this.of(call.frame, it),
    ).map((arrived) => new Arrived(arrived.label, call, arrived));
  }

  private revealerOf(given: Inputs): Revealer {
    const revealer = this.revealers.get(given) ?? new Revealer(given.callee.site, valuesOf(given));
    this.revealers.set(given, revealer);
    return revealer;
  }
}
