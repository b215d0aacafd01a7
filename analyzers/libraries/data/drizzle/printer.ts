import { HOLE, type Table } from '../../../schema/model.js';
import { withoutSchema } from '../../../schema/names.js';
import { entriesOf, fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { UNKNOWN } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import {
  argument,
  callsOf,
  findCall,
  isFunction,
  isSurelyOn,
  lastCall,
  longestChain,
  stringArgument,
  trailingMembers,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { COMPARISONS } from '../shared/object-filter.js';
import {
  aliased,
  allOf,
  anyOf,
  between,
  compare,
  not,
  quote,
  quotePath,
} from '../shared/syntax.js';
import { fieldsOf } from './fields.js';
import { AGGREGATES, ALIAS_MAKERS, DISTANCES, SELECTS, SET_OPERATIONS } from './names.js';
import { buildStatement, type Relation, type RelationPrinter } from './statement.js';
import { buildersOf, declarationOf } from './tables.js';

const QUERY_STARTS = [...SELECTS, ...SET_OPERATIONS, 'insert', 'update', 'delete', '$count'];

export class DrizzlePrinter extends FragmentPrinter implements RelationPrinter {
  /** What `execute()` gives for the placeholders. */
  placeholders = UNKNOWN;
  /** The relations that the statements so far have named. */
  readonly relations: Relation[] = [];

  /** `own` is the table whose columns a callback is given. */
  constructor(
    host: DataHost,
    private readonly own?: { table: Table; alias?: string },
  ) {
    super(host);
  }

  /** A whole query: a builder, a fragment, or a function from a query builder to either. */
  body(query: Value): string {
    const chain = this.chainOfQuery(query);
    if (!chain) return HOLE;
    return isQuery(chain) ? buildStatement(chain, this).statement.print() : this.printChain(chain);
  }

  relationOf(chain: Chain): Relation | undefined {
    const last = lastCall(chain);
    if (last && ALIAS_MAKERS.includes(last.name)) {
      const original = this.relationOf(longestChain(argument(last)) ?? []);
      const alias = stringArgument(last, 1) ?? '';
      const sql = original?.table && aliased(quotePath(original.table.name), alias);
      return sql === undefined ? undefined : { ...original, alias, sql, reference: quote(alias) };
    }
    const declaration = declarationOf(chain, this.host);
    if (declaration) {
      const table = this.catalogue.table(declaration.name);
      const alias = withoutSchema(declaration.name);
      const builders = buildersOf(declaration, this.host);
      const reference = quotePath(table.name);
      return { alias, sql: aliased(reference, alias), reference, table, builders };
    }
    return last?.name === 'as' ? this.subqueryOf(chain, last) : undefined;
  }

  field({ table, alias }: Pick<Partial<Relation>, 'table' | 'alias'>, key: string): string {
    const name = (table && fieldsOf(table).get(key)?.name) ?? this.columnName(table, key);
    return alias === undefined ? quote(name) : `${quote(alias)}.${quote(name)}`;
  }

  override printChain(chain: Chain): string {
    const members = trailingMembers(chain);
    const [first, ...modifiers] = callsOf(chain);
    if (!first) return this.field(this.own ?? {}, members.at(-1) ?? HOLE);
    const relation = this.relationOf(chain);
    if (relation && members.length > 0) return this.field(relation, members.join('.'));
    if (relation?.reference !== undefined) return relation.reference;
    if (isQuery(chain)) return `(${buildStatement(chain, this).statement.print()})`;
    const printed = this.printFunction(first) ?? this.printBuilder(chain);
    return modifiers.reduce((text, call) => this.modify(text, call), printed);
  }

  private chainOfQuery(query: Value): Chain | undefined {
    const { host } = this;
    return longestChain(isFunction(query) ? host.invoke(query, [host.valueAt('$db')]) : query);
  }

  private subqueryOf(chain: Chain, as: Call): Relation | undefined {
    const cte = findCall(chain, '$with');
    if (cte) {
      const alias = stringArgument(cte) ?? '';
      const reference = quote(alias);
      return { alias, sql: reference, reference, query: this.chainOfQuery(argument(as)) };
    }
    if (!isQuery(chain)) return undefined;
    const alias = stringArgument(as) ?? '';
    const print = (): string => buildStatement(chain, this).statement.print();
    return {
      alias,
      query: chain,
      // Printing binds parameters, and most uses only need the name.
      get sql(): string {
        return aliased(`(${print()})`, alias);
      },
    };
  }

  private printFunction(call: Call): string | undefined {
    const operand = (index: number): string => this.expression(argument(call, index));
    const { name } = call;
    const operator = COMPARISONS.get(name);
    if (operator) return compare(operand(0), operator, operand(1));
    const aggregate = name.replace(/Distinct$/, '');
    if (AGGREGATES.includes(aggregate)) {
      return `${aggregate}(${call.args.length > 0 ? operand(0) : '*'})`;
    }
    if (DISTANCES.includes(name)) return `(${operand(0)} <=> ${operand(1)})::float`;
    switch (name) {
      case 'and':
        return `(${allOf(call.args.map((each) => this.condition(each))) || 'TRUE'})`;
      case 'or':
        return `(${anyOf(call.args.map((each) => this.condition(each))) || 'TRUE'})`;
      case 'not':
        return not(this.condition(argument(call)));
      case 'isNull':
        return compare(operand(0), '=', 'NULL');
      case 'isNotNull':
        return compare(operand(0), '!=', 'NULL');
      case 'between':
        return between(operand(0), operand(1), operand(2));
      case 'notBetween':
        return not(between(operand(0), operand(1), operand(2)));
      case 'exists':
        return `EXISTS (${this.body(argument(call))})`;
      case 'notExists':
        return `NOT EXISTS (${this.body(argument(call))})`;
      case 'asc':
      case 'desc':
        return operand(0);
      case 'placeholder':
        return this.bind(fieldOf(this.placeholders, stringArgument(call) ?? ''));
      default:
        return this.fragment(call);
    }
  }

  private modify(text: string, call: Call): string {
    if (call.name === 'append') return text + this.expression(argument(call));
    return call.name === 'if' && !isSurelyOn(argument(call)) ? this.optional(text) : text;
  }

  /** `getTableColumns` gives the column builders, which only the statement's tables can place. */
  private printBuilder(chain: Chain): string {
    const id = chain.at(-1)?.id;
    for (const relation of this.relations) {
      const { table, builders } = relation;
      const [key] =
        entriesOf(builders ?? UNKNOWN).find(([, { atoms }]) => atoms[0]?.id === id) ?? [];
      if (key === undefined) continue;
      this.markImplicit(table && fieldsOf(table).get(key));
      return this.field(relation, key);
    }
    return HOLE;
  }
}

function isQuery(chain: Chain): boolean {
  return findCall(chain, ...QUERY_STARTS) !== undefined;
}
