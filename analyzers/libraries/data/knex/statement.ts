import { HOLE } from '../../../schema/model.js';
import { withoutSchema } from '../../../schema/names.js';
import { chainsOf, entriesOf, fieldOf, isList } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { constant } from '../../../values/value.js';
import { callsMade } from '../shared/callbacks.js';
import {
  argument,
  callsOf,
  flatten,
  isFunction,
  isObject,
  longestChain,
  namesIn,
  stringArgument,
  stringField,
  type Call,
  type Chain,
} from '../shared/calls.js';
import type { Printer } from '../shared/printer.js';
import { Statement, type Assignments, type Filter } from '../shared/statement.js';
import { aliased, quote, quotePath, splitAlias } from '../shared/syntax.js';

export interface ClausePrinter extends Printer {
  raw(args: readonly Value[]): string;
  reference(value: Value): string;
  operand(value: Value): string;
  query(value: Value): string;
  callsOfQuery(value: Value): Call[];
  addTest(call: Call, filters: { where: Filter; having: Filter }): boolean;
  test(kind: string, call: Pick<Call, 'args'>, comparesColumns: boolean): string;
}

export interface Built {
  statement: Statement;
  /** `first` and `pluck` change the shape of the result. */
  method: string;
}

/** The calls after those that made the handle. */
export function builderCalls(chain: Chain): Call[] {
  const start = chain.findLastIndex(({ state }) => state.names('raw'));
  return callsOf(chain.slice(start + 1));
}

export function buildStatement(calls: Call[], printer: ClausePrinter): Built {
  return new StatementBuilder(printer).build(calls);
}

class StatementBuilder {
  private readonly statement = new Statement();
  private method = '';
  private schema = '';

  constructor(private readonly printer: ClausePrinter) {}

  build(calls: Call[]): Built {
    const { statement } = this;
    const schema = stringArgument(calls.find(({ name }) => name === 'withSchema'));
    if (schema !== undefined) this.schema = `${schema}.`;
    for (const call of calls) this.apply(call);
    if (statement.operation === 'select' && statement.outputs.length === 0) {
      statement.outputs = ['*'];
    }
    return { statement, method: this.method };
  }

  private apply(call: Call): void {
    const { statement, printer } = this;
    const { name, args } = call;
    const aggregate = /^(count|min|max|sum|avg)(?:Distinct)?$/.exec(name)?.[1];
    if (printer.addTest(call, statement)) return;
    if (aggregate) {
      const items = this.aliasedItems(args.length > 0 ? args.slice(0, 1) : [constant('*')]);
      const given = stringField(argument(call, 1), 'as');
      statement.outputs.push(
        ...items.map(([text, alias = given]) => aliased(`${aggregate}(${text})`, alias)),
      );
    } else if (/^join$|Join$/.test(name)) {
      statement.join(
        name,
        this.sources(args.slice(0, 1))[0] ?? HOLE,
        printer.test('', { args: args.slice(1) }, true),
      );
    } else if (/^(?:union|unionAll|intersect|except)$/.test(name)) {
      const queries = flatten(args).filter((each) => isFunction(each) || chainsOf(each).length > 0);
      statement.unions.push(...queries.map((query) => `(${printer.query(query)})`));
    } else if (/^with(?:Recursive|(?:Not)?Materialized)?$/.test(name)) {
      const columns = namesIn(args.slice(1, -1)).map(quote).join(', ');
      const head = `${printer.reference(argument(call))} ${columns && `(${columns})`}`;
      statement.isRecursive ||= name === 'withRecursive';
      statement.ctes.push(`${head} AS (${printer.query(argument(call, -1))})`);
    } else if (name === 'modify') {
      for (const each of callsMade(argument(call), printer.host, '$query', args.slice(1))) {
        this.apply(each);
      }
    } else if (name.startsWith('clear')) {
      this.clear(stringArgument(call) ?? name.slice('clear'.length).toLowerCase());
    } else {
      this.applyReadClause(call);
      this.applyWriteClause(call);
    }
  }

