import { distinct } from '../collections.js';
import { memoise } from '../memoise.js';
import { EMPTY } from '../values/identity.js';
import type { Selection } from '../values/types.js';
import { actsAmong } from './acts.js';
import { isOrdering } from './checks.js';
import type { Acceptance, Assessment, Fault, FaultKind, Inquiry } from './faults.js';
import type { Handler } from './handlers.js';
import { askAggregates } from './questions/aggregates.js';
import { askAmounts } from './questions/amounts.js';
import { askDecisions } from './questions/decisions.js';
import { askIdentity } from './questions/identity.js';
import { askLimits } from './questions/limits.js';
import { askOwnership } from './questions/ownership.js';
import { askRecipients } from './questions/recipients.js';
import { Evidence } from './ties/evidence.js';
import { placeholdersOf } from './ties/placeholders.js';

const QUESTIONS = [
  askDecisions,
  askIdentity,
  askLimits,
  askRecipients,
  askOwnership,
  askAmounts,
  askAggregates,
];

/** How a handler is offered to a model. */
export type Setting = Pick<Assessment, 'isApproved'> & Pick<Inquiry, 'isPersonal'>;

/** Asks each containment question of one handler. */
export function assess(
  handler: Handler,
  { ownership, readings }: Pick<Inquiry, 'ownership' | 'readings'>,
  { isApproved, isPersonal }: Setting,
): Assessment {
  const acts = actsAmong(handler.visits);
  const accepted: Acceptance[] = [];
  const faults: Fault[] = [];
  const surroundings = {
    placeholders: placeholdersOf(handler),
    factsAt: memoise((selection: Selection) => readings.factsAt(handler, selection)),
  };
  const evidence = new Evidence(ownership, surroundings, EMPTY);
  const inquiry: Inquiry = {
    handler,
    ownership,
    readings,
    isPersonal,
    visits: handler.visits.filter(({ isGated }) => !isGated),
    acts: acts.filter(({ visit }) => !visit.isGated),
    evidenceAt: (visit) => evidence.with(visit?.facts ?? EMPTY),
    accept: (acceptance) => accepted.push(acceptance),
    report: (kind, { visit, what }, details) =>
      faults.push({ kind, handler, visit, what, ...details }),
  };
  if (!isApproved) for (const ask of QUESTIONS) ask(inquiry);
  return {
    handler,
    acts: distinct(acts, ({ visit }) => visit.effect),
    accepted,
    isApproved,
    faults: faults.filter((fault) => !faults.some((other) => explains(other, fault))),
  };
}

/** One fault gives one finding: a missing check is not reported beside what explains it. */
function explains(cause: Fault, { kind, proposal, fact }: Fault): boolean {
  const is = (wanted: FaultKind): boolean => cause.kind === wanted;
  const isSameChoice = cause.proposal?.subject === proposal?.subject;
  const isStatedBound = is('limit') && (!cause.fact || isOrdering(cause.fact));
  switch (kind) {
    case 'limit':
      if (fact) return is('decision') && cause.fact?.id === fact.id;
      return isStatedBound && cause.fact !== undefined;
    case 'identity':
      return is('recipient') && isSameChoice;
    case 'ownership':
      return is('identity') || (is('recipient') && isSameChoice);
    case 'amount':
      return isStatedBound;
    case 'aggregate':
      return is('amount') || isStatedBound;
    default:
      return false;
  }
}
