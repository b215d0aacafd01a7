import type { Location } from '../location.js';
import { quoted } from '../prose.js';

/** What a column can hold. Only `text`, `json` and `unknown` can carry an attacker's words. */
export type ColumnType =
  'text' | 'json' | 'unknown' | 'enum' | 'uuid' | 'number' | 'boolean' | 'date' | 'binary';

export interface Column {
  readonly table: Table;
  /** The database's name. */
  name: string;
  /** The names that ORMs give it. */
  aliases: string[];
  /** Its unquoted name as the schema spells it, when Postgres would fold that to lower case. */
  spelling?: string;
  type: ColumnType;
  /** The values that an enum or a `CHECK (… IN …)` allows. */
  values?: string[];
  /** Its default, when that is a literal. */
  defaultValue?: string;
  /** A comment on it says `@untrusted`. */
  isTagged: boolean;
  /** The table that its foreign key points to. */
  references?: Table;
  /** The `CHECK` constraints that limit it from above or below. */
  bounds: { upper?: Location; lower?: Location };
  /** For a column of a view, or a generated one: the base columns that it is made from. */
  lineage?: Origin[];
  /** A later migration dropped it. */
  isDropped?: boolean;
  definedAt?: Location;
}

export interface Table {
  /** The database's name, with its schema unless that is the default one. */
  name: string;
  aliases: string[];
  kind: 'table' | 'view';
  columns: Column[];
  /** No definition was seen, so columns are added as queries mention them. */
  isOpen: boolean;
  /** The primary key and unique constraints. */
  uniqueKeys: Column[][];
  /** It is a full-text index that is queried like a table. */
  isSearchIndex?: boolean;
  language: 'sql' | 'prisma' | 'drizzle' | 'other';
  definedAt?: Location;
}

/** A base column that an expression is made from. */
export interface Origin {
  column: Column;
  /** `value`: its text is in the result. `measure`: only a number, flag or hash made from it. */
  carries: 'value' | 'measure';
  /** Views on the way, nearest to the column first. */
  via: string[];
  /** Tells apart the uses of one table in a statement. Absent when it may be several of them. */
  alias?: symbol;
  /** A hole or an unqualified name may stand for this column, or for another. */
  isPossible?: boolean;
  /** It is only taken in a `CASE` branch that has checked the row's label to be a trusted one. */
  isTrusted?: boolean;
}

/** An expression of a query. `Param` is whatever the caller binds to its placeholders. */
export interface Operand<Param> {
  origins: Origin[];
  params: Param[];
  /** Set when the operand is one literal. */
  literal?: string | number | boolean | null;
  /** It is a column as it is stored, and not an expression over one. */
  isColumn?: boolean;
  /** It holds `sum`, `count` or another aggregate. */
  isAggregate?: boolean;
  /** It concatenates pieces of text, as opposed to choosing among them. */
  isJoined?: boolean;
  /** It holds the database's idea of the caller, such as `auth.uid()`. */
  isCaller?: boolean;
}

export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'like' | 'other';

export type Condition<Param> =
  /** A side that has columns is on the left. `IS NULL` is `=` with the literal null. */
  | { kind: 'compare'; operator: Comparison; left: Operand<Param>; right: Operand<Param> }
  /** `OR`: each alternative is a conjunction. */
  | { kind: 'any'; alternatives: Condition<Param>[][] };

export interface Write<Param> {
  column: Column;
  /** `stock = stock - $1` has the column itself among its origins. */
  value: Operand<Param>;
  /** Set when the value is added to or taken from the old one. */
  change?: 'increase' | 'decrease';
}

/** The shape of what a query gives back. */
export type Shape<Param> =
  | { kind: 'cell'; value: Operand<Param> }
  /** `open` lists the tables whose unknown columns are in the row too. */
  | { kind: 'row'; fields: Map<string, Shape<Param>>; open: Table[] }
  | { kind: 'list'; element: Shape<Param> };

export interface Read {
  column: Column;
  implicit: boolean;
  /** Nothing of its text is returned or stored. */
  filterOnly: boolean;
  certainty: 'certain' | 'possible';
  via: string[];
}

/** One statement, whichever library or language it was written in. */
export interface Query<Param> {
  operation: 'select' | 'insert' | 'update' | 'delete' | 'upsert' | 'other';
  /** The table that is written, or else the first that is read. Views are resolved to tables. */
  table?: Table;
  /** Every base table that it touches. */
  tables: Table[];
  /** One row of the result. Absent when the statement returns none. */
  row?: Shape<Param>;
  /** One entry for each base column. */
  reads: Read[];
  /** What holds for every row: `WHERE`, inner joins, and `IN` or `EXISTS` subqueries. */
  conditions: Condition<Param>[];
  /** Its tables may be matched in ways that `conditions` leaves out, as by an outer join. */
  hasUnseenJoins?: boolean;
  writes: Write<Param>[];
  /** Data that is written under names that cannot be seen: a spread of an opaque object. */
  opaqueWrites: Param[];
  /** Why a part of it could not be resolved. */
  gap?: string;
}

/**
 * Gives what a placeholder holds: `$1`, `?` and `?1` by zero-based number, `:name`, `@name` and
 * `$name` by name. It is asked for `HOLE` when an unknown piece of the text may hold placeholders.
 */
export type Bind<Param> = (placeholder: number | string) => Param[];

/** SQL that runs in the database or beside the application, and not from its code. */
export interface Statement {
  query: Query<never>;
  at: Location;
  /** Triggers and policies are `function`s; `COPY … TO` and publications are `export`s. */
  kind: 'view' | 'function' | 'job' | 'export' | 'index' | 'copy';
  name?: string;
}

export interface Relation {
  table: Table;
  isList: boolean;
}

/** A table as an ORM declares it. */
export interface TableDefinition {
  /** The database's name. */
  name: string;
  alias?: string;
  /** A view whose query is not known. */
  kind?: Table['kind'];
  language: Table['language'];
  at?: Location;
  columns: ColumnDefinition[];
  /** Each key lists columns by name or alias. */
  uniqueKeys?: string[][];
  /** It may have more columns than these. */
  isOpen?: boolean;
}

export interface ColumnDefinition {
  /** The database's name. */
  name: string;
  alias?: string;
  type?: ColumnType;
  values?: string[];
  defaultValue?: string;
  isTagged?: boolean;
  /** The name or alias of the table that its foreign key points to. */
  references?: string;
  at?: Location;
}

/** Stands in SQL text for a piece that is not known. */
export const HOLE = '\u0001';

/** What a `Bind` is asked for to give only the value that was spliced into the text. */
export const SPLICED = '\u0002';

/** How a message names a column as the origin of some text. */
export function columnInWords(column: Column): string {
  return `the column ${quoted(qualifiedName(column))}`;
}

/** The query surely gives the column's text to its caller. */
export function returnsText({ filterOnly, certainty }: Read): boolean {
  return !filterOnly && certainty === 'certain';
}

export function qualifiedName({ table, name }: Column): string {
  return `${table.name}.${name}`;
}
