import { distinct } from '../../collections.js';
import { stepAt } from '../../graph/traces.js';
import { compareLocations, locationKey, type Step } from '../../location.js';
import { capitalised, listed } from '../../prose.js';
import type { AuthoriserReport } from '../../report.js';
import { locationOf } from '../../values/site.js';
import { isPartOf } from '../acts.js';
import { boundOf } from '../bounds.js';
import type { Containment } from '../containment.js';
import type { Assessment, FaultKind } from '../faults.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import { gapAt } from '../handlers.js';
import { amountsOf } from '../movements.js';
import { choicesIn, describeChoice, pathOf, recordsIn } from '../proposals.js';
import { choiceOf } from './choices.js';
import { fieldsOf } from './fields.js';
import { reachOf } from './reach.js';

/** The names of the rules that report a kind of fault. */
export type RulesFor = (kind: FaultKind) => string[];

export function authoriserReports(
  containment: Containment,
  rulesFor: RulesFor,
): AuthoriserReport[] {
  return containment.assessments
    .map((assessment) => reportOn(assessment, containment, rulesFor))
    .filter(isWorthListing)
    .sort(compareLocations);
}

/** Code that only hands a model's output on, to a queue or a screen, decides nothing. */
function isWorthListing({ kind, verdict, actions, checks }: AuthoriserReport): boolean {
  if (kind !== 'structured-output') return true;
  return verdict === 'contained'
    ? actions.length + checks.length > 0
    : verdict !== 'not-privileged';
}

function reportOn(
  assessment: Assessment,
  containment: Containment,
  rulesFor: RulesFor,
): AuthoriserReport {
  const { handler, acts, accepted, isApproved } = assessment;
  const verdict = containment.verdictOf(assessment);
  const faults = containment.faultsOf(assessment);
  const fields = fieldsOf(assessment);
  const wholeActs = acts.filter((act) => !acts.some((other) => isPartOf(act, other)));
  const actions = wholeActs.map(({ visit, what }) => ({
    ...stepAt(visit.effect.site, what),
    humanGated: isApproved || visit.isGated,
  }));
  return {
    ...locationOf(handler.site),
    name: handler.name,
    kind: handler.kind,
    verdict,
    findings: [...new Set(faults.flatMap(({ kind }) => rulesFor(kind)))].sort(),
    fields: fields.map(({ label, role }) => ({ name: pathOf(label), role })),
    actions: inOrder(actions),
    checks: inOrder(accepted.map(({ site, note }) => stepAt(site, note))),
    branches: inOrder(branchesOf(assessment)),
    reach: reachOf(assessment, verdict, wholeActs),
    choices: fields
      .filter(({ role }) => role !== 'unused')
      .map((field) => choiceOf(field, assessment)),
    notes: [...new Set([...missingLowerBounds(assessment), ...gapNotes(assessment)])],
  };
}

function inOrder<Item extends Step>(steps: Item[]): Item[] {
  return distinct(steps, (step) => `${locationKey(step)} ${step.note}`).sort(compareLocations);
}

/** The conditions on the way to an action that read nothing but the model's choices. */
function branchesOf({ acts, accepted }: Assessment): Step[] {
  const facts = distinct(
    acts.flatMap(({ visit }) => flattenFacts(visit.facts)),
    ({ site }) => site.id,
  );
  return facts.flatMap((fact) => {
    const values = valuesOfFact(fact);
    const chosen = distinct(choicesIn(values), pathOf).map(describeChoice);
    const isGuard =
      recordsIn(values).length > 0 || accepted.some(({ site }) => site.id === fact.site.id);
    return chosen.length > 0 && !isGuard ? stepAt(fact.site, `depends on ${listed(chosen)}`) : [];
  });
}

function missingLowerBounds({ acts }: Assessment): string[] {
  const unbounded = acts.flatMap((act) =>
    act.movements.flatMap((it) =>
      amountsOf(it).filter((amount) => !boundOf(amount, act, it, 'lower')),
    ),
  );
  return unbounded.map(
    (it) => `${capitalised(describeChoice(it))} has no lower bound, so it may be zero or negative.`,
  );
}

function gapNotes({ handler }: Assessment): string[] {
  return handler.visits.flatMap((visit) => gapAt(visit) ?? []);
}
