import { union } from '../../values/identity.js';
import { stringsOf } from '../../values/read.js';
import type { Fact, ProposalLabel, RecordLabel, Selection } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import {
  namesActor,
  namesCounterparty,
  namesParty,
  namesPartyTable,
  namesPersonalKey,
  namesRank,
  namesRole,
} from '../../vocabulary/identity.js';
import { type Act, isScopedAction, valuesUsedBy, writesOf } from '../acts.js';
import { type Comparison, flattenFacts, isAffirmed, sidesOf, valuesOfFact } from '../checks.js';
import { type Disclosure, disclosuresOf } from '../disclosures.js';
import type { Evidence } from '../evidence.js';
import type { Deed, Inquiry } from '../faults.js';
import { matchesIn } from '../ownership-model.js';
import { choicesIn, fieldNameOf, isAmong, recordsIn } from '../proposals.js';

/** Is who is acting, or who owns, taken from the proposal? */
export function askIdentity(inquiry: Inquiry): void {
  const disclosures = disclosuresOf(inquiry);
  for (const act of inquiry.acts) inChecks(inquiry, act, inquiry.evidenceAt(act.visit));
  for (const disclosure of disclosures) inChecks(inquiry, disclosure, disclosure.evidence);
  inFilters(inquiry, disclosures);
  for (const act of inquiry.acts) inAct(inquiry, act);
}

function isActor(label: ProposalLabel): boolean {
  const name = fieldNameOf(label);
  return namesActor(name) && !namesCounterparty(name);
}

function inChecks(inquiry: Inquiry, deed: Deed, evidence: Evidence): void {
  for (const fact of flattenFacts(evidence.facts).filter(isAffirmed)) {
    const owners = fact.kind === 'compare' ? claimedOwners(inquiry, fact, evidence) : [];
    for (const proposal of [...claimedRoles(inquiry, fact), ...owners]) {
      inquiry.report('identity', deed, { proposal, fact });
    }
  }
}

function claimedRoles({ visits }: Inquiry, fact: Fact): ProposalLabel[] {
  const values = valuesOfFact(fact);
  if (labelsInAll(values).some(({ kind }) => kind === 'caller')) return [];
  const isHeldToRank = values.flatMap(stringsOf).some(namesRank);
  const isRole = (name: string): boolean =>
    namesRank(name) || (fact.kind === 'compare' && (namesRole(name) || isHeldToRank));
  // A role that is being given to somebody, or searched for, is validated and not claimed.
  return choicesIn(values)
    .filter((it) => isRole(fieldNameOf(it)))
    .filter((it) => !isAmong(it, choicesIn(valuesUsedBy(visits))));
}

function claimedOwners(inquiry: Inquiry, fact: Comparison, evidence: Evidence): ProposalLabel[] {
  return sidesOf(fact).flatMap(([side, other]) => {
    const choices = choicesIn([side]);
    if (choices.length === 0) return [];
    const records = recordsIn([other]).filter((it) => !evidence.isOwn(it));
    const isOwner = records.some((it) => saysWhose(inquiry, it));
    return choices
      .filter((it) => isOwner || (records.length > 0 && isActor(it)))
      .filter((it) => !evidence.tieOf(it));
  });
}

function saysWhose({ ownership }: Inquiry, record: RecordLabel): boolean {
  const { column, name = '' } = record;
  const isPartysKey = namesPartyTable(column?.table.name ?? '') && namesPersonalKey(name);
  return ownership.isOwnerField(record) || namesParty(name) || isPartysKey;
}

function inFilters(inquiry: Inquiry, disclosures: Disclosure[]): void {
  const { visits, acts } = inquiry;
  const shown = disclosures.map(({ record }) => record);
  // A row may be fetched by a model's customer id, and then be checked to be in the tenant.
  const everything = [...visits.map(({ facts }) => facts), ...shown.map(({ checks }) => checks)];
  const inTheEnd = inquiry.evidenceAt(undefined).with(everything.reduce(union, []));

  for (const visit of visits) {
    if (visit.effect.kind !== 'query') continue;
    const { selection, query } = visit.effect;
    const act = acts.find((it) => it.visit === visit);
    const deed = act ?? { visit, what: `reads \`${query.table?.name ?? 'a table'}\`` };
    const evidence = act ? inquiry.evidenceAt(visit) : inTheEnd;
    for (const proposal of claimsInFilter(inquiry, selection, evidence)) {
      inquiry.report('identity', deed, { proposal });
    }
  }
  for (const { selection } of [...shown, ...recordsIn(valuesUsedBy(visits))]) {
    if (selection.query) continue;
    for (const proposal of claimsInFilter(inquiry, selection, inTheEnd)) {
      inquiry.report('identity', { what: "looks up that party's data" }, { proposal, selection });
    }
  }
}

function claimsInFilter(
  { ownership }: Inquiry,
  selection: Selection,
  evidence: Evidence,
): ProposalLabel[] {
  const claims = selection.query
    ? matchesIn(selection.query.conditions).flatMap(({ column, value }) =>
        choicesIn(value.params).filter((it) => ownership.isOwnerColumn(column) || isActor(it)),
      )
    : choicesIn(selection.args).filter(isActor);
  if (claims.length === 0 || evidence.isScoped(selection)) return [];
  return claims.filter((it) => !evidence.tieOf(it));
}

function inAct(inquiry: Inquiry, act: Act): void {
  const { visit, action, query } = act;
  const filled = (query ? writesOf(query) : [])
    .filter(({ column }) => inquiry.ownership.isOwnerColumn(column))
    .flatMap(({ value }) => value.params);
  const given = action && !isScopedAction(action) ? action.identities : [];
  const evidence = inquiry.evidenceAt(visit);
  for (const proposal of choicesIn([...filled, ...given])) {
    if (namesCounterparty(fieldNameOf(proposal)) || evidence.tieOf(proposal)) continue;
    inquiry.report('identity', act, { proposal });
  }
}
