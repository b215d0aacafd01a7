import { isNamedCall } from '../../flow/actions-by-name.js';
import { encloses } from '../../values/site.js';
import type { Fact } from '../../values/types.js';
import { type Act, valuesUsedBy } from '../acts.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import type { Assessment, Fault, FaultKind } from '../faults.js';
import { anchorOf, type Handler } from '../handlers.js';
import { choicesIn } from '../proposals.js';

/** The checks that a bypass skips. */
const SKIPPED = new Set<FaultKind>(['ownership', 'amount', 'aggregate']);

/** Finds the acts that an authoriser guards and that another handler reaches around it. */
export function withBypasses(assessments: Assessment[]): Assessment[] {
  const authorisers = assessments.map((it) => it.handler).filter((it) => it.kind === 'authoriser');
  if (authorisers.length === 0) return assessments;
  const guards = new Map<string, Handler>();
  for (const act of assessments.flatMap(({ acts }) => acts)) {
    const authoriser = authoriserOf(act, authorisers);
    if (authoriser) guards.set(keyOf(act), authoriser);
  }

  return assessments.map((assessment) => {
    const { handler, acts, faults, isApproved } = assessment;
    const bypasses = acts.flatMap((act): Fault[] => {
      const authoriser = guards.get(keyOf(act));
      const { visit, what } = act;
      if (!authoriser || isApproved || visit.isGated) return [];
      if (visit.handler.kind === 'authoriser' || hasOwnChecks(act, assessment)) return [];
      const [proposal] = choicesIn(valuesUsedBy([act]));
      return [{ kind: 'bypass', handler, visit, what, authoriser, proposal }];
    });
    const others = faults.filter((fault) => !bypasses.some((it) => skips(it, fault)));
    return { ...assessment, faults: [...bypasses, ...others] };
  });
}

/** An act is the same when it calls the same function, or the same code does the same thing. */
function keyOf({ visit, action, what }: Act): string {
  return action && isNamedCall(action) ? what : `${visit.effect.site.id} ${what}`;
}

/** It may do the act itself, or only decide and leave the act to its caller. */
function authoriserOf({ visit }: Act, authorisers: Handler[]): Handler | undefined {
  const checks = flattenFacts(visit.facts).filter(readsTrustedState);
  if (visit.handler.kind === 'authoriser') return checks.length > 0 ? visit.handler : undefined;
  return authorisers.find(({ site }) => checks.some((check) => encloses(site, check.site)));
}

function hasOwnChecks({ visit }: Act, { accepted, faults }: Assessment): boolean {
  if (accepted.some(({ kind }) => kind === 'ownership')) return true;
  const isLacking = faults.some(
    (it) => it.visit === visit && (it.kind === 'ownership' || it.kind === 'amount'),
  );
  const isChecked = flattenFacts(visit.facts).some(readsTrustedState);
  return isChecked && (accepted.length > 0 || !isLacking);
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
