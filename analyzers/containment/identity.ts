import { union } from '../values/identity.js';
import type { Fact, ProposalLabel, Selection } from '../values/types.js';
import { namesActor, namesCounterparty, namesOwner, namesRole } from '../vocabulary/identity.js';
import { actOf, valuesOfEffect, writesOf, type Act } from './acts.js';
import { disclosuresOf } from './disclosures.js';
import { flattenFacts, sidesOf, valuesOfFact } from './checks.js';
import { type Evidence } from './evidence.js';
import type { Case, Fault } from './faults.js';
import { matchesIn } from './ownership-model.js';
import { choicesIn, fieldNameOf, recordsIn } from './proposals.js';

/** Who is acting, or who owns, is taken from the proposal. */
export function identityFaults(subject: Case): Fault[] {
  return [
    ...inChecks(subject),
    ...inFilters(subject),
    ...subject.acts.flatMap((act) => inAct(subject, act)),
  ];
}

function isActor(label: ProposalLabel): boolean {
  const name = fieldNameOf(label);
  return namesActor(name) && !namesCounterparty(name);
}

function inChecks(subject: Case): Fault[] {
  const { handler, acts } = subject;
  const guarded = [
    ...acts.map(({ visit, what }) => ({ visit, what, evidence: subject.evidenceAt(visit) })),
    ...disclosuresOf(subject).map(({ visit, record, evidence }) => ({
      visit,
      what: 'shows the record to the model',
      evidence: evidence.with(record.checks),
    })),
  ];
  return guarded.flatMap(({ visit, what, evidence }) =>
    flattenFacts(evidence.facts).flatMap((fact) =>
      claimsIn(subject, fact, evidence).map((proposal): Fault => ({
        kind: 'identity',
        handler,
        visit,
        what,
        proposal,
        fact,
      })),
    ),
  );
}

function claimsIn({ ownership, acts }: Case, fact: Fact, evidence: Evidence): ProposalLabel[] {
  const isAffirmed =
    fact.kind === 'test'
      ? fact.holds
      : fact.kind === 'compare' && (fact.operator === '==' || fact.operator === 'in');
  if (!isAffirmed) return [];
  // A role that is being given to somebody is validated, not claimed.
  const isStored = ({ subject }: ProposalLabel): boolean =>
    acts.some(({ visit }) =>
      choicesIn(valuesOfEffect(visit.effect)).some((it) => it.subject === subject),
    );
  const isFlag = (label: ProposalLabel): boolean =>
    fact.kind === 'compare' || /^(?:is|as)|admin/i.test(fieldNameOf(label));
  const roles = choicesIn(valuesOfFact(fact)).filter(
    (it) => namesRole(fieldNameOf(it)) && isFlag(it) && !isStored(it),
  );
  if (fact.kind !== 'compare') return roles;
  const owners = sidesOf(fact).flatMap(([side, other]) => {
    const records = recordsIn([other]).filter((it) => !evidence.isOwn(it));
    const isOwner = records.some(({ column, name = '' }) =>
      column ? ownership.isOwnerColumn(column) : namesOwner(name),
    );
    return choicesIn([side]).filter(
      (it) => (isOwner || (records.length > 0 && isActor(it))) && !evidence.tieOf(it),
    );
  });
  const isSessions = valuesOfFact(fact).some(({ labels }) =>
    labels.some(({ kind }) => kind === 'caller'),
  );
  return [...(isSessions ? [] : roles), ...owners];
}

function inFilters(subject: Case): Fault[] {
  const { handler, visits } = subject;
  const disclosures = disclosuresOf(subject);
  // A row may be fetched by a model's customer id, and then be checked to be in the caller's tenant.
  const everywhere = [
    ...visits.map(({ facts }) => facts),
    ...disclosures.map(({ record }) => record.checks),
  ];
  const later = subject.evidenceAt(undefined).with(everywhere.reduce(union, []));

  const queried = visits.flatMap((visit) => {
    if (visit.effect.kind !== 'query') return [];
    const { selection, query } = visit.effect;
    const what = actOf(visit)?.what;
    const evidence = what === undefined ? later : subject.evidenceAt(visit);
    return claimsInFilter(subject, selection, evidence).map((proposal): Fault => ({
      kind: 'identity',
      handler,
      visit,
      what: what ?? `reads \`${query.table?.name ?? 'a table'}\``,
      proposal,
    }));
  });
  const used = [
    ...disclosures.map(({ record }) => record),
    ...recordsIn(visits.flatMap(({ effect }) => valuesOfEffect(effect))),
  ];
  const lookedUp = used
    .filter(({ selection }) => !selection.query)
    .flatMap(({ selection }) =>
      claimsInFilter(subject, selection, later).map((proposal): Fault => ({
        kind: 'identity',
        handler,
        what: 'looks up that party’s data',
        proposal,
        selection,
      })),
    );
  return [...queried, ...lookedUp];
}

function claimsInFilter(
  { ownership }: Case,
  selection: Selection,
  evidence: Evidence,
): ProposalLabel[] {
  if (selection.subjects.length === 0 || evidence.isScoped(selection)) return [];
  const claims = selection.query
    ? matchesIn(selection.query.conditions).flatMap(({ column, value }) =>
        choicesIn(value.params).filter((it) => ownership.isOwnerColumn(column) || isActor(it)),
      )
    : choicesIn(selection.args).filter(isActor);
  return claims.filter((it) => !evidence.tieOf(it));
}

function inAct(subject: Case, { visit, what, action, query }: Act): Fault[] {
  const { handler, ownership } = subject;
  const filled = query
    ? writesOf(query).filter(({ column }) => ownership.isOwnerColumn(column))
    : [];
  const given = action && !action.isScopedClient ? action.identities : [];
  const evidence = subject.evidenceAt(visit);
  return choicesIn([...filled.flatMap(({ value }) => value.params), ...given])
    .filter((it) => !namesCounterparty(fieldNameOf(it)) && !evidence.tieOf(it))
    .map((proposal) => ({ kind: 'identity', handler, visit, what, proposal }));
}
