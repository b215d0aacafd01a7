import { HOLE } from '../../../schema/model.js';
import { chainsOf, entriesOf, isList } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost } from '../../data-layer.js';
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
import { FragmentPrinter } from '../shared/fragments.js';
import {
  allOf,
  anyOf,
  between,
  compare,
  literal,
  not,
  oneOf,
  quotePath,
  toSnakeCase,
} from '../shared/syntax.js';
import { buildStatement, STATEMENT_STARTS, type OperandPrinter } from './statement.js';

export class KyselyPrinter extends FragmentPrinter implements OperandPrinter {
  /** `isCamelCased`: a plugin turns names into snake case on their way to the database. */
  constructor(
    host: DataHost,
    private readonly isCamelCased: boolean,
  ) {
    super(host);
  }

  identifier(name: string): string {
    return this.isCamelCased ? toSnakeCase(name) : name;
  }

  resolve(value: Value): Value {
    return resultOf(value, this.host, '$eb');
  }

  /** Where a string is the name of a column. */
  reference(given: Value): string {
    const value = this.resolve(given);
    if (chainsOf(value).length > 0) return this.expression(value);
    return oneOf(this.names(value).map((name) => quotePath(this.identifier(name))));
  }

  /** Where a string is data. */
  operand(value: Value): string {
    return this.expression(this.resolve(value));
  }

  /** The arguments of `where`, `on`, `having`, `when` or `eb`. */
  test({ name, args }: Pick<Call, 'name' | 'args'>): string {
    const [left, operator, right] = args;
    if (!left) return '';
    if (!operator || !right) return this.condition(this.resolve(left));
    const other = name.endsWith('Ref') ? this.reference(right) : this.operand(right);
    const spelling = longestChain(operator) ? '@@' : this.text(operator);
    if (/^(?:[-+*/%]|\|\||->>?)$/.test(spelling)) {
      return `(${this.reference(left)} ${spelling} ${other})`;
    }
    return compare(this.reference(left), spelling, other);
  }

  query(value: Value): string {
    const chain = longestChain(this.resolve(value));
    if (!chain) return HOLE;
    const calls = callsOf(chain);
    return isStatement(calls) ? buildStatement(calls, this).print() : this.printChain(chain);
  }

  override printChain(chain: Chain): string {
    const all = callsOf(chain);
    if (isStatement(all)) return `(${buildStatement(all, this).print()})`;
    const start = chain.findIndex(({ name }) => name === 'fn' || name === 'dynamic');
    const calls = callsOf(chain.slice(Math.max(start, 0)));
    const [first, ...modifiers] = calls.filter(({ name }) => !HANDLES.has(name));
    if (!first) return HOLE;
    if (first.name === 'case') return this.printCase(first, modifiers);
    const head = chain[start]?.name === 'fn' ? this.printFunction(first) : this.printHelper(first);
    return modifiers.reduce((text, call) => this.modify(text, call), head);
  }

  private printHelper(call: Call): string {
    const first = argument(call);
    if (call.isTagged) return this.template(call);
    switch (call.name) {
      case '':
      case 'eb':
        return this.test(call);
      case 'and':
        return `(${allOf(this.conditions(first)) || 'TRUE'})`;
      case 'or':
        return `(${anyOf(this.conditions(first)) || 'TRUE'})`;
      case 'not':
        return not(this.reference(first));
      case 'exists':
        return `EXISTS (${this.query(first)})`;
      case 'between':
      case 'betweenSymmetric':
        return between(
          this.reference(first),
          this.operand(argument(call, 1)),
          this.operand(argument(call, 2)),
        );
      case 'ref':
      case 'table':
      case 'cast':
        return this.reference(first);
      case 'neg':
        return `(- ${this.reference(first)})`;
      case 'parens':
        return `(${this.test(call)})`;
      case 'refTuple':
        return `ROW(${call.args.map((each) => this.reference(each)).join(', ')})`;
      case 'tuple':
        return `ROW(${call.args.map((each) => this.operand(each)).join(', ')})`;
      case 'jsonArrayFrom':
        return `(SELECT json_agg(nested) FROM (${this.query(first)}) AS nested)`;
      case 'jsonObjectFrom':
        return `(SELECT to_json(nested) FROM (${this.query(first)}) AS nested)`;
      case 'jsonBuildObject': {
        const pairs = entriesOf(first).map(
          ([key, value]) => `${literal(key)}, ${this.operand(value)}`,
        );
        return `json_build_object(${pairs.join(', ')})`;
      }
      default:
        return this.fragment(call) ?? HOLE;
    }
  }

  private printFunction(call: Call): string {
    if (call.name === 'countAll') return 'count(*)';
    const isNamed = call.name === 'fn' || call.name === 'agg';
    const name = isNamed ? (stringArgument(call) ?? 'unknown') : toSnakeCase(call.name);
    const args = flatten(call.args.slice(isNamed ? 1 : 0)).map((each) => this.reference(each));
    return `${name}(${args.join(', ')})`;
  }

  private printCase(start: Call, calls: Call[]): string {
    const hasSubject = start.args.length > 0;
    const parts = calls.map((call) => {
      if (call.name === 'when') {
        return `WHEN ${hasSubject ? this.operand(argument(call)) : this.test(call)}`;
      }
      return ['then', 'else'].includes(call.name)
        ? `${call.name} ${this.operand(argument(call))}`
        : '';
    });
    return `CASE ${hasSubject ? this.reference(argument(start)) : ''} ${parts.join(' ')} END`;
  }

  private modify(text: string, call: Call): string {
    if (call.name === 'and') return `(${allOf([text, this.test(call)])})`;
    if (call.name === 'or') return `(${anyOf([text, this.test(call)])})`;
    return /^filterWhere/.test(call.name) ? `${text} FILTER (WHERE ${this.test(call)})` : text;
  }

  /** An array of conditions, or an object of columns and the values that they equal. */
  private conditions(value: Value): string[] {
    if (isList(value) || !isObject(value)) return this.conditionsOf(value);
    const tests = entriesOf(value).map(([name, operand]) =>
      compare(quotePath(this.identifier(name)), '=', this.operand(operand)),
    );
    return [...tests, this.unlistedFilter(value, 'id')];
  }
}

/** Calls on the way to an expression that are no part of it. */
const HANDLES = new Set(['Kysely', 'Transaction', 'expressionBuilder', 'ExpressionBuilder']);

function isStatement(calls: Call[]): boolean {
  return calls.some(({ name }) => STATEMENT_STARTS.has(name));
}
