import type { Table } from '../../../schema/model.js';
import { entriesOf, isOpen } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { flatten, isObject } from './calls.js';
import { keyNameOf, someRelated, type Source } from './finder.js';
import type { Printer } from './printer.js';
import { allOf, anyOf, compare, not } from './syntax.js';

/** How a library spells a filter such as `{ total: { gt: 5 }, OR: [...] }`. */
export interface FilterDialect {
  /** From its name for a comparison to SQL's. */
  operators: ReadonlyMap<string, string>;
  /** The condition for a key that only this library has. */
  special?(filter: ObjectFilter, source: Source, key: string, value: Value): string | undefined;
}

const IGNORED_OPTIONS = new Set(['mode', 'path', '$options']);

export class ObjectFilter {
  constructor(
    readonly printer: Printer,
    private readonly dialect: FilterDialect,
  ) {}

  /** An array holds alternatives. One that may be left out only takes rows away by that. */
  print(source: Source, filter: Value): string {
    return anyOf(this.printEach(source, filter));
  }

  printRelated(source: Source, table: Table, field: string, filter: Value): string {
    return someRelated(source, table, field, (child) => this.print(child, filter));
  }

  isComparison(value: Value): boolean {
    return entriesOf(value).some(([key]) => this.dialect.operators.has(key) || key === 'not');
  }

  private printAll(source: Source, filters: Value): string {
    const always = filters.items ? filters.fixed : Infinity;
    return allOf(
      this.printEach(source, filters).map((condition, index) =>
        index < always ? condition : this.printer.optional(condition),
      ),
    );
  }

  private printEach(source: Source, filters: Value): string[] {
    const key = this.printer.column(source.table, source.alias, keyNameOf(source.table));
    return flatten([filters]).map((filter) => {
      const fields = entriesOf(filter).map(([field, value]) =>
        this.printer.whenGiven(value, this.printField(source, field, value)),
      );
      return allOf([...fields, this.printer.unlistedFilter(filter, key)]);
    });
  }

  private printField(source: Source, key: string, value: Value): string {
    if (key === 'AND' || key === '$and') return this.printAll(source, value);
    if (key === 'OR' || key === '$or') return this.print(source, value);
    if (key === 'NOT' || key === '$nor') return not(this.print(source, value));
    const special = this.dialect.special?.(this, source, key, value);
    if (special !== undefined) return special;
    const relation = this.printer.host.catalogue.relation(source.table, key);
    if (relation) return this.printRelated(source, relation.table, key, value);
    return this.printComparison(this.printer.column(source.table, source.alias, key), value);
  }

  private printComparison(column: string, value: Value): string {
    const tests = isObject(value) && !isOpen(value) ? entriesOf(value) : [];
    if (tests.length === 0) return compare(column, '=', this.printer.expression(value));
    const conditions = tests.map(([name, operand]) => {
      if (IGNORED_OPTIONS.has(name)) return '';
      const condition = this.printTest(column, name, operand);
      return this.printer.whenGiven(operand, condition);
    });
    return allOf(conditions);
  }

  private printTest(column: string, name: string, operand: Value): string {
    if (name === 'isNull') return compare(column, '=', 'NULL');
    if (name === 'isNotNull') return compare(column, '!=', 'NULL');
    if (/^\$?not$/i.test(name) && isObject(operand)) {
      return not(this.printComparison(column, operand));
    }
    const operator = name === 'not' ? '!=' : this.dialect.operators.get(name);
    return compare(column, operator ?? name, this.printer.expression(operand));
  }
}

/** The comparisons that libraries name alike. */
export const COMPARISONS: ReadonlyMap<string, string> = new Map([
  ['eq', '='],
  ['equals', '='],
  ['ne', '!='],
  ['neq', '!='],
  ['gt', '>'],
  ['gte', '>='],
  ['lt', '<'],
  ['lte', '<='],
  ['in', 'in'],
  ['inArray', 'in'],
  ['notIn', 'not in'],
  ['notInArray', 'not in'],
  ['like', 'like'],
  ['ilike', 'ilike'],
  ['notLike', 'not like'],
  ['notIlike', 'not ilike'],
  ['contains', 'like'],
  ['startsWith', 'like'],
  ['endsWith', 'like'],
  ['search', '@@'],
  ['has', '@>'],
  ['hasSome', '&&'],
  ['hasEvery', '@>'],
  ['arrayContains', '@>'],
  ['arrayContained', '<@'],
  ['arrayOverlaps', '&&'],
]);
