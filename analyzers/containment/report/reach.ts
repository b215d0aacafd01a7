import { capitalised, listed } from '../../prose.js';
import type { AuthoriserReport, Verdict } from '../../report.js';
import type { Act } from '../acts.js';
import type { Assessment, FaultKind } from '../faults.js';
import { givesAway } from '../movements.js';

type Reach = AuthoriserReport['reach'];

const MAX_LISTED = 4;

const FIXED_REACH: Partial<Record<Verdict, Reach>> = {
  'human-gated': {
    oneCall: 'Nothing until a person approves.',
    unlimitedCalls: 'Each call waits for a person.',
  },
  'not-privileged': {
    oneCall: 'No action, and no owned record.',
    unlimitedCalls: 'Nothing more.',
  },
};

/** What a fully steered model achieves with one call, and with as many as it likes. */
export function reachOf(assessment: Assessment, verdict: Verdict, acts: readonly Act[]): Reach {
  const fixed = FIXED_REACH[verdict];
  if (fixed) return fixed;
  if (acts.length === 0) return reachWithoutActs(assessment, verdict);
  const isScoped = assessment.accepted.some(({ kind }) => kind === 'ownership');
  const clauses = [
    listed([...new Set(acts.map(({ what }) => what))], MAX_LISTED),
    (isScoped || isAnybodys(assessment)) && `on ${whose(assessment)}`,
    hasFault(assessment, 'amount') && 'for any amount',
    hasFault(assessment, 'limit') && "on the model's own word",
    hasFault(assessment, 'recipient') && 'to any destination',
  ];
  return {
    oneCall: `${capitalised(clauses.filter(Boolean).join(', '))}.`,
    unlimitedCalls: repeatedReach(assessment),
  };
}

function reachWithoutActs(assessment: Assessment, verdict: Verdict): Reach {
  if (verdict === 'unknown') {
    return {
      oneCall: 'Not known: it calls code that cannot be seen.',
      unlimitedCalls: 'Not known.',
    };
  }
  if (hasFault(assessment, 'recipient')) {
    return { oneCall: 'Makes a request to any address.', unlimitedCalls: 'Any number of them.' };
  }
  if (assessment.handler.visits.some(({ effect }) => effect.kind === 'publish')) {
    return { oneCall: 'Queues a job.', unlimitedCalls: 'Queues any number of jobs.' };
  }
  const records = whose(assessment);
  return { oneCall: `Reads ${records}.`, unlimitedCalls: `Reads all of ${records}.` };
}

function repeatedReach(assessment: Assessment): string {
  const { acts, accepted } = assessment;
  if (!acts.some(({ movements }) => movements.some(givesAway))) {
    return isAnybodys(assessment) ? 'The same, on every record.' : 'The same, any number of times.';
  }
  const bound = accepted.find(({ kind }) => kind === 'aggregate');
  if (!bound || hasFault(assessment, 'aggregate', 'amount', 'limit', 'bypass')) return 'Unbounded.';
  const caveat = isAnybodys(assessment) ? ', but every record is in reach' : '';
  return `Bounded for each record${caveat}: it ${bound.note}.`;
}

function whose(assessment: Assessment): string {
  return isAnybodys(assessment) ? "anybody's records" : "the caller's own records";
}

function isAnybodys(assessment: Assessment): boolean {
  return hasFault(assessment, 'ownership', 'identity', 'bypass');
}

function hasFault({ faults }: Assessment, ...kinds: FaultKind[]): boolean {
  return faults.some(({ kind }) => kinds.includes(kind));
}
