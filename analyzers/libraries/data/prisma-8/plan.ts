import { HOLE, type Query } from '../../../schema/model.js';
import { entriesOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost } from '../../data-layer.js';
import {
  argument,
  callsOf,
  findCall,
  isFunction,
  longestChain,
  stringArgument,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { Statement } from '../shared/statement.js';
import { aliased, quotePath } from '../shared/syntax.js';
import { ProxyPrinter } from './printer.js';

/** Reads a plan of the SQL builder, or of raw SQL. */
export function queryPlan(plan: Value, host: DataHost): Query<Value>[] {
  const printer = new ProxyPrinter(host);
  const chain = longestChain(plan) ?? [];
  const raw = callsOf(chain).find(({ isTagged }) => isTagged);
  if (raw) return printer.analyse(printer.template(raw));
  const statement = new Statement();
  statement.from.push(sourceOf(chain));
  for (const call of callsOf(chain)) apply(call, statement, printer);
  return printer.run(statement);
}

function sourceOf(chain: Chain): string {
  const steps = chain.slice(chain.findIndex(({ name }) => name === 'sql') + 1);
  const firstCall = steps.findIndex(({ call }) => call);
  const path = steps.slice(0, firstCall < 0 ? undefined : firstCall - 1).map(({ name }) => name);
  return aliased(quotePath(path.join('.') || HOLE), stringArgument(findCall(chain, 'as')));
}

function apply(call: Call, statement: Statement, printer: ProxyPrinter): void {
  const { name, args } = call;
  const first = argument(call);
  if (name.endsWith('Join')) {
    statement.join(name, sourceOf(longestChain(first) ?? []), printer.filter(argument(call, 1)));
  } else if (name === 'where' || name === 'having') statement[name].and(printer.filter(first));
  else if (name === 'orderBy') statement.orderBy.push(...printer.sortKeys([first]));
  else if (name === 'groupBy' || name === 'distinctOn') {
    statement.groupBy.push(...printer.sortKeys(args));
  } else if (name === 'select' || name === 'returning') {
    statement.outputs.push(...outputsOf(call, printer));
  } else if (name === 'insert' || name === 'update' || name === 'delete') {
    statement.operation = name;
    for (const [column, value] of printer.written(printer.resolve(first))) {
      statement.assignments.set(column, printer.expression(value));
    }
  }
}

/** `('a', 'b')`, `('alias', callback)`, or a callback that gives an object. */
function outputsOf(call: Call, printer: ProxyPrinter): string[] {
  const last = argument(call, -1);
  if (!isFunction(last)) return call.args.flatMap((name) => printer.names(name).map(quotePath));
  const value = printer.resolve(last);
  const alias = stringArgument(call);
  const fields: [string, Value][] = alias === undefined ? entriesOf(value) : [[alias, value]];
  return fields.map(([key, each]) => aliased(printer.expression(each), key));
}
