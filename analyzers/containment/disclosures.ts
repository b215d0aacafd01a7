import { distinct } from '../collections.js';
import type { RecordLabel } from '../values/types.js';
import type { Evidence } from './evidence.js';
import type { Case } from './faults.js';
import type { Visit } from './handlers.js';

export interface Disclosure {
  readonly record: RecordLabel;
  /** The query that read it, if that can be seen. */
  readonly visit: Visit | undefined;
  readonly evidence: Evidence;
}

/** The records that a handler shows to a model, by returning them or in a call of its own. */
export function disclosuresOf(subject: Case): Disclosure[] {
  const { handler, visits } = subject;
  const readerOf = ({ selection }: RecordLabel): Visit | undefined =>
    handler.visits.find(
      ({ effect }) => effect.kind === 'query' && effect.selection.id === selection.id,
    );
  const returned = distinct(handler.returned, ({ id }) => id).map((record) => {
    const visit = readerOf(record);
    return { record, visit, evidence: subject.evidenceAt(visit) };
  });
  const prompted = visits.flatMap((visit) =>
    visit.effect.kind === 'model'
      ? visit.effect.records.map((record) => ({
          record,
          visit: readerOf(record),
          evidence: subject.evidenceAt(visit),
        }))
      : [],
  );
  return [...returned, ...prompted].filter(
    ({ record, visit }) =>
      record.derivation === 'exact' && !visit?.isGated && record.selection.subjects.length > 0,
  );
}
