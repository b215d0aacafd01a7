import { encloses } from '../../values/site.js';
import type { Fact } from '../../values/types.js';
import type { Act } from '../acts.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import type { Assessment, Fault, FaultKind } from '../faults.js';
import { anchorOf, type Handler } from '../handlers.js';

/** The checks that a bypass skips. */
const SKIPPED = new Set<FaultKind>(['ownership', 'amount', 'aggregate']);

interface Guard {
  readonly authoriser: Handler;
  readonly act: Act;
}

/** Finds the acts that an authoriser guards and that another handler reaches around it. */
export function withBypasses(assessments: Assessment[]): Assessment[] {
  const authorisers = assessments.map((it) => it.handler).filter((it) => it.kind === 'authoriser');
  if (authorisers.length === 0) return assessments;
  const guards = new Map<string, Guard>();
  for (const act of assessments.flatMap(({ acts }) => acts)) {
    const authoriser = authoriserOf(act, authorisers);
    if (authoriser) guards.set(keyOf(act), { authoriser, act });
  }

  return assessments.map((assessment) => {
    const { handler, acts, faults, isApproved } = assessment;
    if (isApproved) return assessment;
    const bypasses = acts.flatMap((act): Fault[] => {
      const guard = guards.get(keyOf(act));
      if (!guard || !goesAround(act, guard, assessment)) return [];
      const { visit, what } = act;
      const proposal = faults.find((it) => it.visit === visit && it.proposal)?.proposal;
      return [{ kind: 'bypass', handler, visit, what, authoriser: guard.authoriser, proposal }];
    });
    const others = faults.filter((fault) => !bypasses.some((it) => skips(it, fault)));
    return { ...assessment, faults: [...bypasses, ...others] };
  });
}

/** An act is the same when it calls the same function, or the same code does the same thing. */
function keyOf({ visit: { effect }, action, what }: Act): string {
  if (action?.form === 'call') return `call ${action.name}`;
  const sql = effect.kind === 'query' ? effect.text : undefined;
  return `${effect.site.id} ${sql ?? ''} ${what}`;
}

/** It may do the act itself, or only decide and leave the act to its caller. */
function authoriserOf({ visit }: Act, authorisers: Handler[]): Handler | undefined {
  const checks = flattenFacts(visit.facts).filter(readsTrustedState);
  if (visit.handler.kind === 'authoriser') return checks.length > 0 ? visit.handler : undefined;
  return authorisers.find(({ site }) => checks.some((check) => encloses(site, check.site)));
}

function goesAround(act: Act, guard: Guard, { accepted, faults }: Assessment): boolean {
  const { visit } = act;
  if (visit.isGated || visit.handler.kind === 'authoriser') return false;
  if (accepted.some(({ kind }) => kind === 'ownership')) return false;
  const isChecked = flattenFacts(visit.facts).some(readsTrustedState);
  const isLacking = faults.some(
    (it) => it.visit === visit && (it.kind === 'ownership' || it.kind === 'amount'),
  );
  if (isLacking) return !isChecked || accepted.length === 0;
  return !isChecked && isThePoint(guard.act);
}

/** An authoriser also sends receipts and saves notes, with helpers that anybody may use. */
function isThePoint({ visit: { effect }, action, movements }: Act): boolean {
  if (movements.length > 0) return true;
  if (action) return action.form === 'call' && action.recipients.length === 0;
  return effect.kind === 'query' && effect.selection.subjects.length > 0;
}

function readsTrustedState(fact: Fact): boolean {
  if (fact.kind === 'vetted') return true;
  // That somebody is signed in is no check, but a comparison with the session is.
  return valuesOfFact(fact)
    .flatMap(({ labels }) => labels)
    .some(({ kind }) => kind === 'record' || (kind === 'caller' && fact.kind === 'compare'));
}

function skips(bypass: Fault, { kind, visit }: Fault): boolean {
  if (!SKIPPED.has(kind)) return false;
  if (!visit || !bypass.visit || visit.effect.kind === 'query') return true;
  return anchorOf(visit).id === anchorOf(bypass.visit).id;
}
