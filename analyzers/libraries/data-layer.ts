import type { Location } from '../location.js';
import type { Tag, Type } from '../lower/ir.js';
import type { Catalogue } from '../schema/catalogue.js';
import type { Query, Table } from '../schema/model.js';
import type { Site } from '../values/site.js';
import type { ClassAtom, LibraryAtom, Value } from '../values/types.js';

/** The alias of a store that holds one owner's data, as a Durable Object's storage does. */
export const OWN_STORE = '$storage';

/** A hidden field that names the table of a row with methods of its own, such as `save()`. */
export const ROW_TABLE = '\0table';

/** Runs a query. `read` is given the whole path, with the arguments of every call along it. */
export interface QueryRole {
  is: 'query';
  /**
   * The value is a builder, which runs only when it is awaited, returned from an entry, or given
   * to code that cannot be seen. Otherwise it runs at the call.
   */
  isLazy?: boolean;
  read(chain: LibraryAtom[], host: DataHost): QueryRun | undefined;
}

export interface QueryRun {
  /** The one whose rows are returned comes first. */
  queries: Query<Value>[];
  result: RowsTemplate;
  /** A function that the driver calls with the rows. */
  callback?: { value: Value; params: RowsTemplate[] };
  /** It throws when no row matches. */
  throwsIfMissing?: boolean;
  /** Each row has methods that store it in this table. */
  savesTo?: Table;
  /** Each row is an instance of this class, and has its methods. */
  rowClass?: ClassAtom;
  /** The driver renames the fields of a row from snake_case. */
  camelCases?: boolean;
  /** What the client was made with, if not its first call's arguments. A session scopes it. */
  credentials?: Value[];
  /** The database belongs to one caller, whatever its client was made with. */
  isScoped?: boolean;
}

/**
 * `$row` may be absent; `$cell` is the first cell of that row, and `$cells` that of every row.
 * `$count` is how many rows matched. `$error` is null exactly when a single row was found. An
 * array is a tuple, and `()` in an object is what calling it gives; `[]` is what iterating gives.
 */
export type RowsTemplate =
  | '$rows'
  | '$row'
  | '$cell'
  | '$cells'
  | '$count'
  | '$error'
  | '$plain'
  | RowsTemplate[]
  | { [field: string]: RowsTemplate };

/** Defines tables in code. Files that import such a library are evaluated before any query. */
export interface SchemaRole {
  is: 'schema';
  define(chain: LibraryAtom[], host: DataHost): void;
}

/** What the interpreter offers to a data layer's model. */
export interface DataHost {
  readonly catalogue: Catalogue;
  /** Nothing uses the call's result. */
  readonly isDiscarded: boolean;
  invoke(callee: Value, args: Value[]): Value;
  /** A value of this library, such as `$builder`, to give to a callback. */
  valueAt(path: string): Value;
  /** Runs a function, and gives every call of this library that it made, in order. */
  record(callee: Value, args: Value[]): LibraryAtom[];
  /** A class, or the class of an instance, with its decorators evaluated. */
  describeClass(value: Value): ClassDescription | undefined;
  locate(site: Site): Location;
}

export interface ClassDescription {
  name: string;
  site: Site;
  decorators: Value[];
  /** Inherited ones too. */
  fields: { name: string; site: Site; type?: Type; tags?: Tag[]; decorators: Value[] }[];
}
