const DIALECTS = ['pg', 'mysql', 'sqlite', 'singlestore', 'cockroach', 'mssql', 'gel'];

function inEachDialect(...suffixes: string[]): string[] {
  return DIALECTS.flatMap((dialect) => suffixes.map((suffix) => dialect + suffix));
}

export const TABLE_MAKERS = inEachDialect('Table');
export const TABLE_CREATORS = inEachDialect('TableCreator');
export const SCHEMA_MAKERS = [...inEachDialect('Schema'), 'mysqlDatabase', 'schema'];
export const VIEW_MAKERS = [
  ...inEachDialect('View', 'MaterializedView'),
  'view',
  'materializedView',
];
export const ALIAS_MAKERS = ['alias', 'aliasedTable'];

export const SELECTS = ['select', 'selectDistinct', 'selectDistinctOn'];
export const SET_OPERATIONS = [
  'union',
  'unionAll',
  'intersect',
  'intersectAll',
  'except',
  'exceptAll',
];
export const AGGREGATES = ['count', 'sum', 'avg', 'min', 'max'];
export const DISTANCES = ['l1', 'l2', 'cosine', 'hamming', 'jaccard'].map(
  (name) => `${name}Distance`,
);

export const COLUMN_BUILDERS = `
  bigint bigserial binary bit blob boolean bytea char cidr date datetime decimal double
  doublePrecision float geometry halfvec inet int integer interval json jsonb line longtext macaddr
  mediumint mediumtext mysqlEnum numeric nvarchar point real serial smallint smallserial sparsevec
  string text time timestamp tinyint tinytext uuid varbinary varchar vector year`
  .trim()
  .split(/\s+/);

/** Calls that give a column builder of the project's own. */
export const BUILDER_MAKERS = ['pgEnum', 'enum', 'customType'];

export const DATABASE_TYPES = `
  PgDatabase PgAsyncDatabase PgTransaction NodePgDatabase PostgresJsDatabase NeonDatabase
  NeonHttpDatabase VercelPgDatabase PgliteDatabase BunSQLDatabase MySqlDatabase MySqlTransaction
  MySql2Database PlanetScaleDatabase BaseSQLiteDatabase SQLiteTransaction BetterSQLite3Database
  BunSQLiteDatabase LibSQLDatabase DrizzleD1Database DrizzleSqliteDODatabase ExpoSQLiteDatabase`
  .trim()
  .split(/\s+/);
