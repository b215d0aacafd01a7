import type { Column, Table } from '../schema/model.js';
import type { Label, ProposalLabel, RecordLabel, Selection, Value } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { namesCounterparty, namesOwner, namesPointer } from '../vocabulary/identity.js';
import { type Act, valuesOfEffect, writesOf } from './acts.js';
import { disclosuresOf } from './disclosures.js';
import { type Evidence } from './evidence.js';
import { flattenFacts, valuesOfFact } from './checks.js';
import type { Case, Fault } from './faults.js';
import { isKey, matchesIn } from './ownership-model.js';
import { choicesIn, describeChoice, fieldNameOf, recordsIn } from './proposals.js';

/** A choice that picks a record of somebody's, which nothing ties to the session. */
interface Loose {
  proposal: ProposalLabel;
  table: Table | undefined;
  selection?: Selection;
}

export function ownershipFaults(subject: Case): Fault[] {
  const { handler, acts } = subject;
  const acted = acts.flatMap((act) =>
    looseInAct(subject, act).map((loose): Fault => ({
      kind: 'ownership',
      handler,
      visit: act.visit,
      what: act.what,
      ...loose,
    })),
  );
  const shown = disclosuresOf(subject).flatMap(({ record, visit, evidence }) =>
    looseInRecord(subject, record, evidence, false).map((loose): Fault => ({
      kind: 'ownership',
      handler,
      visit,
      what: 'shows it to the model',
      ...loose,
    })),
  );
  return [...acted, ...shown];
}

function looseInAct(subject: Case, { visit, action, query }: Act): Loose[] {
  const evidence = subject.evidenceAt(visit);
  if (action) {
    const direct = action.isScopedClient
      ? []
      : choicesIn(action.pointers).filter(({ derivation }) => derivation !== 'negated');
    return [
      ...recordsIn(action.args).flatMap((record) =>
        looseInRecord(
          subject,
          record,
          evidence,
          !action.isScopedClient && isActedOn(record, action.pointers),
        ),
      ),
      ...direct.flatMap((proposal) =>
        looseChoice(subject, proposal, tableOf(subject, proposal), evidence),
      ),
    ];
  }
  if (!query || visit.effect.kind !== 'query' || visit.effect.selection.isScopedClient) return [];
  const linked = writesOf(query).flatMap(({ column, value }) =>
    looseInLink(subject, column, value.params, evidence),
  );
  return [...looseInSelection(subject, visit.effect.selection, evidence, true), ...linked];
}

function isActedOn(record: RecordLabel, pointers: readonly Value[]): boolean {
  return (
    record.selection.query !== undefined || recordsIn(pointers).some(({ id }) => id === record.id)
  );
}

/** The table in which the handler has looked a choice up, if any. */
function tableOf({ visits }: Case, { subject }: ProposalLabel): Table | undefined {
  const matches = visits.flatMap(({ effect }) =>
    effect.kind === 'query' ? matchesIn(effect.query.conditions) : [],
  );
  return matches.find(({ value }) => choicesIn(value.params).some((it) => it.subject === subject))
    ?.column.table;
}

function looseInLink(subject: Case, column: Column, values: Value[], evidence: Evidence): Loose[] {
  const isLink =
    column.references !== undefined || (namesPointer(column.name) && column.name !== 'id');
  if (!isLink || namesCounterparty(column.name)) {
    // A new version of a record, under the old one's id, acts on it.
    return column.name === 'id'
      ? recordsIn(values).flatMap((it) => looseInRecord(subject, it, evidence, true))
      : [];
  }
  const target = subject.ownership.targetOf(column);
  return labelsInAll(values).flatMap((label) => {
    if (label.kind === 'record') return looseInRecord(subject, label, evidence, true);
    const [choice] = choicesIn(values).filter(({ id }) => id === label.id);
    return choice && target && isOwned(subject, target, undefined, false)
      ? looseChoice(subject, choice, target, evidence)
      : [];
  });
}

function looseInRecord(
  subject: Case,
  record: RecordLabel,
  evidence: Evidence,
  isActedOn: boolean,
): Loose[] {
  return looseInSelection(subject, record.selection, evidence.with(record.checks), isActedOn);
}

function looseInSelection(
  subject: Case,
  selection: Selection,
  evidence: Evidence,
  isActedOn: boolean,
): Loose[] {
  if (selection.subjects.length === 0) return [];
  const { query, args } = selection;
  const isWrite = query !== undefined && query.operation !== 'select';
  const picks: [Table | undefined, Label][] = query
    ? matchesIn(query.conditions)
        .filter(({ column }) => isWrite || isKey(column))
        .flatMap(({ column, value }) =>
          labelsInAll(value.params).map((label): [Table, Label] => [column.table, label]),
        )
    : labelsInAll(args)
        .filter((it) => it.kind !== 'proposal' || namesPointer(fieldNameOf(it)))
        .map((label) => [undefined, label]);
  if (evidence.isScoped(selection)) {
    for (const [table, label] of picks)
      if (label.kind === 'proposal')
        accept(subject, label, table, evidence.tieOf(label) ?? selection);
    return [];
  }
  return picks.flatMap(([table, label]) => {
    const isSomebodys =
      isOwned(subject, table, selection, isActedOn) ||
      (query?.table !== undefined && isOwned(subject, query.table, selection, false));
    if (label.kind === 'record')
      return looseInRecord(subject, label, evidence, isActedOn && isSomebodys);
    if (label.kind !== 'proposal' || label.derivation === 'key' || !isSomebodys) return [];
    return looseChoice(subject, label, table, evidence).map((loose) => ({ ...loose, selection }));
  });
}

function looseChoice(
  subject: Case,
  proposal: ProposalLabel,
  table: Table | undefined,
  evidence: Evidence,
): Loose[] {
  if (table && !table.isOpen && !subject.ownership.isOwned(table)) return [];
  const tie = evidence.tieOf(proposal);
  if (tie) accept(subject, proposal, table, tie);
  return tie ? [] : [{ proposal, table }];
}

function accept(
  subject: Case,
  proposal: ProposalLabel,
  table: Table | undefined,
  proof: Parameters<Case['accept']>[0]['proof'],
): void {
  const record = table ? `the row of \`${table.name}\`` : 'the record';
  subject.accept({
    kind: 'ownership',
    proof,
    proposal,
    table,
    note: `ties ${record} that ${describeChoice(proposal)} picks to the session`,
  });
}

/** With no schema in sight, a record is owned if it is acted on or its owner is read. */
function isOwned(
  subject: Case,
  table: Table | undefined,
  selection: Selection | undefined,
  isActedOn: boolean,
): boolean {
  if (table && subject.ownership.isOwned(table)) return true;
  if (table && !table.isOpen) return false;
  if (isActedOn) return true;
  const values = subject.visits.flatMap(({ facts, effect }) => [
    ...flattenFacts(facts).flatMap(valuesOfFact),
    ...valuesOfEffect(effect),
  ]);
  const read = [...recordsIn(values), ...subject.handler.returned];
  return read.some((it) => it.selection.id === selection?.id && namesOwner(it.name ?? ''));
}
