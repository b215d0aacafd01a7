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
  namesPointer,
  pointedName,
} from '../vocabulary/identity.js';
import { choicesIn } from './proposals.js';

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
        const isFromSession =
          value.params.length === 1 &&
          identifiesSession(value.params.filter(({ depth }) => depth === 0));
        if (isFromSession && choicesIn(value.params).length === 0 && couldIdentify(column))
          this.sessionColumns.add(column);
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
      if (this.isOwnerColumn(column) || this.sessionColumns.has(column) || namesParty(column.name))
        return true;
      const parent = this.targetOf(column);
      return parent !== undefined && this.isOwned(parent, seen);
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
}

/** An id or an address, as opposed to what describes a row. */
function couldIdentify({ name, type }: Column): boolean {
  const isKeyLike =
    namesPointer(name) || /email|login|handle|_by$|By$/i.test(name) || !/\s|_|[A-Z]/.test(name);
  return (
    isKeyLike &&
    !namesDescription(name) &&
    type !== 'date' &&
    type !== 'boolean' &&
    type !== 'json' &&
    !/^(?:token|role|content|text|body|note|notes|message|image|url)$/.test(name)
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
