import { didYouMean, UsageError } from '../../usage-error.js';
import type { Catalogue } from '../catalogue.js';
import { canHoldText } from '../column-types.js';
import type { Column, Table } from '../model.js';
import { findNamed } from '../names.js';
import { trustColumnOf, UNTRUSTED_LABEL } from '../trust.js';

export const LABELS = [UNTRUSTED_LABEL, 'trusted'];

/** What it takes to label a column and keep it from agents. */
export interface LabelPlan {
  catalogue: Catalogue;
  column: Column;
  /** Absent when the column has one already. */
  trustColumn?: string;
  /** Absent when the table's columns are not known, or none is safe. */
  view?: { name: string; columns: Column[]; existing?: Table };
}

/** `name` is `table.column`. */
export function planLabel(catalogues: readonly Catalogue[], name: string): LabelPlan {
  const dot = name.lastIndexOf('.');
  if (dot < 1) throw new UsageError(`Name the column as table.column, not "${name}".`);
  const found = catalogues.flatMap((catalogue) => {
    const table = catalogue.findTable(name.slice(0, dot));
    const column = table && catalogue.column(table, name.slice(dot + 1));
    return column ? [{ catalogue, column }] : [];
  });
  const defined = found.filter(({ column }) => column.definedAt);
  if (defined.length > 1) {
    const folders = defined.map(({ catalogue }) => catalogue.folder || '.').join(', ');
    throw new UsageError(`Several databases have ${name}. Choose one with --root: ${folders}.`);
  }
  const chosen = defined[0] ?? found[0];
  if (chosen) return planFor(chosen.catalogue, chosen.column);
  const known = catalogues
    .flatMap((one) => one.tables())
    .flatMap(({ columns }) => columns.map(fullName));
  throw new UsageError(`There is no column "${name}".${didYouMean(name, known)}`);
}

export function fullName(column: Column): string {
  return `${column.table.name}.${column.name}`;
}

/** The name that ORM code uses. */
export function codeName({ name, aliases }: Column | Table): string {
  return aliases[0] ?? name;
}

export function trustFieldName(column: Column): string {
  const name = codeName(column);
  return trustNameFor(name, !name.includes('_'));
}

function trustNameFor(name: string, isCamelCase: boolean): string {
  return isCamelCase ? `${name}Trust` : `${name}_trust`;
}

/** Whether a table's columns are named like `createdAt`, and not like `created_at`. */
function usesCamelCase(names: readonly string[]): boolean {
  const count = (pattern: RegExp): number => names.filter((name) => pattern.test(name)).length;
  return count(/[a-z][A-Z]/) > count(/._./);
}

function planFor(catalogue: Catalogue, column: Column): LabelPlan {
  const { table } = column;
  if (table.kind === 'view') {
    const sources = (column.lineage ?? []).map((origin) => fullName(origin.column)).join(', ');
    throw new UsageError(
      `${table.name} is a view. Label ${sources || 'the column behind it'} instead.`,
    );
  }
  if (!canHoldText(column.type)) {
    throw new UsageError(`${fullName(column)} cannot hold free text, so it needs no label.`);
  }
  const isCamelCase = usesCamelCase(table.columns.map(({ name }) => name));
  const sibling = findNamed(table.columns, `${column.name}_trust`);
  if (sibling && !trustColumnOf(column)) {
    throw new UsageError(
      `${fullName(sibling)} exists and cannot say "${UNTRUSTED_LABEL}". Rename it, or tag ${column.name} with @untrusted.`,
    );
  }
  const trustColumn = sibling ? undefined : trustNameFor(column.name, isCamelCase);
  const columns = safeColumns(catalogue, column);
  if (table.isOpen || columns.length === 0) return { catalogue, column, trustColumn };
  const name = `${table.name}_agent_safe`;
  return {
    catalogue,
    column,
    trustColumn,
    view: { name, columns, existing: catalogue.findTable(name) },
  };
}

/** Leaves out labelled columns, those made from them, their labels, and what a view left out before. */
function safeColumns(catalogue: Catalogue, column: Column): Column[] {
  const { table } = column;
  const isLabelled = (one: Column): boolean => one === column || catalogue.isLabelled(one);
  const labels = new Set(table.columns.map((one) => trustColumnOf(one)));
  const existing = catalogue.findTable(`${table.name}_agent_safe`);
  return table.columns.filter(
    (one) =>
      !isLabelled(one) &&
      !labels.has(one) &&
      !one.lineage?.some((origin) => origin.carries === 'value' && isLabelled(origin.column)) &&
      (!existing || catalogue.findColumn(existing, one.name) !== undefined),
  );
}
