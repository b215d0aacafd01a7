export type Dialect = 'postgres' | 'mysql' | 'sqlite';

const EVIDENCE: Record<Dialect, RegExp> = {
  postgres:
    /::\w|\b(?:jsonb|timestamptz|(?:big)?serial|gen_random_uuid|plpgsql|create extension|as enum)\b/gi,
  mysql:
    /\b(?:auto_increment|engine\s*=|character set|on duplicate key|on update current_timestamp|(?:long|medium|tiny)text|unsigned)\b|`\s+varchar\(/gi,
  sqlite:
    /\b(?:autoincrement|without rowid|pragma|virtual table|unixepoch|insert or)\b|\b(?:datetime|strftime)\s*\('|`\s+(?:integer|real)\b/gi,
};

/** The dialect whose own syntax is seen most often; Postgres when there is none. */
export function dialectOf(texts: readonly string[]): Dialect {
  const score = (dialect: Dialect): number =>
    texts.reduce((sum, text) => sum + (text.match(EVIDENCE[dialect])?.length ?? 0), 0);
  const [postgres, mysql, sqlite] = [score('postgres'), score('mysql'), score('sqlite')];
  if (postgres >= Math.max(mysql, sqlite)) return 'postgres';
  return mysql >= sqlite ? 'mysql' : 'sqlite';
}
