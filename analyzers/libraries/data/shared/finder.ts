import { type Column, HOLE, type Query, type Shape, type Table } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import { wordsOf } from '../../../vocabulary/words.js';
import type { Printer } from './printer.js';
import { asRow, withReadsOf } from './shapes.js';
import { Statement, type Operation } from './statement.js';
import { aliased, allOf, compare, quote, tableAs } from './syntax.js';

/** A table, under the name that one statement knows it by. */
export interface Source {
  table: Table;
  alias: string;
}

/** One level of a query that is given as objects: a table, and the related rows inside its own. */
export class Finder implements Source {
  readonly statement: Statement;
  private readonly related: { field: string; isList: boolean; finder: Finder }[] = [];
  private isUnsure = false;

  constructor(
    readonly printer: Printer,
    readonly table: Table,
    operation: Operation = 'select',
    readonly alias = 'self',
  ) {
    this.statement = new Statement(operation);
    this.statement.from.push(tableAs(table, alias));
  }

  column(field: string): string {
    return this.printer.column(this.table, this.alias, field);
  }

  select(field: string, expression = this.column(field)): void {
    this.statement.outputs.push(aliased(expression, field));
  }

  selectAll(except: readonly string[] = [], fields = this.table.columns.map(fieldNameOf)): void {
    if (this.table.isOpen && except.length === 0) {
      this.selectStar();
      return;
    }
    for (const field of fields.filter((name) => !except.includes(name))) {
      this.printer.markImplicit(this.printer.host.catalogue.findColumn(this.table, field));
      this.select(field);
    }
  }

  /** Every column, under the database's name for it. */
  selectStar(): void {
    this.statement.outputs.push(`${quote(this.alias)}.*`);
  }

  /** The choice of columns cannot be seen, so any of them may be read. */
  selectUnknown(): void {
    this.isUnsure = true;
    this.selectAll();
  }

  /** With no field, the related row's columns go into this one. */
  include(field: string, isList: boolean, finder: Finder): void {
    this.related.push({ field, isList, finder });
  }

  run(): Query<Value>[] {
    const [query, ...others] = this.printer.run(this.statement);
    if (!query) return [];
    const own = this.isUnsure ? unsure(query) : query;
    const whole = this.related.reduce((parent, { field, isList, finder }) => {
      const [child] = finder.run();
      return child ? nest(parent, field, isList, child) : parent;
    }, own);
    return [whole, ...others];
  }
}

export function fieldNameOf(column: Column): string {
  return column.aliases[0] ?? column.name;
}

/** The column of `table` that points to `target`, going by the relation's name if several do. */
export function foreignKey(table: Table, target: Table, field = ''): Column | undefined {
  const keys = table.columns.filter(({ references }) => references === target);
  const stem = field.toLowerCase();
  return keys.find((key) => fieldNameOf(key).toLowerCase().startsWith(stem)) ?? keys[0];
}

export function keyNameOf(table: Table): string {
  return table.uniqueKeys[0]?.[0]?.name ?? 'id';
}

/** `farmId`, where the association is declared apart from the table. */
function keyNamedAfter(table: Table, { name, aliases }: Table): Column | undefined {
  const wanted = [name, ...aliases].map((it) => `${wordsOf(it)} id`);
  return table.columns.find((column) => wanted.includes(wordsOf(column.name)));
}

/** What ties the rows of two related tables together: a hole, unless a column says. */
export function link(parent: Source, child: Source, field: string): string {
  const pointing = (from: Source, to: Source): string | undefined => {
    const key = foreignKey(from.table, to.table, field) ?? keyNamedAfter(from.table, to.table);
    const target = `${quote(to.alias)}.${quote(keyNameOf(to.table))}`;
    return key && compare(`${quote(from.alias)}.${quote(key.name)}`, '=', target);
  };
  return pointing(parent, child) ?? pointing(child, parent) ?? HOLE;
}

/** Holds when some related row meets the condition. */
export function someRelated(
  parent: Source,
  table: Table,
  field: string,
  condition: (child: Source) => string,
): string {
  const child = { table, alias: `${parent.alias.slice(-30)}_${field.slice(0, 30)}` };
  const where = allOf([link(parent, child, field), condition(child)]);
  return `EXISTS (SELECT 1 FROM ${tableAs(table, child.alias)} WHERE ${where})`;
}

function unsure(query: Query<Value>): Query<Value> {
  return {
    ...query,
    reads: query.reads.map((read) => (read.implicit ? { ...read, certainty: 'possible' } : read)),
    gap: query.gap ?? 'the columns that a query selects could not be worked out',
  };
}

function nest(
  parent: Query<Value>,
  field: string,
  isList: boolean,
  child: Query<Value>,
): Query<Value> {
  const row = asRow(parent.row);
  const element = asRow(child.row);
  const shape: Shape<Value> = isList ? { kind: 'list', element } : element;
  const added = field === '' ? element.fields : new Map([[field, shape]]);
  return {
    ...withReadsOf(parent, child),
    row: { ...row, fields: new Map([...row.fields, ...added]) },
  };
}
