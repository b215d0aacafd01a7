import { distinct } from '../collections.js';
import type { Coercion, EffectOf } from '../flow/effects.js';
import { CallGraph } from '../graph/call-graph.js';
import { handoffsOf } from '../graph/handoffs.js';
import { traceOf } from '../graph/traces.js';
import type { Step } from '../location.js';
import type { Site } from '../values/site.js';

/** An `Untrusted` wrapper that is used as a string, which throws. */
export interface Misuse {
  readonly how: Coercion;
  readonly site: Site;
  /** The site is the wrapper's own expression, so that an unwrap can be added to it. */
  readonly isDirect: boolean;
  readonly trace: Step[];
}

const DIRECT = new Set<Coercion>(['template', 'concatenation', 'jsx']);

export function misusedWrappers(graph: CallGraph): Misuse[] {
  const uses = graph
    .all('coercion')
    .flatMap((use) =>
      handoffsOf(graph, use, use.effect.wrapper.id).map((handoff) => ({ use, handoff })),
    );
  return distinct(uses, ({ handoff }) => handoff.site.id).map(({ use: { effect }, handoff }) => {
    const { how, wrapper, site } = effect;
    const source = { id: wrapper.id, site: wrapper, what: 'an `Untrusted` value' };
    return {
      how,
      site: handoff.site,
      isDirect: DIRECT.has(how) && handoff.site.id === site.id,
      trace: traceOf(graph, source, handoff, 'used as a string'),
    };
  });
}

/** The calls that take text out of a wrapper unencoded, once each. */
export function unwrapsIn(graph: CallGraph): EffectOf<'unwrap'>[] {
  return distinct(
    graph.all('unwrap').map(({ effect }) => effect),
    ({ site }) => site.id,
  );
}
