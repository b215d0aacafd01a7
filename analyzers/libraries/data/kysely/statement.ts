import { HOLE } from '../../../schema/model.js';
import { chainsOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { callsReturned, resultOf } from '../shared/callbacks.js';
import {
  argument,
  findCall,
  flatten,
  isFunction,
  isSurelyOn,
  mayBeOn,
  namesIn,
  stringArgument,
  type Call,
} from '../shared/calls.js';
import type { Printer } from '../shared/printer.js';
import { Statement, type Assignments, type Operation } from '../shared/statement.js';
import { aliased, allOf, quote, quotePath, splitAlias } from '../shared/syntax.js';

export interface OperandPrinter extends Printer {
  identifier(name: string): string;
  resolve(value: Value): Value;
  reference(value: Value): string;
  operand(value: Value): string;
  test(call: Pick<Call, 'name' | 'args'>): string;
  query(value: Value): string;
}

export const STATEMENT_STARTS = new Map<string, Operation>([
  ['selectFrom', 'select'],
  ['selectNoFrom', 'select'],
  ['insertInto', 'insert'],
  ['replaceInto', 'insert'],
  ['updateTable', 'update'],
  ['mergeInto', 'update'],
  ['deleteFrom', 'delete'],
]);

export function buildStatement(calls: Call[], printer: OperandPrinter): Statement {
  const builder = new StatementBuilder(printer);
  for (const call of calls) builder.apply(call, false);
  return builder.statement;
}

class StatementBuilder {
  readonly statement = new Statement();
  private schema = '';
  private insertColumns: string[] = [];

  constructor(private readonly printer: OperandPrinter) {}

  apply(call: Call, isConditional: boolean): void {
    const { statement, printer } = this;
    const { name } = call;
    const operation = STATEMENT_STARTS.get(name);
    if (operation) statement.operation = operation;
    if (name === 'selectNoFrom') statement.outputs.push(...this.selections(argument(call)));
    else if (operation) statement.from.push(...this.sources(argument(call)));
    else if (/Join|Apply$/.test(name) || (name === 'using' && call.args.length > 1)) {
      this.join(call);
    } else if (/^(?:union|intersect|except)/.test(name)) {
      const queries = flatten([printer.resolve(argument(call))]);
      statement.unions.push(...queries.map((query) => `(${printer.query(query)})`));
    } else if (/^(?:where|having)(?:Ref)?$/.test(name)) {
      const condition = printer.test(call);
      const filter = name.startsWith('where') ? statement.where : statement.having;
      filter.and(isConditional ? printer.optional(condition) : condition);
    } else if (name === '$call' || (name === '$if' && mayBeOn(argument(call)))) {
      const isUnsure = isConditional || (name === '$if' && !isSurelyOn(argument(call)));
      const added = callsReturned(argument(call, -1), printer.host, '$query');
      for (const each of added) this.apply(each, isUnsure);
    } else {
      this.applyReadClause(call);
      this.applyWriteClause(call);
    }
  }

  private applyReadClause(call: Call): void {
    const { statement, printer } = this;
    const first = argument(call);
    switch (call.name) {
      case 'withSchema':
        this.schema = `${printer.text(first)}.`;
        break;
      case 'with':
      case 'withRecursive':
        statement.isRecursive ||= call.name === 'withRecursive';
        statement.ctes.push(this.cte(call));
        break;
      case 'from':
      case 'using':
        statement.from.push(...this.sources(first));
        break;
      case 'select':
      case 'returning':
        statement.outputs.push(...this.selections(first));
        break;
      case 'selectAll':
      case 'returningAll': {
        const tables = namesIn(call.args).map(
          (table) => `${quotePath(printer.identifier(table))}.*`,
        );
        statement.outputs.push(...(tables.length > 0 ? tables : ['*']));
        break;
      }
      case 'clearSelect':
      case 'clearReturning':
        statement.outputs = [];
        break;
      case 'clearWhere':
        statement.where.clear();
        break;
      case 'clearOrderBy':
        statement.orderBy = [];
        break;
      case 'groupBy':
      case 'distinctOn':
        statement.groupBy.push(...this.sortKeys(first));
        break;
      case 'orderBy':
        statement.orderBy.push(...this.sortKeys(first));
        break;
      default:
    }
  }

  private applyWriteClause(call: Call): void {
    const { statement, printer } = this;
    switch (call.name) {
      case 'values':
      case 'set':
      case 'thenUpdateSet':
      case 'thenInsertValues':
        this.assign(call, statement.assignments);
        break;
      case 'columns':
        this.insertColumns = namesIn(call.args).map((name) => printer.identifier(name));
        break;
      case 'expression':
        statement.insertSelect = {
          columns: this.insertColumns,
          query: printer.query(argument(call)),
        };
        break;
      case 'onConflict':
        for (const step of callsReturned(argument(call), printer.host, '$query')) {
          if (step.name === 'doUpdateSet') this.assign(step, statement.onConflict);
        }
        break;
      case 'onDuplicateKeyUpdate':
        this.assign(call, statement.onConflict);
        break;
      default:
    }
  }

  private assign(call: Call, into: Assignments): void {
    const { printer } = this;
    const fields: [string, Value][] =
      call.args.length > 1
        ? [[stringArgument(call) ?? HOLE, argument(call, 1)]]
        : printer.written(printer.resolve(argument(call)));
    for (const [name, value] of fields) into.set(printer.identifier(name), printer.operand(value));
  }

  private join(call: Call): void {
    const { printer } = this;
    const [, left, right] = call.args;
    const tests =
      left && isFunction(left) && !right
        ? callsReturned(left, printer.host, '$query').map((step) => printer.test(step))
        : [left && right ? `${printer.reference(left)} = ${printer.reference(right)}` : ''];
    this.statement.join(call.name, this.sources(argument(call))[0] ?? HOLE, allOf(tests));
  }

  private cte(call: Call): string {
    const { printer } = this;
    const [named] = callsReturned(argument(call), printer.host, '$eb');
    const [name = HOLE, ...columns] =
      (stringArgument(named ?? call) ?? HOLE).match(/[^\s(),]+/g) ?? [];
    const names = columns.map((column) => quote(printer.identifier(column))).join(', ');
    const query = printer.query(resultOf(argument(call, 1), printer.host, '$db'));
    return `${quote(printer.identifier(name))} ${names && `(${names})`} AS (${query})`;
  }

  private sources(value: Value): string[] {
    const { printer } = this;
    const sources = this.aliasedItems(value, (name) =>
      name.includes('.') ? name : this.schema + name,
    );
    return sources.map(([source, alias]) => aliased(source, alias && printer.identifier(alias)));
  }

  private selections(value: Value): string[] {
    const { printer } = this;
    const items = this.aliasedItems(value, (name) => name);
    return items.map(([expression, alias]) =>
      aliased(expression, alias && printer.identifier(alias)),
    );
  }

  /** Reads `'name as alias'` and `expression.as('alias')`, alone or in an array. */
  private aliasedItems(value: Value, qualify: (name: string) => string): [string, string?][] {
    const { printer } = this;
    return flatten([printer.resolve(value)]).flatMap((given) => {
      const item = printer.resolve(given);
      const named = printer.names(item).map((text): [string, string?] => {
        const [name, alias] = splitAlias(text);
        return [quotePath(printer.identifier(qualify(name))), alias];
      });
      const built = chainsOf(item).map((chain): [string, string?] => [
        printer.printChain(chain),
        stringArgument(findCall(chain, 'as')),
      ]);
      return [...named, ...built];
    });
  }

  private sortKeys(value: Value): string[] {
    const items = this.aliasedItems(value, (name) => name.replace(/\s+(?:asc|desc)$/i, ''));
    return items.map(([expression]) => expression);
  }
}
