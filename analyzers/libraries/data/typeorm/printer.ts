import type { Table } from '../../../schema/model.js';
import { chainsOf, entriesOf, fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { constant, UNKNOWN } from '../../../values/value.js';
import {
  argument,
  isFunction,
  isObject,
  lastCall,
  longestChain,
  type Call,
} from '../shared/calls.js';
import { foreignKey, type Source } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { ObjectFilter } from '../shared/object-filter.js';
import { allOf, anyOf, between, compare, not } from '../shared/syntax.js';

const COMPARISONS = new Map([
  ['Equal', '='],
  ['In', 'in'],
  ['Any', 'in'],
  ['LessThan', '<'],
  ['LessThanOrEqual', '<='],
  ['MoreThan', '>'],
  ['MoreThanOrEqual', '>='],
  ['Like', 'like'],
  ['ILike', 'ilike'],
]);

export const FIND_OPERATORS = [
  ...COMPARISONS.keys(),
  ...'And Or Not IsNull Between Raw ArrayContains ArrayContainedBy ArrayOverlap JsonContains'.split(
    ' ',
  ),
];

export class TypeOrmPrinter extends FragmentPrinter {
  /** The entities that fragments name, by alias. */
  readonly aliases = new Map<string, Table>();
  private readonly named = new Map<string, Value>();

  setParameters(parameters: Value): void {
    for (const [name, value] of entriesOf(parameters)) this.named.set(name, value);
  }

  /** SQL in which `alias.property` is a column and `:name` is a parameter. */
  sql(text: string, parameters = UNKNOWN): string {
    const pieces = /'[^']*'|(?<!:):(?:\.\.\.)?(\w+)|(?<![\w".])(\w+)\.(\w+)/g;
    return text.replace(pieces, (whole, name?: string, alias?: string, property?: string) => {
      if (name !== undefined) {
        return this.bind(
          parameters.fields?.get(name) ?? this.named.get(name) ?? fieldOf(parameters, name),
        );
      }
      const table = this.aliases.get(alias ?? '');
      return table && alias && property ? this.property({ table, alias }, property) : whole;
    });
  }

  /** A relation's property stands for its foreign key. */
  property({ table, alias }: Source, property: string): string {
    return this.column(table, alias, this.propertyColumn(table, property));
  }

  propertyColumn(table: Table, property: string): string {
    const related = this.catalogue.relation(table, property)?.table;
    const key = related && foreignKey(table, related, property);
    return key?.name ?? this.columnName(table, property);
  }

  /** Find conditions: an object, or an array of alternatives. */
  where(source: Source, conditions: Value): string {
    const special = (
      _: ObjectFilter,
      at: Source,
      key: string,
      value: Value,
    ): string | undefined => {
      const isNested = isObject(value) && this.catalogue.relation(at.table, key);
      return isNested ? undefined : this.test(this.property(at, key), value);
    };
    return new ObjectFilter(this, { operators: new Map(), special }).print(source, conditions);
  }

  private test(column: string, value: Value): string {
    const call = lastCall(longestChain(value) ?? []);
    if (!call) return compare(column, '=', this.bind(value));
    const test = this.operator(column, call);
    return chainsOf(value).length > 1 ? this.optional(test) : test;
  }

  private operator(column: string, call: Call): string {
    const first = argument(call);
    switch (call.name) {
      case 'And':
        return allOf(call.args.map((each) => this.test(column, each)));
      case 'Or':
        return anyOf(call.args.map((each) => this.test(column, each)));
      case 'Not':
        return not(this.test(column, first));
      case 'IsNull':
        return compare(column, '=', 'NULL');
      case 'Between':
        return between(column, this.bind(first), this.bind(argument(call, 1)));
      case 'Raw': {
        if (!isFunction(first)) return compare(column, '=', this.text(first));
        return this.sql(this.text(this.host.invoke(first, [constant(column)])), argument(call, 1));
      }
      default:
        return compare(column, COMPARISONS.get(call.name) ?? '@@', this.bind(first));
    }
  }
}
