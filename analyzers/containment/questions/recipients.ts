import { union } from '../../values/identity.js';
import { proposalLabel } from '../../values/labels.js';
import { ANY_KEY } from '../../values/members.js';
import { matchesIn } from '../../values/queries.js';
import type { Fact, Facts, ProposalLabel, Selection, Value } from '../../values/types.js';
import { namesStoredDestination } from '../../vocabulary/destinations.js';
import { foundBy, isMatch, proofIn, showsAbsent, sidesOf } from '../checks.js';
import type { Deed, Inquiry } from '../faults.js';
import type { Visit } from '../handlers.js';
import { choicesIn, describeChoice, fieldNameOf, isSubject } from '../proposals.js';

export interface Destination extends Deed {
  readonly proposal: ProposalLabel;
}

/** Does a destination come from the proposal, checked against nothing? */
export function askRecipients(inquiry: Inquiry): void {
  for (const destination of inquiry.visits.flatMap(destinationsOf)) {
    const { visit, proposal } = destination;
    const check = checkOf(proposal, union(visit?.facts ?? [], proposal.checks));
    if (check) {
      const note = `checks ${describeChoice(proposal)} against trusted values`;
      inquiry.accept({ kind: 'recipient', site: check.site, proposal, note });
    } else {
      inquiry.report('recipient', destination, { proposal });
    }
  }
}

export function destinationsOf(visit: Visit): Destination[] {
  const { effect } = visit;
  if (effect.kind === 'action') {
    const { recipients, what } = effect;
    return freeChoicesIn(recipients).map((proposal) => ({ visit, what, proposal }));
  }
  if (effect.kind !== 'query') return [];
  return effect.query.writes.flatMap(({ column, value }) => {
    const what = `stores it in \`${column.table.name}.${column.name}\` for later use`;
    return freeChoicesIn(value.params)
      .filter((proposal) => [column.name, fieldNameOf(proposal)].some(namesStoredDestination))
      .map((proposal) => ({ visit, what, proposal }));
  });
}

function freeChoicesIn(values: readonly Value[]): ProposalLabel[] {
  return choicesIn(values).filter(
    ({ derivation, constraint }) =>
      derivation === 'exact' && constraint?.type !== 'enum' && constraint?.type !== 'boolean',
  );
}

/** A list is as good as its members. */
function checkOf({ source, path, subject }: ProposalLabel, facts: Facts): Fact | undefined {
  const members = proposalLabel(source, [...path, ANY_KEY]).subject;
  return proofIn(
    facts,
    (fact) => vouchesFor(fact, subject) || vouchesFor(fact, members),
    (fact) => showsAbsent(fact, subject),
  );
}

function vouchesFor(fact: Fact, subject: number): boolean {
  if (!fact.subjects.includes(subject)) return false;
  if (fact.kind === 'vetted') return true;
  if (foundBy(fact).some((selection) => looksUp(selection, subject))) return true;
  const isWhole = (side: Value): boolean =>
    choicesIn([side]).some((it) => it.subject === subject && it.derivation === 'exact');
  return (
    isMatch(fact) &&
    sidesOf(fact).some(([side, other]) => isWhole(side) && choicesIn([other]).length === 0)
  );
}

function looksUp({ query, args }: Selection, subject: number): boolean {
  const keys = query ? matchesIn(query.conditions).flatMap(({ value }) => value.params) : args;
  return keys.some((key) => isSubject(key, subject));
}
