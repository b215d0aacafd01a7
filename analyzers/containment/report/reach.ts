import { capitalised, listed } from '../../prose.js';
import type { AuthoriserReport, Verdict } from '../../report.js';
import type { Assessment } from '../containment.js';
import type { FaultKind } from '../faults.js';

const MAX_LISTED = 4;

/** What a fully steered model achieves with one call, and with as many as it likes. */
export function reachOf(assessment: Assessment, verdict: Verdict): AuthoriserReport['reach'] {
  const { acts, faults, accepted, handler } = assessment;
  const has = (kind: FaultKind): boolean => faults.some((fault) => fault.kind === kind);
  const isAnybodys = has('ownership') || has('identity') || has('bypass');
  const whose = isAnybodys ? "anybody's records" : "the caller's own records";
  if (verdict === 'human-gated')
    return {
      oneCall: 'Nothing until a person approves.',
      unlimitedCalls: 'Each call waits for a person.',
    };
  if (acts.length === 0) {
    if (verdict === 'unknown')
      return {
        oneCall: 'Not known: it calls code that cannot be seen.',
        unlimitedCalls: 'Not known.',
      };
    if (verdict === 'not-privileged')
      return { oneCall: 'No action, and no owned record.', unlimitedCalls: 'Nothing more.' };
    const isScoped =
      isAnybodys ||
      accepted.length > 0 ||
      handler.visits.some(({ effect }) => effect.kind === 'query');
    return isScoped
      ? { oneCall: `Reads ${whose}.`, unlimitedCalls: `Reads all of ${whose}.` }
      : { oneCall: 'Queues a job.', unlimitedCalls: 'Queues any number of jobs.' };
  }
  const limits = [
    isAnybodys || accepted.some(({ kind }) => kind === 'ownership') ? `on ${whose}` : '',
    has('amount') ? 'for any amount' : '',
    has('limit') ? "on the model's own word" : '',
    has('recipient') ? 'to any destination' : '',
  ];
  const deeds = listed([...new Set(acts.map(({ what }) => what))], MAX_LISTED);
  return {
    oneCall: `${capitalised([deeds, ...limits.filter(Boolean)].join(', '))}.`,
    unlimitedCalls: repeatedReach(assessment, isAnybodys),
  };
}

function repeatedReach({ acts, faults, accepted }: Assessment, isAnybodys: boolean): string {
  const isMoving = acts.some(({ movements }) => movements.some(({ moves }) => moves !== 'charge'));
  if (!isMoving)
    return isAnybodys ? 'The same, on every record.' : 'The same, any number of times.';
  const isUnbounded = faults.some(({ kind }) =>
    ['aggregate', 'amount', 'limit', 'bypass'].includes(kind),
  );
  const bound = accepted.find(({ kind }) => kind === 'aggregate');
  if (isUnbounded || !bound) return 'Unbounded.';
  return `Bounded for each record${isAnybodys ? ', but every record is in reach' : ''}: it ${bound.note}.`;
}
