import { identifiesSession } from '../flow/selections.js';
import type { CallGraph } from '../graph/call-graph.js';
import type { Catalogue } from '../schema/catalogue.js';
import type { Column, Condition, Operand, Table } from '../schema/model.js';
import type { RecordLabel, Value } from '../values/types.js';
import {
  namesCounterparty,
  namesDescription,
  namesOwner,
  namesParty,
  namesPartyTable,
  namesPerson,
  namesPersonalKey,
  namesPointer,
  pointedName,
} from '../vocabulary/identity.js';

/** A filter that picks rows by the value of one column. */
export interface Match {
  column: Column;
  value: Operand<Value>;
}

export function matchesIn(conditions: readonly Condition<Value>[]): Match[] {
  return conditions.flatMap((condition) => {
    if (condition.kind === 'any') return condition.alternatives.flatMap(matchesIn);
    const { operator, left, right } = condition;
    const isMatch = (operator === '=' || operator === 'in') && right.origins.length === 0;
    return isMatch ? left.origins.map(({ column }) => ({ column, value: right })) : [];
  });
}

/** Which tables have an owner, going by the schema and by how all the code uses them. */
export class OwnershipModel {
  private readonly sessionColumns = new Set<Column>();
  private readonly catalogues = new Map<Table, Catalogue>();

  constructor(graph: CallGraph) {
    for (const { effect } of graph.all('query')) {
      const { query, catalogue } = effect;
      for (const table of query.tables) this.catalogues.set(table, catalogue);
      for (const { column, value } of [...matchesIn(query.conditions), ...query.writes]) {
        if (couldIdentify(column) && isSessionsAlone(value)) this.sessionColumns.add(column);
      }
    }
  }

  /** Its value says whose the row is. */
  isOwnerColumn(column: Column): boolean {
    if (namesCounterparty(column.name)) return false;
    const isToParty = column.references !== undefined && namesPartyTable(column.references.name);
    return (
      isToParty ||
      [column.name, ...column.aliases].some(namesOwner) ||
      (this.sessionColumns.has(column) && column.name !== 'id')
    );
  }

  isOwnerField({ column, name = '' }: RecordLabel): boolean {
    return column ? this.isOwnerColumn(column) : namesOwner(name);
  }

  isOwned(table: Table, seen = new Set<Table>()): boolean {
    if (seen.has(table)) return false;
    seen.add(table);
    if (namesPartyTable(table.name)) return true;
    return table.columns.some((column) => {
      const parent = this.targetOf(column);
      return this.pointsToParty(column) || (parent !== undefined && this.isOwned(parent, seen));
    });
  }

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

  private pointsToParty(column: Column): boolean {
    return this.isOwnerColumn(column) || this.sessionColumns.has(column) || namesParty(column.name);
  }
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

/** Matching it picks one record, or the children of one. */
export function isKey(column: Column): boolean {
  const isUnique = column.table.uniqueKeys.some((key) => key.length === 1 && key[0] === column);
  return (
    isUnique ||
    column.references !== undefined ||
    namesPointer(column.name) ||
    /^(?:email|number|code)$/.test(column.name)
  );
}
