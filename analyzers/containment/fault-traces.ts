import { distinct } from '../collections.js';
import { passingSteps, stepAt, withoutRepeats } from '../graph/traces.js';
import { locationKey, type Step } from '../location.js';
import { encloses, type Site } from '../values/site.js';
import type { FaultGroup } from './containment.js';
import type { Fault } from './faults.js';
import { anchorOf } from './handlers.js';
import { describeChoice } from './proposals.js';

const MAX_FURTHER_PLACES = 4;

/** Where the fix goes: at the check that is misled, or else where the handler starts the action. */
export function placeOfFault({ handler, visit, fact, selection }: Fault): Site {
  const { site } = visit?.handler ?? handler;
  if (fact && encloses(site, fact.site)) return fact.site;
  if (visit) return anchorOf(visit);
  return selection && encloses(site, selection.site) ? selection.site : site;
}

/** From the model's choice, through the calls and the check, to what is done with it. */
export function traceOfFaults([first, ...others]: FaultGroup): Step[] {
  const { handler, visit, proposal, fact, selection, what } = first;
  const chosen = proposal
    ? [stepAt(proposal.source.site, `the model chooses ${describeChoice(proposal)}`)]
    : [];
  const middle = [
    ...(selection && selection.site.id !== visit?.effect.site.id
      ? [stepAt(selection.site, 'picks the record')]
      : []),
    ...(fact ? [stepAt(fact.site, 'decides this check')] : []),
  ];
  const further = others.flatMap((other) => {
    const isRead =
      other.visit !== undefined &&
      other.handler === handler &&
      other.visit.effect.site.id !== visit?.effect.site.id;
    return isRead ? stepAt(placeOfFault(other), `also ${other.what}`) : [];
  });
  const main = withoutRepeats([
    ...chosen,
    ...middle,
    ...passingSteps(visit?.calls ?? []),
    stepAt(visit?.effect.site ?? placeOfFault(first), what),
  ]);
  return distinct([...main, ...further], locationKey).slice(0, main.length + MAX_FURTHER_PLACES);
}
