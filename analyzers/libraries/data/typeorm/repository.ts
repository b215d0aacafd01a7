import { HOLE, type Query, type Shape, type Table } from '../../../schema/model.js';
import { elementOf, entriesOf, fieldOf, isAbsent, isList } from '../../../values/read.js';
import type { ClassAtom, Value } from '../../../values/types.js';
import { atomsOf, UNDEFINED } from '../../../values/value.js';
import type { DataHost, QueryRole, RowsTemplate } from '../../data-layer.js';
import {
  argument,
  findCall,
  isFunction,
  isObject,
  lastCall,
  longestString,
  type Chain,
} from '../shared/calls.js';
import { Finder, keyNameOf } from '../shared/finder.js';
import { isAsLoaded } from '../shared/loaded-cells.js';
import type { Assignments, Operation } from '../shared/statement.js';
import { compare } from '../shared/syntax.js';
import { tableOf } from './entities.js';
import { addOrder, addSelection } from './find.js';
import { TypeOrmPrinter } from './printer.js';

/** A call of a repository, or of a manager with its entity argument taken off. */
export class EntityCall {
  readonly printer: TypeOrmPrinter;

  constructor(
    private readonly table: Table,
    private readonly args: readonly Value[],
    host: DataHost,
  ) {
    this.printer = new TypeOrmPrinter(host);
  }

  argument(index: number): Value {
    return this.args[index] ?? UNDEFINED;
  }

  find(options: Value, criteria: Value): Query<Value>[] {
    const finder = this.filtered('select', criteria);
    addSelection(finder, options);
    addOrder(finder, options);
    return finder.run();
  }

  aggregate(name: string, field: string | undefined, criteria: Value): Query<Value>[] {
    const finder = this.filtered('select', criteria);
    finder.select(name, `${name}(${field === undefined ? '*' : finder.column(field)})`);
    return finder.run();
  }

  write(operation: Operation, criteria: Value, data = UNDEFINED): Query<Value>[] {
    const finder = this.filtered(operation, criteria);
    assign(this.printer, this.table, this.printer.written(data), finder.statement.assignments);
    return finder.run();
  }

  adjust(sign: '+' | '-'): Query<Value>[] {
    const finder = this.filtered('update', this.argument(0));
    const field = longestString(this.argument(1)) ?? HOLE;
    const value = `${finder.column(field)} ${sign} ${this.printer.bind(this.argument(2))}`;
    finder.statement.assignments.set(this.printer.columnName(this.table, field), value);
    return finder.run();
  }

  /** Stores the fields that differ from what was loaded, and gives the entity back. */
  save(): Query<Value>[] {
    const given = this.argument(0);
    const entity = isList(given) ? elementOf(given) : given;
    const key = entity.fields?.get(keyNameOf(this.table)) ?? UNDEFINED;
    const finder = this.filtered(isAbsent(key) ? 'insert' : 'update', key);
    const fields = this.printer.written(entity);
    const changed = fields.filter(([field, value]) => {
      const column = this.printer.host.catalogue.findColumn(this.table, field);
      return !column || !isAsLoaded(column, value);
    });
    assign(this.printer, this.table, changed, finder.statement.assignments);
    const cells = fields.map(([field, value]): [string, Shape<Value>] => [
      field,
      { kind: 'cell', value: { origins: [], params: [value] } },
    ]);
    const generated: Shape<Value> = { kind: 'cell', value: { origins: [], params: [] } };
    const row = new Map([[keyNameOf(this.table), generated], ...cells]);
    return finder.run().map((query) => ({ ...query, row: { kind: 'row', fields: row, open: [] } }));
  }

  /** Removes the entities that it is given. */
  remove(): Query<Value>[] {
    const given = this.argument(0);
    return this.write(
      'delete',
      fieldOf(isList(given) ? elementOf(given) : given, keyNameOf(this.table)),
    );
  }

  /** Criteria are find conditions, an id or an array of ids. */
  private filtered(operation: Operation, criteria: Value): Finder {
    const finder = new Finder(this.printer, this.table, operation);
    if (isAbsent(criteria)) return finder;
    const isConditions = isObject(isList(criteria) ? elementOf(criteria) : criteria);
    const key = finder.column(keyNameOf(this.table));
    finder.statement.where.and(
      isConditions
        ? this.printer.where(finder, criteria)
        : compare(key, isList(criteria) ? 'in' : '=', this.printer.bind(criteria)),
    );
    return finder;
  }
}

export function assign(
  printer: TypeOrmPrinter,
  table: Table,
  fields: [string, Value][],
  into: Assignments,
): void {
  const { catalogue } = printer.host;
  for (const [field, value] of fields) {
    const column = printer.propertyColumn(table, field);
    if (!table.isOpen && !catalogue.findColumn(table, column)) continue;
    const related = catalogue.relation(table, field)?.table;
    const stored =
      related && entriesOf(value).length > 0 ? fieldOf(value, keyNameOf(related)) : value;
    const text = isFunction(value)
      ? printer.sql(printer.text(printer.host.invoke(value, [])))
      : printer.bind(stored);
    into.set(column, text);
  }
}

/** The entity that a repository was made for. */
export function repositoryTable(chain: Chain, host: DataHost): Table | undefined {
  const entity = repositoryEntity(chain);
  return entity && tableOf(entity, host);
}

/** The entity's class, if it has behaviour. Other rows stay plain data, which costs less. */
function rowClassOf(chain: Chain): ClassAtom | undefined {
  const entity = repositoryEntity(chain) ?? lastCall(chain)?.args[0] ?? UNDEFINED;
  return atomsOf(entity, 'class').find(({ def }) =>
    def.members.some(({ kind, isStatic }) => !isStatic && (kind === 'method' || kind === 'getter')),
  );
}

function repositoryEntity(chain: Chain): Value | undefined {
  const maker = findCall(
    chain,
    'getRepository',
    'getTreeRepository',
    'InjectRepository',
    'Repository',
    '@subclass',
  );
  return maker && argument(maker);
}

export function method(
  result: RowsTemplate,
  run: (call: EntityCall) => Query<Value>[],
  throwsIfMissing = false,
): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const call = entityCallOf(chain, host);
      const queries = call ? run(call) : host.catalogue.sql<Value>(HOLE, () => []);
      const savesTo = findCall(chain, '@subclass') && repositoryTable(chain, host);
      return { queries, result, throwsIfMissing, savesTo, rowClass: rowClassOf(chain) };
    },
  };
}

function entityCallOf(chain: Chain, host: DataHost): EntityCall | undefined {
  const args = lastCall(chain)?.args ?? [];
  const [first = UNDEFINED, ...rest] = args;
  const isManager = chain.at(-3)?.state.names('getRepository') ?? false;
  if (!isManager) {
    const table = repositoryTable(chain, host);
    return table && new EntityCall(table, args, host);
  }
  const isInstance = isObject(first) || isList(first);
  const table = tableOf(isList(first) ? elementOf(first) : first, host);
  return table && new EntityCall(table, isInstance ? args : rest, host);
}
