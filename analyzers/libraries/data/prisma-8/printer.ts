import { HOLE } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import { resultOf } from '../shared/callbacks.js';
import {
  argument,
  callsOf,
  flatten,
  isObject,
  longestChain,
  stringArgument,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { someRelated, type Source } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { COMPARISONS, ObjectFilter } from '../shared/object-filter.js';
import { allOf, anyOf, compare, not, quotePath, tableAs } from '../shared/syntax.js';

const AGGREGATE = /^(count|sum|avg|min|max)(?:BigInt|Decimal)?$/;

/** Prints what callbacks make of their field proxies: `row.total.gt(5)` and `fns.gt(row.total, 5)`. */
export class ProxyPrinter extends FragmentPrinter {
  /** The model whose fields a callback is given. The SQL builder's are plain column names. */
  source: Source | undefined;

  resolve(value: Value): Value {
    return resultOf(value, this.host, '$proxy', this.source ? '$proxy' : '$proxy.fns');
  }

  /** A callback, or an object of fields and the values that they equal. */
  filter(given: Value): string {
    const value = this.resolve(given);
    if (!this.source || !isObject(value)) return this.condition(value);
    return new ObjectFilter(this, { operators: new Map() }).print(this.source, value);
  }

  sortKeys(values: readonly Value[]): string[] {
    return flatten(values).map((key) =>
      this.names(key).length > 0
        ? this.field(this.names(key).slice(0, 1))
        : this.expression(this.resolve(key)),
    );
  }

  field(path: string[]): string {
    const { source } = this;
    if (!source) return quotePath(path.join('.'));
    const [name = HOLE, inner] = path;
    const related = this.catalogue.relation(source.table, name)?.table;
    if (!related) return this.column(source.table, source.alias, name);
    const selected = inner === undefined ? 'count(*)' : this.column(related, name, inner);
    return `(SELECT ${selected} FROM ${tableAs(related, name)})`;
  }

  override printChain(chain: Chain): string {
    const firstCall = chain.findIndex(({ call }) => call);
    const path = chain.slice(1, firstCall < 0 ? undefined : firstCall - 1).map(({ name }) => name);
    const [call, ...modifiers] = callsOf(chain);
    if (!call) return this.field(path);
    const isFunction = path.length === 0 || path.includes('fns');
    const head = isFunction ? this.printFunction(call) : this.printMethod(path, call);
    return modifiers.reduce(
      (text, each) => this.apply(each.name, [text, ...this.operands(each)]),
      head,
    );
  }

  private printFunction(call: Call): string {
    if (call.isTagged) return `(${this.template(call)})`;
    const conditions = (): string[] => call.args.map((each) => this.condition(each));
    if (call.name === 'and') return `(${allOf(conditions()) || 'TRUE'})`;
    if (call.name === 'or') return `(${anyOf(conditions()) || 'TRUE'})`;
    if (call.name === 'not') return not(allOf(conditions()));
    if (call.name === 'all') return 'TRUE';
    const field = AGGREGATE.test(call.name) ? stringArgument(call) : undefined;
    return this.apply(call.name, field === undefined ? this.operands(call) : [this.field([field])]);
  }

  private printMethod(path: string[], call: Call): string {
    const { source } = this;
    const [name = ''] = path;
    const related = source && this.catalogue.relation(source.table, name)?.table;
    if (!related || !['some', 'every', 'none'].includes(call.name)) {
      return this.apply(call.name, [this.field(path), ...this.operands(call)]);
    }
    const exists = someRelated(source, related, name, (child) => {
      this.source = child;
      const condition = this.filter(argument(call));
      this.source = source;
      return condition;
    });
    return call.name === 'some' ? exists : not(exists);
  }

  private operands({ args }: Call): string[] {
    return args
      .filter((each) => !isObject(each) || longestChain(each))
      .map((each) => this.expression(each));
  }

  private apply(name: string, operands: string[]): string {
    const [left = '*', right = 'NULL'] = operands;
    const operator = COMPARISONS.get(name);
    const aggregate = AGGREGATE.exec(name)?.[1];
    if (operator) return compare(left, operator, right);
    if (aggregate) return left.startsWith('(SELECT') ? left : `${aggregate}(${left})`;
    if (name === 'isNull' || name === 'isNotNull') {
      return compare(left, name === 'isNull' ? '=' : '!=', 'NULL');
    }
    return ['asc', 'desc', 'returns'].includes(name)
      ? left
      : `${quotePath(name)}(${operands.join(', ')})`;
  }
}
