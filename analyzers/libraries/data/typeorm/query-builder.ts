import { HOLE, type Query, type Table } from '../../../schema/model.js';
import { entriesOf, isList } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { objectOf, UNDEFINED } from '../../../values/value.js';
import { callsMade } from '../shared/callbacks.js';
import {
  argument,
  flatten,
  isFunction,
  isObject,
  lastCall,
  longestChain,
  namesIn,
  stringArgument,
  type Call,
} from '../shared/calls.js';
import { keyNameOf, link, type Source } from '../shared/finder.js';
import { nestFields } from '../shared/shapes.js';
import { Filter, Statement } from '../shared/statement.js';
import { aliased, allOf, compare, not, quote, tableAs } from '../shared/syntax.js';
import { defaultsOf, tableOf } from './entities.js';
import type { TypeOrmPrinter } from './printer.js';
import { assign } from './repository.js';

/** How rows come back: as nested entities, as flat rows, or not at all. */
export type Mapping = 'entities' | 'raw' | 'count';

export class QueryBuilder {
  private readonly statement = new Statement();
  private selections: { text: string; alias?: string }[] = [];
  /** Where each alias's entity lies in a result, as a prefix of field names. */
  private readonly paths = new Map<string, string>();
  private readonly lists: string[] = [];
  private main: Source | undefined;

  constructor(private readonly printer: TypeOrmPrinter) {}

  /** Sources are named first, as a fragment may use an alias that is joined later. */
  build(calls: Call[], table: Table | undefined): this {
    for (const call of calls) this.addParameters(call);
    for (const call of calls) this.addSource(call, table);
    for (const call of calls) this.addClause(call);
    return this;
  }

  run(mapping: Mapping): Query<Value>[] {
    const queries = this.printer.run(this.finish(mapping));
    return mapping === 'entities' ? queries.map((query) => nestFields(query, this.lists)) : queries;
  }

  private finish(mapping: Mapping): Statement {
    const { statement } = this;
    if (statement.from.length === 0) statement.from.push(HOLE);
    if (statement.operation !== 'select') return statement;
    if (mapping === 'count') statement.outputs = ['count(*)'];
    else for (const { text, alias } of this.selections) this.output(text, alias, mapping);
    return statement;
  }

  private addParameters(call: Call): void {
    const name = stringArgument(call) ?? '';
    if (call.name === 'setParameter') {
      this.printer.setParameters(objectOf([[name, argument(call, 1)]]));
    } else if (
      /where$|having$|Join|^setParameters$/i.test(call.name) &&
      (name || call.name === 'setParameters')
    ) {
      this.printer.setParameters(argument(call, -1));
    }
  }

  private addSource(call: Call, table: Table | undefined): void {
    const { host } = this.printer;
    const { name, args } = call;
    if (name === 'createQueryBuilder') {
      const entity = table ?? (args.length > 1 ? tableOf(argument(call), host) : undefined);
      if (entity) this.from(entity, stringArgument(call, table ? 0 : 1));
      if (this.main) this.selections.push({ text: this.main.alias });
    } else if (['from', 'addFrom', 'into', 'update'].includes(name) && args.length > 0) {
      const alias = stringArgument(call, 1);
      const subquery = this.subquery(argument(call));
      const entity =
        subquery === undefined && !isObject(argument(call)) && tableOf(argument(call), host);
      if (subquery !== undefined) this.statement.from.push(aliased(subquery, alias));
      else if (entity && entity !== this.main?.table) this.from(entity, alias);
    } else if (name.includes('Join')) {
      this.join(call);
    }
  }

  private from(table: Table, alias = table.aliases[0] ?? table.name): void {
    this.printer.aliases.set(alias, table);
    this.statement.from.push(tableAs(table, alias));
    if (this.main) return;
    this.main = { table, alias };
    this.paths.set(alias, '');
  }

  private join(call: Call): void {
    const { printer } = this;
    const isMapped = call.name.includes('Map');
    const args = call.args.slice(isMapped ? 1 : 0);
    const [target = UNDEFINED, , condition] = args;
    const alias = stringArgument({ args }, 1) ?? HOLE;
    const [parentAlias = '', field = ''] = stringArgument({ args })?.split('.') ?? [];
    const parent = printer.aliases.get(parentAlias);
    const relation = parent && printer.host.catalogue.relation(parent, field);
    const subquery = this.subquery(target);
    const table =
      relation?.table ?? (parent || subquery ? undefined : tableOf(target, printer.host));
    if (table) printer.aliases.set(alias, table);
    const tie =
      parent && table ? link({ table: parent, alias: parentAlias }, { table, alias }, field) : '';
    const on = allOf([tie, condition ? printer.sql(printer.text(condition), args[3]) : '']);
    this.statement.join(
      call.name,
      table ? tableAs(table, alias) : aliased(subquery ?? HOLE, alias),
      on,
    );

    const [holder = '', property] = isMapped
      ? (stringArgument(call)?.split('.') ?? [])
      : [parentAlias, field];
    const holderPath = this.paths.get(holder);
    if (holderPath === undefined || property === undefined) return;
    this.paths.set(alias, `${holderPath}${property}.`);
    if (isMapped ? call.name.endsWith('Many') : relation?.isList) {
      this.lists.push(holderPath + property);
    }
  }

