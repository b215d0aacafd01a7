import type { ActionEffect } from '../../flow/effects.js';
import { memoise } from '../../memoise.js';
import { quoted } from '../../prose.js';
import { canHoldText } from '../../schema/column-types.js';
import type { Shape, Table, Write } from '../../schema/model.js';
import { subjectsOf } from '../../values/labels.js';
import { isKey, type Match, matchesIn } from '../../values/queries.js';
import type { Site } from '../../values/site.js';
import type { Label, ProposalLabel, RecordLabel, Selection, Value } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import { namesSecret } from '../../vocabulary/actions.js';
import {
  namesCounterparty,
  namesOwner,
  namesPartyTable,
  namesPointer,
} from '../../vocabulary/identity.js';
import { namesMessage } from '../../vocabulary/text.js';
import { type Act, isScopedAction, valuesUsedBy, namedWritesOf } from '../acts.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import { disclosuresOf } from '../disclosures.js';
import type { Deed, Inquiry } from '../faults.js';
import { factsAtAny } from '../handlers.js';
import type { OwnershipModel } from '../ownership-model.js';
import {
  choicesIn,
  describeChoice,
  fieldNameOf,
  isSubject,
  keyChoicesIn,
  recordsIn,
} from '../proposals.js';
import type { Evidence } from '../ties/evidence.js';
import { selfJoinedTo } from '../ties/joins.js';

/** A value by which a selection picks its rows. */
interface Picker {
  readonly label: Label;
  readonly table?: Table;
}

/** What is asked of the whole handler, at most once. */
interface Survey {
  readonly ownersRead: typeof selectionsWithOwnerRead;
  readonly tables: typeof tablesLookedIn;
}

/** Does a choice pick a record of somebody's that nothing ties to the session? */
export function askOwnership(inquiry: Inquiry): void {
  const survey = { ownersRead: memoise(selectionsWithOwnerRead), tables: memoise(tablesLookedIn) };
  for (const act of inquiry.acts) {
    new PointerSearch(inquiry, act, inquiry.evidenceAt(act.visit), survey).inAct(act);
  }
  for (const { record, visit, evidence } of disclosuresOf(inquiry)) {
    if (isCatalogueTotal(record.selection, inquiry.ownership)) continue;
    const deed = { visit, what: 'shows it to the model' };
    new PointerSearch(inquiry, deed, evidence, survey).inSelection(record.selection, false);
  }
}

/** The ids of the selections from whose rows the handler reads an owner. */
function selectionsWithOwnerRead({ visits, handler }: Inquiry): Set<number> {
  const checked = flattenFacts(factsAtAny(visits)).flatMap(valuesOfFact);
  const read = [...recordsIn([...checked, ...valuesUsedBy(visits)]), ...handler.returned];
  return new Set(
    read.filter(({ name = '' }) => namesOwner(name)).map(({ selection }) => selection.id),
  );
}

/** By the subject of each choice, the first table in which the handler looks it up. */
function tablesLookedIn({ visits }: Inquiry): Map<number, Table> {
  const matches = visits.flatMap(({ effect }) =>
    effect.kind === 'query' ? matchesIn(effect.query.conditions) : [],
  );
  const tables = new Map<number, Table>();
  for (const { column, value } of matches.reverse()) {
    for (const { subject } of choicesIn(value.params)) tables.set(subject, column.table);
  }
  return tables;
}

/** How many of a product are on order, all told, shows nobody's record. */
function isCatalogueTotal({ query }: Selection, ownership: OwnershipModel): boolean {
  if (query?.row?.kind !== 'row' || query.row.open.length > 0) return false;
  const isTotal = (cell: Shape<Value>): boolean =>
    cell.kind === 'cell' &&
    cell.value.isAggregate === true &&
    cell.value.origins.every(({ column }) => !canHoldText(column.type));
  const picksFromCatalogue = ({ column, value }: Match): boolean => {
    if (labelsInAll(value.params).every((it) => subjectsOf(it).length === 0)) return true;
    const target = ownership.targetOf(column);
    return target !== undefined && !target.isOpen && !ownership.isOwned(target);
  };
  return (
    [...query.row.fields.values()].every(isTotal) &&
    matchesIn(query.conditions).every(picksFromCatalogue)
  );
}

/** Follows what one deed touches back to the choices that picked it. */
class PointerSearch {
  constructor(
    private readonly inquiry: Inquiry,
    private readonly deed: Deed,
    private readonly evidence: Evidence,
    private readonly survey: Survey,
  ) {}

  inAct({ action, visit: { effect } }: Act): void {
    if (action) this.inAction(action);
    if (effect.kind !== 'query' || effect.selection.isScopedClient) return;
    this.inSelection(effect.selection, true);
    for (const write of namedWritesOf(effect.query)) this.inLink(write, effect.selection);
  }

  inSelection(selection: Selection, isActedOn: boolean): void {
    if (selection.subjects.length === 0) return;
    for (const { label, table } of pickersOf(selection)) {
      if (this.evidence.isScoped(selection, subjectsOf(label))) {
        if (label.kind !== 'proposal') continue;
        this.accept(label, table, (this.evidence.tieOf(label) ?? selection).site);
        continue;
      }
      const isOwned = this.isOwned(selection, table, isActedOn);
      if (label.kind === 'record') this.inRecord(label, isActedOn && isOwned);
      if (label.kind === 'proposal' && label.derivation !== 'key' && isOwned) {
        this.judge(label, table, selection);
      }
    }
  }

