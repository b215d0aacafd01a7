import { withoutSchema } from '../names.js';
import { UNTRUSTED_LABEL } from '../trust.js';
import { codeName, LABELS, trustFieldName, type LabelPlan } from './plan.js';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export function drizzleColumn({ catalogue, column, trustColumn }: LabelPlan): string[] {
  if (trustColumn === undefined) return [];
  const labels = `[${LABELS.map(literal).join(', ')}]`;
  const builder =
    catalogue.dialect === 'mysql'
      ? `mysqlEnum(${literal(trustColumn)}, ${labels})`
      : `text(${literal(trustColumn)}, { enum: ${labels} })`;
  return [
    `${key(trustFieldName(column))}: ${builder}.notNull().default(${literal(UNTRUSTED_LABEL)}),`,
  ];
}

export function drizzleView({ catalogue, column: { table }, view }: LabelPlan): string[] {
  if (!view) return [];
  const variable = codeName(table).replace(/[^\w$]/g, '_');
  const name = literal(withoutSchema(view.name));
  const schema = view.name.includes('.') ? literal(view.name.split('.')[0] ?? '') : undefined;
  const builder = {
    postgres: `${schema ? `pgSchema(${schema}).view` : 'pgView'}(${name})\n  .with({ securityInvoker: true })`,
    mysql: `mysqlView(${name})\n  .sqlSecurity('invoker')`,
    sqlite: `sqliteView(${name})`,
  }[catalogue.dialect];
  // A column that only a migration has is no field of the table.
  const fields = view.columns
    .filter(({ definedAt }) => !definedAt?.file.endsWith('.sql'))
    .map(codeName)
    .map(
      (field) =>
        `        ${key(field)}: ${variable}${IDENTIFIER.test(field) ? `.${field}` : `[${literal(field)}]`},`,
    );
  return [
    [
      `export const ${variable}AgentSafe = ${builder}`,
      '  .as((query) =>',
      '    query',
      '      .select({',
      ...fields,
      '      })',
      `      .from(${variable}),`,
      '  );',
    ].join('\n'),
  ];
}

function key(name: string): string {
  return IDENTIFIER.test(name) ? name : literal(name);
}

function literal(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
}
