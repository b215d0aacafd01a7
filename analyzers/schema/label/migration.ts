import type { Project } from '../../project/project.js';
import { canHoldText } from '../column-types.js';
import { drizzleColumn, drizzleView } from './drizzle.js';
import { codeName, fullName, type LabelPlan } from './plan.js';
import { prismaField, prismaView } from './prisma.js';
import { trustColumnSql, viewSql } from './sql.js';

/** A thing to do, and the code to do it with, if any. */
export interface MigrationStep {
  language: 'sql' | 'prisma' | 'typescript';
  instruction: string;
  code?: string;
}

/** The steps that carry out a plan, in the language that the table is defined in. */
export function migrationFor(plan: LabelPlan, project: Project): MigrationStep[] {
  const { column, view, trustColumn } = plan;
  const { table } = column;
  const where = `${codeName(table)} in ${table.definedAt?.file ?? 'the schema'}`;
  const addView = view?.existing ? 'Replace the view with this one' : 'Add this view';
  const language = languageOf(plan);
  const steps = (instruction: string, codes: string[], as = language): MigrationStep[] =>
    codes.map((code) => ({ language: as, instruction, code }));
  const changes = {
    prisma: () => [
      ...steps(`Add this field to model ${where}:`, prismaField(plan)),
      ...steps(
        `${addView}, and "views" to the generator's previewFeatures:`,
        prismaView(plan, project),
      ),
      ...steps(
        'Prisma does not create views, so end the generated migration with:',
        viewSql(plan),
        'sql',
      ),
    ],
    typescript: () => [
      ...steps(`Add this column to ${where}:`, drizzleColumn(plan)),
      ...steps(`${addView}, then run drizzle-kit generate:`, drizzleView(plan)),
    ],
    sql: () => [
      ...steps('Rows are untrusted unless their writer says otherwise.', trustColumnSql(plan)),
      ...steps('Point the tools of agents at this view.', viewSql(plan)),
    ],
  }[language]();
  const freeText = (view?.columns ?? []).filter(({ type }) => canHoldText(type));
  const notes = [
    trustColumn === undefined && `${fullName(column)} has a trust column already.`,
    table.isOpen && `No view is given, as the columns of ${table.name} are not known.`,
    freeText.length > 0 &&
      `The view keeps these text columns. Label any that outsiders write: ${freeText.map(({ name }) => name).join(', ')}.`,
  ].filter((note) => note !== false);
  const last = changes.at(-1)?.language ?? language;
  return [...changes, ...notes.map((instruction) => ({ language: last, instruction }))];
}

function languageOf({ column: { table } }: LabelPlan): MigrationStep['language'] {
  if (table.language === 'prisma') return 'prisma';
  return table.language === 'drizzle' ? 'typescript' : 'sql';
}