  private applyReadClause({ name, args }: Call): void {
    const { statement, printer } = this;
    switch (name) {
      case '':
      case 'from':
      case 'table':
      case 'into':
        statement.from.splice(0, 1, ...this.sources(args.slice(0, 1)));
        break;
      case 'fromRaw':
        statement.from.splice(0, 1, printer.raw(args));
        break;
      case 'using':
      case 'updateFrom':
        statement.from.push(...this.sources(args));
        break;
      case 'joinRaw':
        statement.rawJoins.push(printer.raw(args));
        break;
      case 'first':
      case 'pluck':
        this.method = name;
        this.select(args);
        break;
      case 'select':
      case 'column':
      case 'columns':
      case 'distinct':
        this.select(args);
        break;
      case 'jsonExtract':
        statement.outputs.push(
          aliased(`${printer.reference(argument({ args }))} -> ''`, stringArgument({ args }, 2)),
        );
        break;
      case 'groupBy':
      case 'distinctOn':
        statement.groupBy.push(...flatten(args).map((each) => printer.reference(each)));
        break;
      case 'groupByRaw':
        statement.groupBy.push(printer.raw(args));
        break;
      case 'orderBy':
        for (const key of flatten(args.slice(0, 1))) {
          statement.orderBy.push(printer.reference(isObject(key) ? fieldOf(key, 'column') : key));
        }
        break;
      case 'orderByRaw':
        statement.orderBy.push(printer.raw(args));
        break;
      default:
    }
  }

  private applyWriteClause(call: Call): void {
    const { statement, printer } = this;
    const { name, args } = call;
    const first = argument(call);
    switch (name) {
      case 'insert':
      case 'upsert':
        statement.operation = 'insert';
        if (printer.callsOfQuery(first).length === 0) this.assign(first, statement.assignments);
        else statement.insertSelect = { columns: [], query: printer.query(first) };
        this.select(args.slice(1, 2));
        break;
      case 'batchInsert':
        statement.from.push(...this.sources([first]));
        this.applyWriteClause({ ...call, name: 'insert', args: args.slice(1, 2) });
        break;
      case 'update': {
        const column = stringArgument(call);
        statement.operation = 'update';
        if (column === undefined) this.assign(first, statement.assignments);
        else statement.assignments.set(withoutSchema(column), printer.operand(argument(call, 1)));
        this.select(column === undefined ? args.slice(1, 2) : args.slice(2, 3));
        break;
      }
      case 'increment':
      case 'decrement':
        this.adjust(call);
        break;
      case 'del':
      case 'delete':
      case 'truncate':
        statement.operation = 'delete';
        this.select(args.slice(0, 1));
        break;
      case 'merge':
        this.merge(call);
        break;
      case 'returning':
        statement.outputs = [];
        this.select([first]);
        break;
      default:
    }
  }

  private adjust(call: Call): void {
    const { statement, printer } = this;
    const column = stringArgument(call);
    const amounts: [string, Value][] =
      column === undefined ? entriesOf(argument(call)) : [[column, call.args[1] ?? constant(1)]];
    const sign = call.name === 'increment' ? '+' : '-';
    statement.operation = 'update';
    for (const [name, amount] of amounts) {
      statement.assignments.set(name, `${quote(name)} ${sign} ${printer.bind(amount)}`);
    }
  }

  private merge({ args }: Call): void {
    const { assignments, onConflict } = this.statement;
    const [changes] = args;
    if (changes && !isList(changes)) this.assign(changes, onConflict);
    else {
      for (const name of changes ? namesIn(args) : assignments.keys()) {
        onConflict.set(name, assignments.get(name) ?? 'NULL');
      }
    }
  }

  private clear(clause: string): void {
    const { statement } = this;
    if (clause === 'select' || clause === 'columns') statement.outputs = [];
    if (clause === 'order') statement.orderBy = [];
    if (clause === 'where' || clause === 'having') statement[clause].clear();
  }

  private assign(data: Value, into: Assignments): void {
    for (const [name, value] of this.printer.written(data)) {
      into.set(withoutSchema(name), this.printer.operand(value));
    }
  }

  private select(args: readonly Value[]): void {
    const items = this.aliasedItems(args);
    this.statement.outputs.push(...items.map(([text, alias]) => aliased(text, alias)));
  }

  private sources(args: readonly Value[]): string[] {
    return this.aliasedItems(args, this.schema).map(([text, alias]) => aliased(text, alias));
  }

  /** Reads `'name as alias'`, `{ alias: name }` and `builder.as('alias')`. */
  private aliasedItems(args: readonly Value[], prefix = ''): [string, string?][] {
    const { printer } = this;
    return flatten(args).flatMap((item): [string, string?][] => {
      if (isObject(item)) {
        return entriesOf(item).flatMap(([alias, value]) =>
          this.aliasedItems([value], prefix).map(([text]): [string, string] => [text, alias]),
        );
      }
      const calls = printer.callsOfQuery(item);
      const named = printer.names(item).map((text): [string, string?] => {
        const [name, alias] = splitAlias(text);
        return [quotePath(prefix + name), alias];
      });
      if (calls.length === 0) return named;
      const alias = stringArgument(calls.findLast(({ name }) => name === 'as'));
      const text = isFunction(item)
        ? printer.operand(item)
        : printer.printChain(longestChain(item) ?? []);
      return [...named, [text, alias]];
    });
  }
}
