import { append, distinct } from '../collections.js';
import type { Frame } from '../flow/effects.js';
import { memoise } from '../memoise.js';
import { union } from '../values/identity.js';
import type { Facts, Selection } from '../values/types.js';
import { sharedFacts } from './checks.js';
import type { Handler, Visit } from './handlers.js';
import { recordsIn } from './proposals.js';

/**
 * Where queries are run, and under which checks. A handler may hold a row that another has read:
 * it comes by a queue, or out of a helper that the two share.
 */
export class Readings {
  private readonly bySelection = new Map<number, Visit[]>();
  private readonly bySite = new Map<number, Visit[]>();

  constructor(handlers: readonly Handler[]) {
    for (const visit of new Set(handlers.flatMap(({ visits }) => visits))) {
      if (visit.effect.kind !== 'query') continue;
      append(this.bySelection, visit.effect.selection.id, visit);
      append(this.bySite, visit.effect.site.id, visit);
    }
  }

  /** What holds wherever the query is run for this handler. */
  factsAt(handler: Handler, selection: Selection): Facts {
    return sharedFacts(this.of(handler, selection).map((visit) => this.factsOf(visit)));
  }

  /** What holds wherever its rows have been returned, by every function on the way out. */
  factsOnReturn(handler: Handler, selection: Selection): Facts {
    const onLeaving = (frames: Iterable<Frame>): Facts =>
      sharedFacts([...frames].flatMap((it) => this.exitsOf(it).get(selection.id) ?? []));
    const onWayOut = ({ calls, frame }: Visit): Facts =>
      [...calls.map((call) => call.frame), frame].map((it) => onLeaving([it])).reduce(union);
    return union(onLeaving(handler.frames), sharedFacts(this.of(handler, selection).map(onWayOut)));
  }

  private of(handler: Handler, { id }: Selection): Visit[] {
    const all = this.bySelection.get(id) ?? [];
    const own = all.filter((it) => this.visitsOf(handler).has(it));
    return own.length > 0 ? own : all;
  }

  /** A frame that many calls share may have lost the tests that others of the same code show. */
  private factsOf({ effect, facts }: Visit): Facts {
    return effect.facts.length > 0 ? facts : union(facts, this.sessionTestsAt(effect.site.id));
  }

  private readonly sessionTestsAt = memoise((site: number): Facts => {
    const known = (this.bySite.get(site) ?? []).map(({ effect }) => effect.facts);
    return sharedFacts(known.filter((it) => it.length > 0)).filter(
      ({ subjects }) => subjects.length === 0,
    );
  });

  private readonly visitsOf = memoise(({ visits }: Handler) => new Set(visits));

  /** By selection, what is known at each `return` of its rows. */
  private readonly exitsOf = memoise(({ effects }: Frame) => {
    const exits = new Map<number, Facts[]>();
    for (const effect of effects) {
      if (effect.kind !== 'return') continue;
      const selections = recordsIn([effect.value]).map(({ selection }) => selection);
      for (const { id } of distinct(selections, (it) => it.id)) append(exits, id, effect.facts);
    }
    return exits;
  });
}