  private subquery(value: Value): string | undefined {
    const calls = isFunction(value) ? callsMade(value, this.printer.host, '$builder') : [];
    if (calls.length === 0) return undefined;
    return `(${new QueryBuilder(this.printer).build(calls, undefined).finish('raw').print()})`;
  }

  private addClause(call: Call): void {
    const { statement, printer, main } = this;
    const { name } = call;
    const first = argument(call);
    if (/^(?:and|or)?where/i.test(name)) this.addTest(call, statement.where);
    else if (/^(?:and|or)?having/i.test(name)) this.addTest(call, statement.having);
    else if (/JoinAnd/.test(name)) {
      this.selections.push({ text: stringArgument(call, name.includes('Map') ? 2 : 1) ?? HOLE });
    } else if (name === 'select' || name === 'addSelect') this.select(call);
    else if (/^(?:add)?(?:order|group)By$|^distinctOn$/i.test(name)) {
      const keys = isObject(first) ? entriesOf(first).map(([key]) => key) : namesIn([first]);
      statement.orderBy.push(...keys.map((key) => printer.sql(key)));
    } else if (name === 'insert' || name === 'update' || name === 'delete') {
      statement.operation = name;
    } else if (name === 'softDelete' || name === 'restore') statement.operation = 'update';
    else if (name === 'returning') {
      statement.outputs = namesIn([first]).map((text) => printer.sql(text));
    } else if (name === 'orUpdate') {
      for (const column of namesIn([first])) {
        statement.onConflict.set(column, `excluded.${quote(column)}`);
      }
    }
    const isData = name === 'set' || name === 'values' || (name === 'update' && isObject(first));
    if (main && isData) assign(printer, main.table, printer.written(first), statement.assignments);
  }

  private select(call: Call): void {
    const first = argument(call);
    if (call.name === 'select' && call.args.length > 0) this.selections = [];
    const subquery = this.subquery(first);
    const texts =
      subquery === undefined
        ? flatten([first]).flatMap((each) => this.printer.names(each))
        : [subquery];
    this.selections.push(...texts.map((text) => ({ text, alias: stringArgument(call, 1) })));
  }

  private addTest(call: Call, filter: Filter): void {
    if (call.name === 'where' || call.name === 'having') filter.clear();
    const test = this.test(call);
    if (call.name.startsWith('or')) filter.or(test);
    else filter.and(test);
  }

  private test(call: Call): string {
    const { printer, main } = this;
    const first = argument(call);
    if (call.name.endsWith('InIds') && main) {
      return compare(printer.property(main, keyNameOf(main.table)), 'in', printer.bind(first));
    }
    const brackets = lastCall(longestChain(first) ?? []);
    if (brackets?.name.endsWith('Brackets')) {
      const group = new Filter();
      const calls = callsMade(argument(brackets), printer.host, '$builder');
      for (const each of calls) this.addTest(each, group);
      return brackets.name === 'NotBrackets' ? not(group.print()) : `(${group.print() || 'TRUE'})`;
    }
    if (isObject(first) || isList(first)) return main ? printer.where(main, first) : HOLE;
    return printer.sql(printer.text(first), argument(call, 1));
  }

  private output(text: string, name: string | undefined, mapping: Mapping): void {
    const { printer } = this;
    const [, alias = '', property] = /^(\w+)(?:\.(\w+))?$/.exec(text) ?? [];
    const table = printer.aliases.get(alias);
    if (!table) {
      this.statement.outputs.push(aliased(printer.sql(text), name));
      return;
    }
    if (table.isOpen && property === undefined) this.statement.outputs.push(`${quote(alias)}.*`);
    for (const field of property === undefined ? defaultsOf(table).fields : [property]) {
      if (property === undefined) {
        printer.markImplicit(printer.host.catalogue.findColumn(table, field));
      }
      const key =
        mapping === 'raw'
          ? `${alias}_${printer.columnName(table, field)}`
          : `${this.paths.get(alias) ?? `${alias}.`}${field}`;
      this.statement.outputs.push(aliased(printer.property({ table, alias }, field), name ?? key));
    }
  }
}
