import { HOLE } from '../../../schema/model.js';
import { chainsOf, entriesOf, fieldOf, isList, isOpen, itemAt } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { tupleOf } from '../../../values/value.js';
import { callsMade } from '../shared/callbacks.js';
import {
  argument,
  flatten,
  isFunction,
  isObject,
  longestChain,
  stringArgument,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { Printer } from '../shared/printer.js';
import { Filter } from '../shared/statement.js';
import { allOf, between, compare, not, oneOf, quotePath, splitAlias } from '../shared/syntax.js';
import { builderCalls, buildStatement, type ClausePrinter } from './statement.js';

const TEST = /^(and|or)?(where|having|on)(Not)?(.*)$/i;

export class KnexPrinter extends Printer implements ClausePrinter {
  printChain(chain: Chain): string {
    const calls = builderCalls(chain);
    const [first] = calls;
    if (first?.name === 'raw') return this.raw(first.args);
    if (first?.name === 'ref') return this.reference(argument(first));
    if (chain.some(({ name }) => name === 'fn')) return 'now()';
    return `(${buildStatement(calls, this).statement.print()})`;
  }

  /** Text in which `?` and `:name` are values, and `??` and `:name:` are names. */
  raw([text, ...rest]: readonly Value[]): string {
    if (!text) return HOLE;
    if (longestChain(text)) return this.expression(text);
    const [first] = rest;
    const bindings = first && (isList(first) || isObject(first)) ? first : tupleOf(rest);
    const sql = this.text(text);
    if (isObject(bindings)) {
      return sql.replace(/(?<!:):(\w+)(:(?!:))?/g, (whole, name: string, isName?: string) => {
        if (!bindings.fields?.has(name) && !isOpen(bindings)) return whole;
        const value = fieldOf(bindings, name);
        return isName ? this.reference(value) : this.expression(value);
      });
    }
    let index = 0;
    return sql.replace(/\\\?|\?\??/g, (mark) => {
      if (mark === '\\?') return '@>';
      const value = itemAt(bindings, index++);
      if (mark === '?') return this.expression(value);
      return flatten([value])
        .map((name) => this.reference(name))
        .join(', ');
    });
  }

  /** Where a string is the name of a column. */
  reference(value: Value): string {
    if (isFunction(value) || chainsOf(value).length > 0) return this.operand(value);
    return oneOf(this.names(value).map((name) => quotePath(splitAlias(name)[0])));
  }

  /** Where a string is data. */
  operand(value: Value): string {
    return isFunction(value) ? `(${this.query(value)})` : this.expression(value);
  }

  query(value: Value): string {
    const calls = this.callsOfQuery(value);
    const [first] = calls;
    if (!first) return this.text(value);
    return first.name === 'raw'
      ? this.raw(first.args)
      : buildStatement(calls, this).statement.print();
  }

  callsOfQuery(value: Value): Call[] {
    return isFunction(value)
      ? callsMade(value, this.host, '$query')
      : builderCalls(longestChain(value) ?? []);
  }

  /** Tells whether the call is one of `where…`, `having…` or `on…`. */
  addTest(call: Call, filters: { where: Filter; having: Filter }): boolean {
    const [, joiner = '', clause = '', negation, kind = ''] = TEST.exec(call.name) ?? [];
    if (clause === '' || call.name === 'onConflict') return false;
    const test = this.test(kind, call, clause.toLowerCase() === 'on' && kind === '');
    const filter = clause.toLowerCase() === 'having' ? filters.having : filters.where;
    const condition = negation ? not(test) : test;
    if (joiner === 'or') filter.or(condition);
    else filter.and(condition);
    return true;
  }

  /** `comparesColumns`: a string on the right is a column too. */
  test(kind: string, call: Pick<Call, 'args'>, comparesColumns: boolean): string {
    const [left, ...rest] = call.args;
    const last = rest.at(-1);
    if (!left) return '';
    if (kind === 'Raw') return `(${this.raw(call.args)})`;
    if (kind === 'Exists') return `EXISTS (${this.query(left)})`;
    if (kind === 'Null') return compare(this.reference(left), '=', 'NULL');
    if (!last) return this.group(left, comparesColumns);
    if (kind === 'Between') {
      return between(
        this.reference(left),
        this.operand(itemAt(last, 0)),
        this.operand(itemAt(last, 1)),
      );
    }
    const subject = isList(left)
      ? `ROW(${flatten([left])
          .map((each) => this.reference(each))
          .join(', ')})`
      : this.reference(left);
    const given = rest.length > 1 ? stringArgument({ args: rest }) : '=';
    const operator = ['', 'Column', 'Val'].includes(kind) ? given : kind;
    const other = comparesColumns || kind === 'Column' ? this.reference(last) : this.operand(last);
    return compare(subject, operator ?? '@@', other);
  }

  /** A lone argument: a callback that makes a group, a fragment, or columns with their values. */
  private group(value: Value, comparesColumns: boolean): string {
    if (isFunction(value)) {
      const where = new Filter();
      for (const call of this.callsOfQuery(value)) this.addTest(call, { where, having: where });
      return where.print() && `(${where.print()})`;
    }
    if (chainsOf(value).length > 0) return this.condition(value);
    const tests = entriesOf(value).map(([name, other]) =>
      compare(quotePath(name), '=', comparesColumns ? this.reference(other) : this.operand(other)),
    );
    return allOf([...tests, this.unlistedFilter(value, 'id')]);
  }
}
