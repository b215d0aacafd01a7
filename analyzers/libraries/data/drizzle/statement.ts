import { HOLE, type Table } from '../../../schema/model.js';
import { entriesOf, fieldOf, isAbsent, isOpen } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { UNDEFINED } from '../../../values/value.js';
import {
  argument,
  callsOf,
  flatten,
  isFunction,
  isObject,
  longestChain,
  mayBeUndefined,
  trailingMembers,
  type Call,
  type Chain,
} from '../shared/calls.js';
import type { Printer } from '../shared/printer.js';
import { Statement, type Assignments } from '../shared/statement.js';
import { aliased, quote } from '../shared/syntax.js';
import { fieldsOf } from './fields.js';
import { SELECTS, SET_OPERATIONS } from './names.js';

/** A table, view or subquery, as a statement names it. */
export interface Relation {
  /** Its name inside the statement, and in the rows of a join. */
  alias: string;
  /** As it stands after `FROM`. */
  sql: string;
  /** As it stands inside a fragment, unless it is a subquery. */
  reference?: string;
  table?: Table;
  /** The column builders that it was declared with. */
  builders?: Value;
  /** The select that it stands for. */
  query?: Chain;
}

export interface RelationPrinter extends Printer {
  readonly relations: Relation[];
  body(query: Value): string;
  relationOf(chain: Chain): Relation | undefined;
  field(relation: Relation, key: string): string;
}

export interface Built {
  statement: Statement;
  /** The fields of a row. Those of a nested object are named by their path. */
  fields: string[];
}

export function buildStatement(chain: Chain, printer: RelationPrinter): Built {
  return new StatementBuilder(printer).build(callsOf(chain));
}

class StatementBuilder {
  private readonly statement = new Statement();
  private readonly relations: Relation[] = [];
  private readonly fields: string[] = [];
  /** Absent when a write returns nothing. */
  private selection: Value | undefined;

  constructor(private readonly printer: RelationPrinter) {}

  build(calls: Call[]): Built {
    for (const call of calls) this.apply(call);
    if (this.selection) this.select(this.selection);
    return { statement: this.statement, fields: this.fields };
  }

  private apply(call: Call): void {
    const { statement, printer } = this;
    const { name } = call;
    const first = argument(call);
    if (SELECTS.includes(name) && statement.operation === 'select') {
      this.selection = argument(call, name === 'selectDistinctOn' ? 1 : 0);
      if (name === 'selectDistinctOn') statement.groupBy.push(...this.expressions([first]));
    } else if (name.includes('Join')) {
      statement.join(name, this.source(first), this.condition(argument(call, 1)));
    } else if (SET_OPERATIONS.includes(name)) {
      this.combine(call);
    } else if (name === 'insert' || name === 'update' || name === 'delete') {
      statement.operation = name;
      statement.from.push(this.source(first));
    } else if (name === '$count') {
      statement.from.push(this.source(first));
      statement.where.and(this.condition(argument(call, 1)));
      statement.outputs.push('count(*)');
    } else if (name === 'with') {
      statement.ctes.push(...call.args.map((cte) => this.cte(cte)));
    } else if (name === 'select') {
      const { fields } = buildStatement(longestChain(first) ?? [], printer);
      const columns = fields.map((field) => this.columnName(field));
      statement.insertSelect = { columns, query: printer.body(first) };
    } else {
      this.applyClause(call);
    }
  }

  private applyClause(call: Call): void {
    const { statement } = this;
    const first = argument(call);
    switch (call.name) {
      case 'from':
        statement.from.push(this.source(first));
        break;
      case 'where':
        statement.where.clear();
        statement.where.and(this.condition(first));
        break;
      case 'having':
        statement.having.and(this.condition(first));
        break;
      case 'groupBy':
        statement.groupBy.push(...this.expressions(call.args));
        break;
      case 'orderBy':
        statement.orderBy = this.expressions(call.args);
        break;
      case 'values':
      case 'set':
        this.assign(first, statement.assignments);
        break;
      case 'onConflictDoUpdate':
      case 'onDuplicateKeyUpdate':
        this.assign(fieldOf(first, 'set'), statement.onConflict);
        break;
      case 'returning':
        this.selection = first;
        break;
      default:
    }
  }