  private inAction(action: ActionEffect): void {
    // A key that can move money is a business's, and reaches all of its customers.
    const isOwnKey = this.inquiry.isPersonal && !action.moves;
    const isScoped = action.isScopedClient || isOwnKey || this.usesOwnKey(action);
    const pointers = isScoped ? [] : action.pointers;
    const pointing = recordsIn(pointers);
    for (const record of recordsIn(action.args)) {
      const isRow = record.selection.query !== undefined && !action.isScopedClient;
      this.inRecord(record, isRow || pointing.some(({ id }) => id === record.id));
    }
    for (const proposal of choicesIn(pointers)) {
      const table = this.survey.tables(this.inquiry).get(proposal.subject);
      // Code that is given both an id and its owner is trusted to match them, unless we hold the row.
      if (proposal.derivation === 'negated' || (!table && isScopedAction(action))) continue;
      if (!this.inquiry.ownership.isOutsider(fieldNameOf(proposal))) this.judge(proposal, table);
    }
  }

  /** A key that is kept in one of the caller's own rows reaches only what is theirs. */
  private usesOwnKey(action: ActionEffect): boolean {
    const keys = action.form === 'request' ? recordsIn(action.identities).filter(mayHoldKey) : [];
    return keys.length > 0 && keys.every((it) => this.evidence.isOwn(it));
  }

  private inLink({ column, value }: Write<Value>, selection: Selection): void {
    const isLink = column.references !== undefined || namesPointer(column.name);
    if (!isLink || namesCounterparty(column.name)) return;
    const { ownership } = this.inquiry;
    // A new version of a record, under the old one's id, acts on it.
    const target = column.name === 'id' ? column.table : ownership.targetOf(column);
    const mayBeOwned = target ? target.isOpen || ownership.isOwned(target) : column.table.isOpen;
    for (const record of recordsIn(value.params)) this.inRecord(record, mayBeOwned);
    if (!target || column.name === 'id' || !ownership.isOwned(target)) return;
    // With no foreign key to go by, only a choice that is named like an id is a link.
    for (const proposal of keyChoicesIn(value.params)) {
      const name = fieldNameOf(proposal);
      const isInvited = namesCounterparty(name) && namesPartyTable(target.name);
      if (isInvited || !(column.references || namesPointer(name))) continue;
      if (this.isCheckedBy(selection, proposal, target)) {
        this.accept(proposal, target, selection.site);
      } else this.judge(proposal, target);
    }
  }

  /** `… WHERE EXISTS (SELECT 1 FROM boards WHERE id = $2 AND team_id = $1)` checks its own link. */
  private isCheckedBy({ query }: Selection, { subject }: ProposalLabel, target: Table): boolean {
    const comparisons = (query?.conditions ?? []).filter((it) => it.kind === 'compare');
    return comparisons.some((comparison) => {
      const isPicked = matchesIn([comparison]).some(
        ({ column, value }) => isKey(column) && value.params.some((it) => isSubject(it, subject)),
      );
      const { alias } = comparison.left.origins.find(({ column }) => column.table === target) ?? {};
      if (!isPicked || !alias) return false;
      return this.evidence.scopes(comparisons, selfJoinedTo(alias, target, comparisons));
    });
  }

  private inRecord(record: RecordLabel, isActedOn: boolean): void {
    const evidence = this.evidence.about(record);
    const search = new PointerSearch(this.inquiry, this.deed, evidence, this.survey);
    search.inSelection(record.selection, isActedOn);
  }

  private judge(proposal: ProposalLabel, table: Table | undefined, selection?: Selection): void {
    if (table && !table.isOpen && !this.inquiry.ownership.isOwned(table)) return;
    // An enum lists the only records that can be picked.
    if (proposal.constraint?.type === 'enum') return;
    const isTraced = table !== undefined || selection !== undefined;
    const tie =
      this.evidence.tieOf(proposal) ?? (isTraced ? undefined : this.evidence.untracedTie());
    if (tie) this.accept(proposal, table, tie.site);
    else this.inquiry.report('ownership', this.deed, { proposal, table, selection });
  }

  private accept(proposal: ProposalLabel, table: Table | undefined, site: Site): void {
    const record = table ? `the row of ${quoted(table.name)}` : 'the record';
    const note = `ties ${record} that ${describeChoice(proposal)} picks to the session`;
    this.inquiry.accept({ kind: 'ownership', site, proposal, table, note });
  }

  /** With no schema in sight, a record is owned if it is acted on or its owner is read. */
  private isOwned(selection: Selection, table: Table | undefined, isActedOn: boolean): boolean {
    const tables = [table, selection.query?.table].filter((it) => it !== undefined);
    if (tables.some((it) => this.inquiry.ownership.isOwned(it))) return true;
    if (table && !table.isOpen) return false;
    return isActedOn || this.survey.ownersRead(this.inquiry).has(selection.id);
  }
}

/** A read by a column that is no key is a search, and points to no record. */
function pickersOf({ query, args }: Selection): Picker[] {
  if (!query) {
    return labelsInAll(args)
      .filter((label) => label.kind !== 'proposal' || namesPointer(fieldNameOf(label)))
      .map((label) => ({ label }));
  }
  return matchesIn(query.conditions)
    .filter(({ column }) => query.operation !== 'select' || isKey(column))
    .flatMap(({ column, value }) =>
      labelsInAll(value.params)
        .filter((label) => !isKey(column) || !isMessage(label))
        .map((label) => ({ label, table: column.table })),
    );
}

/** A row whose columns are no longer told apart may hold one. */
function mayHoldKey({ name }: RecordLabel): boolean {
  return name === undefined || namesSecret(name);
}

function isMessage(label: Label): boolean {
  return label.kind === 'proposal' && namesMessage(fieldNameOf(label));
}
