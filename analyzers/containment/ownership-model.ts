import type { CallGraph } from '../graph/call-graph.js';
import { memoise } from '../memoise.js';
import type { Catalogue } from '../schema/catalogue.js';
import type { Column, Operand, Table } from '../schema/model.js';
import { matchesIn } from '../values/queries.js';
import { identifiesSession } from '../values/selections.js';
import type { RecordLabel, Value } from '../values/types.js';
import {
  namesActor,
  namesCatalogueTable,
  namesCounterparty,
  namesDescription,
  namesMemberTable,
  namesOwner,
  namesParty,
  namesPartyTable,
  namesPerson,
  namesPersonalKey,
  namesPointer,
  namesStamp,
  namesUser,
  pointedName,
  tradingPartnerIn,
} from '../vocabulary/identity.js';

/** With this many columns filled from the session, the code has shown who signs in. */
const CONCLUSIVE_USES = 10;

/** Which tables have an owner, going by the schema and by how all the code uses them. */
export class OwnershipModel {
  private readonly sessionColumns = new Set<Column>();
  private readonly filteredBySession = new Set<Table>();
  private readonly catalogues = new Map<Table, Catalogue>();

  constructor(graph: CallGraph) {
    for (const { effect } of graph.all('query')) {
      const { query, catalogue } = effect;
      for (const table of query.tables) this.catalogues.set(table, catalogue);
      for (const { column, value } of matchesIn(query.conditions)) {
        if (identifiesSession(value.params) && namesStamp(column.name)) {
          this.filteredBySession.add(column.table);
        }
      }
      // A `seller` that is only ever written may be anybody's name.
      const filled = query.writes.filter(({ column }) => namesPointer(column.name));
      for (const { column, value } of [...matchesIn(query.conditions), ...filled]) {
        if (couldIdentify(column) && isSessionsAlone(value)) this.sessionColumns.add(column);
      }
    }
  }

  /** Its value says whose the row is. A patient owns a row that no clinic or user does. */
  isOwnerColumn(column: Column): boolean {
    if (this.pointsToEntry(column)) return false;
    if (this.isPlainOwner(column)) return true;
    if (!this.namesParty(column.name) || namesCounterparty(column.name)) return false;
    return !column.table.columns.some((other) => this.isPlainOwner(other));
  }

  /** It names a supplier or customer, in an application to which none ever signs in. */
  isOutsider(name: string): boolean {
    const partner = this.sessionColumns.size >= CONCLUSIVE_USES && tradingPartnerIn(name);
    if (!partner) return false;
    return ![...this.sessionColumns].some((column) => tradingPartnerIn(column.name) === partner);
  }

  isOwnerField({ column, name = '' }: RecordLabel): boolean {
    return column ? this.isOwnerColumn(column) : namesOwner(name);
  }

  isOwned(table: Table, seen = new Set<Table>()): boolean {
    if (seen.has(table)) return false;
    seen.add(table);
    if (namesPartyTable(table.name) && !this.isOutsider(table.name)) return true;
    return table.columns.some((column) => {
      if (this.isCataloguesStamp(column)) return false;
      const parent = this.targetOf(column);
      return this.pointsToParty(column) || (parent !== undefined && this.isOwned(parent, seen));
    });
  }

  /** `project_id`, where each project has an owner. */
  readonly pointsToOwned = memoise((column: Column): boolean => {
    const parent = this.targetOf(column);
    return parent !== undefined && parent !== column.table && this.isOwned(parent);
  });

  /** The table that a column points to, by foreign key or by name. */
  targetOf(column: Column): Table | undefined {
    if (column.references) return column.references;
    const name = pointedName(column.name)?.replaceAll(' ', '_');
    const catalogue = this.catalogues.get(column.table);
    if (name === undefined || !catalogue) return undefined;
    const spellings = [
      name,
      `${name}s`,
      `${name}es`,
      name.replace(/y$/, 'ies'),
      name.replaceAll('_', ''),
    ];
    return spellings.map((it) => catalogue.findTable(it)).find((it) => it && it !== column.table);
  }

  /** `company_id`, where a company is a record that a user keeps, and not one that users belong to. */
  private readonly pointsToEntry = memoise((column: Column): boolean => {
    const target = this.targetOf(column);
    if (!target || namesUser(column.name) || namesActor(column.name)) return false;
    if (namesMemberTable(target.name)) return false;
    const isKept = target.columns.some((it) => namesUser(it.name) && isNamedOwner(it));
    const hasMembers = (this.catalogues.get(column.table)?.tables() ?? []).some(
      ({ name, columns }) =>
        namesMemberTable(name) && columns.some((it) => this.targetOf(it) === target),
    );
    return isKept && !hasMembers;
  });

  /** `products.created_by` only notes who typed the row in, if no query goes by it. */
  private isCataloguesStamp({ name, table }: Column): boolean {
    return (
      this.sessionColumns.size >= CONCLUSIVE_USES &&
      namesStamp(name) &&
      namesCatalogueTable(table.name) &&
      !this.filteredBySession.has(table)
    );
  }

  private namesParty(name: string): boolean {
    return namesParty(name) && !this.isOutsider(name);
  }

  private isPlainOwner(column: Column): boolean {
    const { name, table } = column;
    if (namesCounterparty(name) || this.isOutsider(name)) return false;
    if (isNamedOwner(column)) return true;
    if (!this.sessionColumns.has(column) || name === 'id') return false;
    // All that a session's client returns seems to be the session's, its ids included.
    return namesParty(name) || !namesPointer(name) || !table.columns.some(isNamedOwner);
  }

  private pointsToParty(column: Column): boolean {
    return (
      this.isOwnerColumn(column) || this.sessionColumns.has(column) || this.namesParty(column.name)
    );
  }
}

function isNamedOwner({ name, aliases, references }: Column): boolean {
  return namesPartyTable(references?.name ?? '') || [name, ...aliases].some(namesOwner);
}

/** A value that generic code has mixed with other data says nothing about the column. */
function isSessionsAlone({ params: [param, ...others] }: Operand<Value>): boolean {
  if (!param || others.length > 0 || param.depth > 0 || !identifiesSession([param])) return false;
  const rest = param.labels.filter(({ kind }) => kind !== 'caller' && kind !== 'outside');
  return rest.length <= 1 && rest.every(({ kind }) => kind === 'record');
}

/** An id or an address, as opposed to what describes a row. */
function couldIdentify({ name, type }: Column): boolean {
  if (type === 'date' || type === 'boolean' || type === 'json') return false;
  return (
    (namesPointer(name) || namesPersonalKey(name) || namesPerson(name)) && !namesDescription(name)
  );
}