  /** `union(a, b)` has no select of its own, so its first argument gives the fields. */
  private combine(call: Call): void {
    const { statement, printer } = this;
    const [first, ...others] = call.args;
    const isMethod = statement.from.length > 0;
    if (!isMethod) {
      for (const step of callsOf(longestChain(first ?? UNDEFINED) ?? [])) this.apply(step);
    }
    const queries = isMethod ? call.args : others;
    statement.unions.push(...queries.map((query) => `(${printer.body(query)})`));
  }

  private cte(value: Value): string {
    const chain = longestChain(value) ?? [];
    const body = this.printer.body(argument(callsOf(chain).at(-1)));
    return `${this.printer.relationOf(chain)?.sql ?? HOLE} AS (${body})`;
  }

  private source(value: Value): string {
    const chain = longestChain(value);
    const relation = chain && this.printer.relationOf(chain);
    if (!relation) return chain ? this.printer.expression(value) : HOLE;
    this.relations.push(relation);
    this.printer.relations.unshift(relation);
    return relation.sql;
  }

  /** A clause may be a function of the selected fields. */
  private resolve(value: Value): Value {
    if (!isFunction(value)) return value;
    const given = this.selection && isObject(this.selection) ? this.selection : undefined;
    const { host } = this.printer;
    return host.invoke(value, [given ?? host.valueAt('$fields')]);
  }

  private condition(value: Value): string {
    return this.printer.condition(this.resolve(value));
  }

  private expressions(values: readonly Value[]): string[] {
    return flatten(values.map((value) => this.resolve(value))).map((value) =>
      this.printer.expression(value),
    );
  }

  private columnName(field: string): string {
    const table = this.relations[0]?.table;
    return (table && fieldsOf(table).get(field)?.name) ?? this.printer.columnName(table, field);
  }

  private assign(data: Value, into: Assignments): void {
    const table = this.relations[0]?.table;
    for (const [field, value] of this.printer.written(data)) {
      // Drizzle ignores a field that the table does not declare.
      if (table && !table.isOpen && !fieldsOf(table).has(field)) continue;
      into.set(this.columnName(field), this.printer.expression(value));
    }
  }

  private select(selection: Value): void {
    if (isAbsent(selection) || mayBeUndefined(selection)) {
      const isJoin = this.statement.operation === 'select' && this.relations.length > 1;
      for (const relation of isJoin ? this.relations : this.relations.slice(0, 1)) {
        this.selectAll(relation, isJoin ? `${relation.alias}.` : '');
      }
      if (this.relations.length === 0) this.statement.outputs.push('*');
    }
    this.selectFields(selection, '');
  }

  private selectFields(selection: Value, prefix: string): void {
    if (isOpen(selection)) this.statement.outputs.push(HOLE);
    for (const [key, value] of entriesOf(selection)) {
      const chain = longestChain(value) ?? [];
      const relation = trailingMembers(chain).length === 0 && this.printer.relationOf(chain);
      if (relation && relation.table) this.selectAll(relation, `${prefix}${key}.`);
      else if (isObject(value)) this.selectFields(value, `${prefix}${key}.`);
      else this.output(prefix + key, chain.length > 0 ? this.printer.expression(value) : HOLE);
    }
  }

  private selectAll(relation: Relation, prefix: string): void {
    const { table, query, alias } = relation;
    const columns = table && fieldsOf(table);
    const keys = columns ? [...columns.keys()] : buildStatement(query ?? [], this.printer).fields;
    if (keys.length === 0) this.statement.outputs.push(`${quote(alias)}.*`);
    for (const key of keys) {
      this.printer.markImplicit(columns?.get(key));
      this.output(prefix + key, this.printer.field(relation, key));
    }
  }

  private output(field: string, expression: string): void {
    this.fields.push(field);
    this.statement.outputs.push(aliased(expression, field));
  }
}
