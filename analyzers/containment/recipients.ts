import { union } from '../values/identity.js';
import type { Fact, ProposalLabel } from '../values/types.js';
import { namesStoredDestination } from '../vocabulary/actions.js';
import { foundBy, proofIn, showsAbsent, sidesOf } from './checks.js';
import { isSubject } from './proposals.js';
import type { Case, Fault } from './faults.js';
import type { Visit } from './handlers.js';
import { matchesIn } from './ownership-model.js';
import { choicesIn, describeChoice, fieldNameOf } from './proposals.js';

/** A destination comes from the proposal, and is checked against nothing. */
export function recipientFaults(subject: Case): Fault[] {
  return subject.visits.flatMap((visit) =>
    destinationsOf(visit).flatMap(([proposal, what]): Fault[] => {
      const proof = proofIn(
        union(visit.facts, proposal.checks),
        (fact) => vouchesFor(fact, proposal),
        (fact) => showsAbsent(fact, proposal.subject),
      );
      if (!proof) return [{ kind: 'recipient', handler: subject.handler, visit, what, proposal }];
      subject.accept({
        kind: 'recipient',
        proof,
        proposal,
        note: `checks ${describeChoice(proposal)} against trusted values`,
      });
      return [];
    }),
  );
}

export function destinationsOf({ effect }: Visit): [ProposalLabel, string][] {
  const isFree = ({ derivation, constraint }: ProposalLabel): boolean =>
    derivation === 'exact' && constraint?.type !== 'enum';
  if (effect.kind === 'action')
    return choicesIn(effect.recipients)
      .filter(isFree)
      .map((it) => [it, effect.what]);
  if (effect.kind !== 'query') return [];
  return effect.query.writes.flatMap(({ column, value }) =>
    choicesIn(value.params)
      .filter((it) => isFree(it) && [column.name, fieldNameOf(it)].some(namesStoredDestination))
      .map((it): [ProposalLabel, string] => [
        it,
        `stores it in \`${column.table.name}.${column.name}\` for later use`,
      ]),
  );
}

function vouchesFor(fact: Fact, { subject }: ProposalLabel): boolean {
  if (!fact.subjects.includes(subject)) return false;
  if (fact.kind === 'vetted') return true;
  const isOnFile = foundBy(fact).some(({ query, args }) =>
    (query ? matchesIn(query.conditions).flatMap(({ value }) => value.params) : args).some((it) =>
      isSubject(it, subject),
    ),
  );
  if (isOnFile) return true;
  if (fact.kind !== 'compare' || (fact.operator !== '==' && fact.operator !== 'in')) return false;
  return sidesOf(fact).some(
    ([side, other]) =>
      choicesIn([side]).some((it) => it.subject === subject && it.derivation === 'exact') &&
      choicesIn([other]).length === 0,
  );
}
