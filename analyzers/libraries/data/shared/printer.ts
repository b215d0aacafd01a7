import type { Catalogue } from '../../../schema/catalogue.js';
import { HOLE, type Column, type Query, type Read, type Table } from '../../../schema/model.js';
import { isNullish } from '../../../values/atoms.js';
import { guardsOf } from '../../../values/facts.js';
import {
  chainsOf,
  elementOf,
  elementsOf,
  entriesOf,
  isConstant,
  isList,
  isOpen,
  stringsOf,
} from '../../../values/read.js';
import type { Fact, Value } from '../../../values/types.js';
import { labelled, labelsIn, remake, STRING, UNKNOWN } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import { isNull, longestString, mayBeUndefined, type Chain } from './calls.js';
import type { Assignments, Statement } from './statement.js';
import { anyOf, compare, oneOf, quote } from './syntax.js';

/** Turns abstract values into SQL text, and keeps what the text alone cannot say. */
export abstract class Printer {
  protected readonly catalogue: Catalogue;
  private readonly parameters: Value[] = [];
  private readonly spliced: Value[] = [];
  private readonly opaqueWrites: Value[] = [];
  private readonly implicit = new Set<Column>();

  constructor(readonly host: DataHost) {
    this.catalogue = host.catalogue;
  }

  /** The SQL for a value of the library, such as a column, a fragment or a subquery. */
  abstract printChain(chain: Chain): string;

  bind(value: Value): string {
    return isNull(value) ? 'NULL' : `$${String(this.parameters.push(value))}`;
  }

  /** A value of the library is printed, and any other is bound. */
  expression(value: Value): string {
    const printed = chainsOf(value).map((chain) => this.printChain(chain));
    if (printed.length === 0) return this.bind(value);
    const data = value.atoms.filter((atom) => atom.kind !== 'library' && !isNullish(atom));
    if (data.length > 0) printed.push(this.bind(remake(value, { atoms: data })));
    return oneOf(printed);
  }

  /** A condition that is a value of the library, and may be left out. */
  condition(value: Value): string {
    const printed = chainsOf(value).map((chain) => this.printChain(chain));
    if (value.atoms.some((atom) => atom.kind === 'opaque')) printed.push(HOLE);
    const isOptional = value.atoms.some((atom) => atom.kind === 'constant');
    if (!isOptional) return anyOf(printed);
    const optional = this.optional(anyOf(printed));
    // No alternative is left in which it is known to hold, but its columns are still read.
    const isIdle = optional !== anyOf(printed) && isSwitchedByModel(value);
    return isIdle ? `(${optional}) IS NOT UNKNOWN` : optional;
  }

  /** An array of conditions, whose later ones may have been added under conditions. */
  conditionsOf(list: Value): string[] {
    return elementsOf(list).map((value, index) =>
      index < list.fixed ? this.condition(value) : this.optional(this.condition(value)),
    );
  }

  /** Still reads its columns, but says nothing of the rows unless the model picks them with it. */
  optional(condition: string): string {
    const bound = [...condition.matchAll(/\$(\d+)/g)].flatMap(([, number]) =>
      this.parametersAt(Number(number) - 1),
    );
    return condition === '' || bound.some(isModelChosen) ? condition : `(${condition}) OR TRUE`;
  }

  /** A filter's field that is undefined is left out. A labelled one is seldom meant to be. */
  whenGiven(value: Value, condition: string): string {
    const isOptional = mayBeUndefined(value) && labelsIn(value).length === 0;
    return isOptional ? this.optional(condition) : condition;
  }

  /** Stands for the fields of a filter that cannot be seen. A model's may pick any row by `key`. */
  unlistedFilter(filter: Value, key: string): string {
    if (!isOpen(filter)) return '';
    const unlisted = labelled(UNKNOWN, filter.labels);
    return isModelChosen(unlisted) ? compare(key, 'in', this.bind(unlisted)) : HOLE;
  }

  /** A string that becomes part of the SQL as it is. */
  text(value: Value): string {
    if (value.labels.length > 0) this.spliced.push(labelled(STRING, value.labels));
    return longestString(value) ?? HOLE;
  }

  /** Each name that a value may be, with `HOLE` for one that is not known. */
  names(value: Value): string[] {
    const isUnknown = value.atoms.some(({ kind }) => kind === 'opaque');
    return [...stringsOf(value), ...(isUnknown ? [HOLE] : [])];
  }

  /** The fields of a row, or of any of several rows, that is written. */
  written(data: Value): [string, Value][] {
    const row = isList(data) ? elementOf(data) : data;
    if (isOpen(row) && !isLoadedRow(row)) this.opaqueWrites.push(row);
    return entriesOf(row);
  }

  /** Adds the fields of `data` to what a statement stores. */
  assign(table: Table, data: Value, into: Assignments): void {
    for (const [field, value] of this.written(data)) {
      into.set(this.columnName(table, field), this.expression(value));
    }
  }

  /** The database's name for a field. */
  columnName(table: Table | undefined, field: string): string {
    return (table && this.catalogue.findColumn(table, field)?.name) ?? field;
  }

  column(table: Table, alias: string, field: string): string {
    return `${quote(alias)}.${quote(this.columnName(table, field))}`;
  }

  /** The program reads this column without naming it. */
  markImplicit(column: Column | undefined): void {
    if (column) this.implicit.add(column);
    for (const origin of column?.lineage ?? []) this.implicit.add(origin.column);
  }

  analyse(text: string): Query<Value>[] {
    const queries = this.catalogue.sql(text, (placeholder) =>
      typeof placeholder === 'number' ? this.parametersAt(placeholder) : this.spliced,
    );
    return queries.map((query) => ({
      ...query,
      reads: query.reads.map((read) => this.withImplicit(read)),
      opaqueWrites: [...query.opaqueWrites, ...this.opaqueWrites],
    }));
  }

  /** The statement's own query comes first. */
  run(statement: Statement): Query<Value>[] {
    const [query, ...others] = this.analyse(statement.print()).reverse();
    if (!query) return [];
    const operation = statement.operation === 'update' ? 'update' : query.operation;
    return [{ ...query, operation }, ...others];
  }

  private parametersAt(index: number): Value[] {
    return this.parameters.slice(index, index + 1);
  }

  private withImplicit(read: Read): Read {
    return !read.filterOnly && this.implicit.has(read.column) ? { ...read, implicit: true } : read;
  }
}

/** A row from a query lists all its fields, though its labels would spread to any other. */
function isLoadedRow({ atoms, labels, element }: Value): boolean {
  const isListed = !element && atoms.every(({ kind }) => kind !== 'opaque');
  return isListed && labels.every(({ kind }) => kind === 'record');
}

/** `input.all ? undefined : isMine`: the model alone decides whether it is left out. */
function isSwitchedByModel(condition: Value): boolean {
  const facts = guardsOf(condition, ({ kind }) => kind === 'constant');
  const isChoice = (fact: Fact): boolean =>
    fact.kind === 'test'
      ? isModelChosen(fact.value)
      : fact.kind === 'compare' && isModelChosen(fact.left) && isConstant(fact.right);
  return facts.length > 0 && facts.every(isChoice);
}

export function isModelChosen(value: Value): boolean {
  return labelsIn(value).some(({ kind }) => kind === 'proposal');
}
