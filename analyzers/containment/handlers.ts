import type { Frame } from '../flow/effects.js';
import type { Occurrence } from '../graph/call-graph.js';
import type { AuthoriserReport } from '../report.js';
import { setOf } from '../values/identity.js';
import { encloses, type Site } from '../values/site.js';
import type { Fact, Facts, RecordLabel, Value } from '../values/types.js';

/** Code that acts on a model's choices: a tool's handler, an authoriser, or a user of its output. */
export interface Handler {
  readonly name: string;
  readonly kind: AuthoriserReport['kind'];
  readonly site: Site;
  /** It is one branch of a dispatch on the tool's name. */
  readonly isBranch: boolean;
  /** Its declarations as a tool. */
  readonly tools: Occurrence<'tool'>[];
  readonly frames: Set<Frame>;
  readonly proposals: Value[];
  readonly visits: Visit[];
  /** The records that it gives back to the model. */
  readonly returned: RecordLabel[];
}

export const VISIT_KINDS = ['query', 'action', 'model', 'gap', 'publish'] as const;

export type VisitKind = (typeof VISIT_KINDS)[number];

/** An effect, as one path from a handler reaches it. */
export interface Visit<Kind extends VisitKind = VisitKind> extends Occurrence<Kind> {
  readonly calls: readonly Occurrence<'call'>[];
  /** All that is known there, from every frame on the way. */
  readonly facts: Facts;
  readonly isGated: boolean;
  /** The handler that it belongs to most closely: an authoriser, if one is on the way. */
  readonly handler: Handler;
  /** In a worker or listener: where the choices that it uses were sent to it. */
  readonly deliveries?: readonly Delivery[];
}

/** All the ways by which one choice gets to a worker. */
export interface Delivery {
  readonly subject: number;
  readonly sends: readonly Send[];
  /** What all of them know about the choice. */
  readonly checks: Facts;
  readonly isGated: boolean;
}

/** One choice, as one path puts it on a queue. */
export interface Send {
  readonly subject: number;
  readonly channel: string;
  readonly visit: Visit;
}

/** Every fact that holds at any of these. */
export function factsAtAny(visits: readonly Visit[]): Facts {
  const all = new Set<Fact>();
  for (const { facts } of visits) for (const fact of facts) all.add(fact);
  return setOf([...all]);
}

/** Why what happens at a visit cannot be told. */
export function gapAt({ effect }: Visit): string | undefined {
  if (effect.kind === 'query') return effect.query.gap;
  return effect.kind === 'gap' ? effect.reason : undefined;
}

/** The place in the handler from which the effect is reached. */
export function anchorOf({ calls, effect, handler }: Visit): Site {
  const ranAt = effect.kind === 'query' ? [effect.ranAt] : [];
  const sites = [...calls.map((call) => call.effect.site), ...ranAt, effect.site];
  return (
    sites.findLast((site) => encloses(handler.site, site)) ?? calls[0]?.effect.site ?? effect.site
  );
}
