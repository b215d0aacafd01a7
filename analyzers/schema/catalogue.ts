import type { Location } from '../location.js';
import { DatabaseObjects } from './ddl/objects.js';
import { replayText } from './ddl/replay.js';
import { defineQueryView } from './ddl/views.js';
import { defineTable } from './define.js';
import { analyseCall, analyseText } from './lineage/analyse.js';
import type { Bind, Column, Query, Relation, Table, TableDefinition } from './model.js';
import type { Dialect } from './sql/dialect.js';
import { Tables } from './tables.js';
import { trustColumnOf } from './trust.js';

/** One database: its tables, what ORMs call them, and what a query does with them. */
export class Catalogue extends Tables {
  readonly objects = new DatabaseObjects();
  /** The enums of an ORM's schema file, with what the database stores for each member. */
  readonly enums = new Map<string, ReadonlyMap<string, string>>();
  private readonly relations = new Map<Table, Map<string, Relation>>();
  private readonly labelled = new Set<Column>();

  /** `folder` holds the schema; '' for the root. */
  constructor(
    readonly folder: string,
    readonly dialect: Dialect = 'postgres',
  ) {
    super();
  }

  /** Adds a table that code declares, or enriches the one that migrations made. */
  define(definition: TableDefinition): Table {
    return defineTable(this, definition);
  }

  /** `query` is the view's SELECT, as text or as `sql` analysed it. */
  defineView(name: string, query: string | Query<unknown>, at: Location): Table {
    return defineQueryView(this, name, query, at);
  }

  /** Applies DDL that code produces. Everything it defines is placed at `at`. */
  execute(ddl: string, at: Location): void {
    replayText(this, ddl, { locate: () => at, role: 'migration' });
  }

  relation(table: Table, field: string): Relation | undefined {
    return this.relations.get(table)?.get(field);
  }

  relationsOf(table: Table): ReadonlyMap<string, Relation> {
    return this.relations.get(table) ?? new Map<string, Relation>();
  }

  defineRelation(table: Table, field: string, relation: Relation): void {
    const fields = this.relations.get(table) ?? new Map<string, Relation>();
    this.relations.set(table, fields.set(field, relation));
  }

  isLabelled(column: Column): boolean {
    return column.isTagged || this.labelled.has(column) || trustColumnOf(column) !== undefined;
  }

  label(column: Column): void {
    this.labelled.add(column);
  }

  /**
   * One query for each statement of the text. The writes of a SQL function that a statement calls
   * come before it, as queries with no `row`.
   */
  sql<Param>(text: string, bind: Bind<Param>): Query<Param>[] {
    return analyseText(this, text, bind);
  }

  /** Calls a SQL function, binding its parameters by name. The last query has the result. */
  call<Param>(functionName: string, bind: Bind<Param>): Query<Param>[] {
    return analyseCall(this, functionName, bind);
  }
}
