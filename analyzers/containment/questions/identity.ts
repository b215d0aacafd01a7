import { quoted } from '../../prose.js';
import type { Column, Write } from '../../schema/model.js';
import { union } from '../../values/identity.js';
import { type Match, matchesIn } from '../../values/queries.js';
import { stringsOf } from '../../values/read.js';
import type { Fact, ProposalLabel, RecordLabel, Selection, Value } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import {
  namesActor,
  namesActorsKey,
  namesCounterparty,
  namesParty,
  namesPartyTable,
  namesPersonalKey,
  namesPointer,
  namesRank,
  namesRole,
  namesUser,
} from '../../vocabulary/identity.js';
import { type Act, isScopedAction, valuesUsedBy, namedWritesOf } from '../acts.js';
import {
  type Comparison,
  flattenFacts,
  isAffirmed,
  isMatch,
  isOrdering,
  sidesOf,
  valuesOfFact,
} from '../checks.js';
import { type Disclosure, disclosuresOf } from '../disclosures.js';
import type { Deed, Inquiry } from '../faults.js';
import { factsAtAny } from '../handlers.js';
import type { OwnershipModel } from '../ownership-model.js';
import { choicesIn, fieldNameOf, isAmong, keyChoicesIn, keysIn, recordsIn } from '../proposals.js';
import { isSearchFilter } from '../search-filters.js';
import type { Evidence } from '../ties/evidence.js';

/** No one value suits columns of this many types. */
const MIXED_TYPES = 3;

/** Is who is acting, or who owns, taken from the proposal? */
export function askIdentity(inquiry: Inquiry): void {
  const disclosures = disclosuresOf(inquiry);
  for (const act of inquiry.acts) inChecks(inquiry, act, inquiry.evidenceAt(act.visit));
  for (const disclosure of disclosures) inChecks(inquiry, disclosure, disclosure.evidence);
  inFilters(inquiry, disclosures);
  for (const act of inquiry.acts) inAct(inquiry, act);
}

function isActor({ ownership }: Inquiry, label: ProposalLabel): boolean {
  const name = fieldNameOf(label);
  return namesActor(name) && !namesCounterparty(name) && !ownership.isOutsider(name);
}

function inChecks(inquiry: Inquiry, deed: Deed, evidence: Evidence): void {
  const permitting = flattenFacts(evidence.facts).filter((it) => isAffirmed(it) || isOrdering(it));
  for (const fact of permitting) {
    const owners = isMatch(fact) ? claimedOwners(inquiry, fact, evidence) : [];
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
  const looksUpRole = keysIn(values).filter((it) => namesRole(fieldNameOf(it)));
  const roles = [...choicesIn(values).filter((it) => isRole(fieldNameOf(it))), ...looksUpRole];
  // A role that is being given to somebody, or searched for, is validated and not claimed.
  return roles.filter((it) => !isAmong(it, choicesIn(valuesUsedBy(visits))));
}

function claimedOwners(inquiry: Inquiry, fact: Comparison, evidence: Evidence): ProposalLabel[] {
  return sidesOf(fact).flatMap(([side, other]) => {
    const choices = keyChoicesIn([side]);
    // Comparing whole objects is looking for a change.
    if (choices.length === 0 || choices.length < choicesIn([side]).length) return [];
    const records = recordsIn([other]).filter((it) => !evidence.isOwn(it));
    const isOwner = records.length > 0 && records.every((it) => saysWhose(inquiry, it));
    return choices
      .filter((it) => isOwner || (records.length > 0 && isActor(inquiry, it)))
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
  const everything = shown.map(({ checks }) => checks).reduce(union, factsAtAny(visits));
  const inTheEnd = inquiry.evidenceAt(undefined).with(everything);
  const actAt = new Map(acts.map((act) => [act.visit, act]));

  for (const visit of visits) {
    if (visit.effect.kind !== 'query') continue;
    const { selection, query } = visit.effect;
    const act = actAt.get(visit);
    const deed = act ?? { visit, what: `reads ${quoted(query.table?.name ?? 'a table')}` };
    const evidence = act ? inquiry.evidenceAt(visit) : inTheEnd;
    for (const proposal of claimsInFilter(inquiry, selection, evidence)) {
      if (isSearchFilter(inquiry.handler, selection, proposal)) {
        inquiry.report('ownership', deed, { proposal, table: query.table, selection });
      } else {
        inquiry.report('identity', deed, { proposal });
      }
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
  inquiry: Inquiry,
  selection: Selection,
  evidence: Evidence,
): ProposalLabel[] {
  const claimsBy = ({ column, value }: Match): ProposalLabel[] => {
    const choices = choicesIn(value.params);
    if (inquiry.ownership.isOwnerColumn(column)) return choices;
    return choices.filter((it) => isActor(inquiry, it) || namesActorsKey(fieldNameOf(it)));
  };
  const claims = selection.query
    ? matchesIn(selection.query.conditions).flatMap(claimsBy)
    : choicesIn(selection.args).filter((it) => isActor(inquiry, it));
  if (claims.length === 0 || evidence.isScoped(selection)) return [];
  return claims.filter((it) => !evidence.tieOf(it));
}

function inAct(inquiry: Inquiry, act: Act): void {
  const { visit, action, query } = act;
  const evidence = inquiry.evidenceAt(visit);
  const writes = query ? namedWritesOf(query) : [];
  const filled = writes
    .filter(({ column }) => inquiry.ownership.isOwnerColumn(column))
    .filter(({ column }) => !isLinkInScope(inquiry.ownership, act, column, evidence))
    .flatMap(({ value }) => keyChoicesIn(value.params))
    .filter((it) => !fillsAnyColumn(writes, it));
  const given = action && !isScopedAction(action) ? action.identities : [];
  for (const proposal of [...filled, ...choicesIn(given)]) {
    const name = fieldNameOf(proposal);
    if (namesCounterparty(name) || inquiry.ownership.isOutsider(name)) continue;
    if (!evidence.tieOf(proposal)) inquiry.report('identity', act, { proposal });
  }
}

/** `{ [column]: input.value }` claims no identity just because one such column holds a user. */
function fillsAnyColumn(writes: readonly Write<Value>[], choice: ProposalLabel): boolean {
  const filled = writes.filter(({ value }) => isAmong(choice, choicesIn(value.params)));
  const types = new Set(filled.map(({ column }) => column.type));
  return types.size >= MIXED_TYPES && !namesPointer(fieldNameOf(choice));
}

/** `{ teamId: session.teamId, customerId }`: a pointer to one of the team's customers. */
function isLinkInScope(
  ownership: OwnershipModel,
  { query }: Act,
  link: Column,
  evidence: Evidence,
): boolean {
  const target = ownership.targetOf(link);
  if (!query || !target || namesUser(link.name)) return false;
  return [...namedWritesOf(query), ...matchesIn(query.conditions)].some(
    ({ column, value }) =>
      column !== link &&
      ownership.isOwnerColumn(column) &&
      target.columns.some(({ name }) => name === column.name) &&
      evidence.isSessionOperand(value, column),
  );
}
