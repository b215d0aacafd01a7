import type { Project } from '../../project/project.js';
import { withoutSchema } from '../names.js';
import { UNTRUSTED_LABEL } from '../trust.js';
import { codeName, trustFieldName, type LabelPlan } from './plan.js';

export function prismaField({ column, trustColumn }: LabelPlan): string[] {
  if (trustColumn === undefined) return [];
  const field = trustFieldName(column);
  return [`${field} String @default("${UNTRUSTED_LABEL}")${mapping(field, trustColumn)}`];
}

export function prismaView({ column: { table }, view }: LabelPlan, project: Project): string[] {
  if (!view) return [];
  const fields = view.columns.flatMap((column) => {
    const { file = '', line = 1 } = column.definedAt ?? {};
    if (!file.endsWith('.prisma')) return [];
    const declaration = project.textOf(file).split('\n')[line - 1] ?? '';
    const [, field = '', type = ''] = /^\s*(\S+)\s+(\w+\(".*?"\)\S*|\S+)/.exec(declaration) ?? [];
    const native = / @db\.\w+(?:\([^)]*\))?/.exec(declaration)?.[0] ?? '';
    return [`  ${field} ${type}${mapping(field, column.name)}${native}`];
  });
  const name = withoutSchema(view.name);
  const schema =
    name === view.name ? [] : [`  @@schema(${JSON.stringify(view.name.split('.')[0])})`];
  const map = `  @@map(${JSON.stringify(name)})`;
  return [[`view ${codeName(table)}AgentSafe {`, ...fields, '', map, ...schema, '}'].join('\n')];
}

function mapping(field: string, column: string): string {
  return field === column ? '' : ` @map(${JSON.stringify(column)})`;
}
