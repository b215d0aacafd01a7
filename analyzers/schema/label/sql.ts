import type { Dialect } from '../sql/dialect.js';
import { isPlainName } from '../sql/parse.js';
import { UNTRUSTED_LABEL } from '../trust.js';
import { LABELS, type LabelPlan } from './plan.js';

export function trustColumnSql({
  catalogue: { dialect },
  column,
  trustColumn,
}: LabelPlan): string[] {
  if (trustColumn === undefined) return [];
  const name = quote(trustColumn, dialect);
  const labels = LABELS.map((label) => `'${label}'`).join(', ');
  const required = `NOT NULL DEFAULT '${UNTRUSTED_LABEL}'`;
  const definition =
    dialect === 'mysql'
      ? `ENUM(${labels}) ${required}`
      : `text ${required}\n  CHECK (${name} IN (${labels}))`;
  return [
    `ALTER TABLE ${quoteTable(column.table.name, dialect)}\n  ADD COLUMN ${name} ${definition};`,
  ];
}

export function viewSql({ catalogue: { dialect }, column, view }: LabelPlan): string[] {
  if (!view) return [];
  const name = quoteTable(view.name, dialect);
  const columns = view.columns.map((one) => quote(one.name, dialect)).join(', ');
  // A view otherwise runs with its owner's rights, which would skip row-level security.
  const head = {
    postgres: `CREATE VIEW ${name} WITH (security_invoker = true)`,
    mysql: `CREATE SQL SECURITY INVOKER VIEW ${name}`,
    sqlite: `CREATE VIEW ${name}`,
  }[dialect];
  const create = `${head} AS\n  SELECT ${columns}\n  FROM ${quoteTable(column.table.name, dialect)};`;
  // Replacing a view cannot take a column away.
  return [view.existing ? `DROP VIEW IF EXISTS ${name};\n${create}` : create];
}

function quoteTable(name: string, dialect: Dialect): string {
  return name
    .split('.')
    .map((part) => quote(part, dialect))
    .join('.');
}

function quote(name: string, dialect: Dialect): string {
  if (dialect === 'mysql') return `\`${name.replaceAll('`', '``')}\``;
  return dialect === 'postgres' && isPlainName(name) ? name : `"${name.replaceAll('"', '""')}"`;
}
