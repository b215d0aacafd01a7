import { distinct } from '../collections.js';
import { memoise } from '../memoise.js';
import type { RecordLabel, Selection } from '../values/types.js';
import type { Deed, Inquiry } from './faults.js';
import type { Visit } from './handlers.js';
import type { Evidence } from './ties/evidence.js';

/** Its visit is the query that read the record, if that can be seen. */
export interface Disclosure extends Deed {
  readonly record: RecordLabel;
  readonly evidence: Evidence;
}

/** The records that a model picks and is then shown, as a result or in a call of the handler's. */
export function disclosuresOf(inquiry: Inquiry): Disclosure[] {
  const { handler, readings, visits } = inquiry;
  const readers = new Map<number, Visit>();
  for (const visit of handler.visits.toReversed()) {
    if (visit.effect.kind === 'query') readers.set(visit.effect.selection.id, visit);
  }
  const factsOnReturn = memoise((it: Selection) => readings.factsOnReturn(handler, it));

  const disclose = (record: RecordLabel, shownAt?: Visit): Disclosure[] => {
    const { derivation, selection } = record;
    const visit = readers.get(selection.id);
    if (derivation !== 'exact' || selection.subjects.length === 0 || visit?.isGated) return [];
    // A branch that hands over to a further dispatch returns what other handlers have read.
    if (handler.isBranch && selection.query && !visit) return [];
    const known = shownAt?.facts ?? factsOnReturn(selection);
    const evidence = inquiry.evidenceAt(undefined).with(known).about(record);
    return [{ record, visit, evidence, what: 'shows the record to the model' }];
  };
  const promptedAt = (visit: Visit): Disclosure[] =>
    visit.effect.kind === 'model' ? visit.effect.records.flatMap((it) => disclose(it, visit)) : [];

  const returned = distinct(handler.returned, ({ id }) => id);
  return [...returned.flatMap((record) => disclose(record)), ...visits.flatMap(promptedAt)];
}
