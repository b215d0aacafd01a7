import type { Query, Table } from '../../../schema/model.js';
import { entriesOf, fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost } from '../../data-layer.js';
import { relationOf } from '../prisma/filter.js';
import { callsReturned } from '../shared/callbacks.js';
import {
  argument,
  callsOf,
  flatten,
  lastCall,
  longestChain,
  namesIn,
  stringArgument,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { Finder } from '../shared/finder.js';
import type { Assignments, Operation } from '../shared/statement.js';
import { ProxyPrinter } from './printer.js';

const REDUCER = /^(?:count|sum|avg|min|max)/;

/** Reads a chain such as `db.orm.public.Post.where(…).include(…).all()`. */
export function queryCollection(
  chain: Chain,
  host: DataHost,
  operation: Operation,
): Query<Value>[] {
  const steps = chain.slice(chain.findIndex(({ name }) => name === 'orm') + 1);
  const path = steps.slice(0, steps.findIndex(({ call }) => call) - 1).map(({ name }) => name);
  const collection = new Collection(host.catalogue.table(path.join('.')), host, operation);
  const calls = callsOf(steps);
  const isCounted = calls.at(-1)?.name.endsWith('Count') ?? false;
  const returnsRows = operation === 'select' || !(host.isDiscarded || isCounted);
  return collection.read(calls, returnsRows).run();
}

class Collection {
  private readonly printer: ProxyPrinter;
  private readonly finder: Finder;
  private readonly includes: Call[] = [];
  private selected: string[] | undefined;

  constructor(
    table: Table,
    private readonly host: DataHost,
    operation: Operation = 'select',
  ) {
    this.printer = new ProxyPrinter(host);
    this.finder = new Finder(this.printer, table, operation);
    this.printer.source = this.finder;
  }

  read(calls: Call[], returnsRows = true): Finder {
    const { finder } = this;
    for (const call of calls) this.apply(call, false);
    if (!returnsRows) return finder;
    if (!this.selected) finder.selectAll();
    for (const field of this.selected ?? []) finder.select(field);
    for (const call of this.includes) this.include(call);
    return finder;
  }

  private apply(call: Call, isOptional: boolean): void {
    const { printer, finder } = this;
    const { statement } = finder;
    const first = argument(call);
    if (/^(?:where|first|firstOrThrow)$/.test(call.name)) {
      const condition = printer.filter(first);
      statement.where.and(isOptional ? printer.optional(condition) : condition);
    } else if (call.name === 'with') {
      const filters = lastCall(longestChain(first) ?? []);
      const added = filters
        ? [{ ...filters, name: 'where' }]
        : callsReturned(first, this.host, '$collection');
      for (const each of added) this.apply(each, true);
    } else if (call.name === 'select' || call.name === 'groupBy') {
      this.selected = flatten(call.args).flatMap((field) => printer.names(field));
    } else if (call.name === 'include') this.includes.push(call);
    else if (call.name === 'orderBy') statement.orderBy.push(...printer.sortKeys(call.args));
    else if (call.name === 'aggregate') {
      this.selected ??= [];
      for (const [field, value] of entriesOf(printer.resolve(first))) {
        finder.select(field, printer.expression(value));
      }
    } else if (REDUCER.test(call.name)) {
      this.selected = [];
      const [field] = namesIn(call.args);
      finder.select(call.name, `count(${field === undefined ? '*' : finder.column(field)})`);
    } else if (/^(?:create|update)/.test(call.name)) this.assign(first, statement.assignments);
    else if (call.name === 'upsert') {
      this.assign(fieldOf(first, 'create'), statement.assignments);
      this.assign(fieldOf(first, 'update'), statement.onConflict);
    }
  }

  private assign(data: Value, into: Assignments): void {
    const { printer, finder } = this;
    printer.assign(finder.table, printer.resolve(data), into);
  }

  private include(call: Call): void {
    const { host, finder } = this;
    const field = stringArgument(call) ?? '';
    const relation = relationOf(finder.table, field, host);
    if (!relation) return;
    const calls = callsReturned(argument(call, 1), host, '$collection');
    finder.include(field, relation.isList, new Collection(relation.table, host).read(calls));
  }
}
