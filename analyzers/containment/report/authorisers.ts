import { distinct } from '../../collections.js';
import { stepAt } from '../../graph/traces.js';
import { compareLocations, locationKey, type Step } from '../../location.js';
import { capitalised, listed } from '../../prose.js';
import type { AuthoriserReport, Verdict } from '../../report.js';
import { locationOf } from '../../values/site.js';
import { amountsOf } from '../amounts.js';
import { boundOf } from '../bounds.js';
import { type Assessment, Containment } from '../containment.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import { gapAt } from '../handlers.js';
import { choicesIn, describeChoice, pathOf, recordsIn } from '../proposals.js';
import { choiceOf } from './choices.js';
import { fieldsOf } from './fields.js';
import { reachOf } from './reach.js';

export function authoriserReports(containment: Containment): AuthoriserReport[] {
  return containment.assessments
    .map((assessment) => reportOn(assessment, containment.verdictOf(assessment)))
    .filter(({ kind, verdict }) => kind !== 'structured-output' || verdict !== 'not-privileged')
    .sort(compareLocations);
}

function reportOn(assessment: Assessment, verdict: Verdict): AuthoriserReport {
  const { handler, acts, accepted, isApproved } = assessment;
  const fields = fieldsOf(assessment);
  const actions = acts.map(({ visit, what }) => ({
    ...stepAt(visit.effect.site, what),
    humanGated: isApproved || visit.isGated,
  }));
  return {
    ...locationOf(handler.site),
    name: handler.name || 'an unnamed handler',
    kind: handler.kind,
    verdict,
    fields: fields.map(({ label, role }) => ({ name: pathOf(label), role })),
    actions: inOrder(actions),
    checks: inOrder(
      accepted.map(({ proof, note }) =>
        stepAt('effect' in proof ? proof.effect.site : proof.site, note),
      ),
    ),
    branches: inOrder(branchesOf(assessment)),
    reach: reachOf(assessment, verdict),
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
    const isGuard = recordsIn(values).length > 0 || accepted.some(({ proof }) => proof === fact);
    return chosen.length > 0 && !isGuard ? stepAt(fact.site, `depends on ${listed(chosen)}`) : [];
  });
}

function missingLowerBounds({ acts }: Assessment): string[] {
  return acts.flatMap((act) =>
    act.movements.flatMap((movement) =>
      amountsOf(movement)
        .filter((amount) => !boundOf(amount, act, movement, 'lower'))
        .map(
          (amount) =>
            `${capitalised(describeChoice(amount))} has no lower bound, so it may be zero or negative.`,
        ),
    ),
  );
}

function gapNotes({ handler }: Assessment): string[] {
  return handler.visits.flatMap((visit) => gapAt(visit) ?? []);
}
