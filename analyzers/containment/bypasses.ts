import type { Act } from './acts.js';
import type { Assessment } from './containment.js';
import { flattenFacts } from './checks.js';
import type { Fault } from './faults.js';
import { anchorOf, type Handler, type Visit } from './handlers.js';

/** The checks that a bypass skips. */
const SKIPPED = new Set<Fault['kind']>(['ownership', 'amount', 'aggregate']);

/** An act is the same when the same code does the same thing. */
function keyOf({ visit, what }: Act): string {
  return `${visit.effect.site.id} ${what}`;
}

/** Finds the acts that an authoriser guards and that another handler reaches around it. */
export function withBypasses(assessments: Assessment[]): Assessment[] {
  const guards = new Map<string, Handler>();
  for (const { handler, acts } of assessments.filter((it) => it.handler.kind === 'authoriser')) {
    for (const act of acts.filter(({ visit }) => isChecked(visit))) guards.set(keyOf(act), handler);
  }
  for (const assessment of assessments) {
    const { handler, acts, faults, accepted, isApproved } = assessment;
    const bypasses = acts.flatMap((act): Fault[] => {
      const { visit, what } = act;
      const authoriser = guards.get(keyOf(act));
      if (!authoriser || isApproved || visit.isGated || visit.handler.kind === 'authoriser')
        return [];
      const isLacking = faults.some(
        (it) => it.visit === visit && SKIPPED.has(it.kind) && it.kind !== 'aggregate',
      );
      const hasOwnChecks =
        accepted.some(({ kind, proof }) => kind === 'ownership' || 'question' in proof) ||
        isChecked(visit);
      return hasOwnChecks && !(isLacking && accepted.length === 0)
        ? []
        : [{ kind: 'bypass', handler, visit, what, authoriser }];
    });
    const places = new Set(bypasses.map(({ visit }) => visit && anchorOf(visit).id));
    const rest = faults.filter(
      ({ kind, visit }) =>
        !(
          bypasses.length > 0 &&
          SKIPPED.has(kind) &&
          (!visit || places.has(anchorOf(visit).id) || visit.effect.kind === 'query')
        ),
    );
    assessment.faults = [...bypasses, ...rest];
  }
  return assessments;
}

/** Something that the model does not choose has been tested on the way. */
function isChecked({ facts }: Visit): boolean {
  return flattenFacts(facts).some(
    (fact) =>
      fact.kind === 'vetted' ||
      (fact.kind === 'test' && fact.value.labels.some(({ kind }) => kind === 'record')) ||
      (fact.kind === 'compare' &&
        [fact.left, fact.right].some(({ labels }) =>
          labels.some(({ kind }) => kind === 'record' || kind === 'caller'),
        )),
  );
}
