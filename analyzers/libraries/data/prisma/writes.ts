import type { Query, Relation, Table } from '../../../schema/model.js';
import { anyMemberOf, entriesOf, fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { UNDEFINED } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import { flatten, isObject } from '../shared/calls.js';
import { Finder, foreignKey } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import type { Assignments, Operation } from '../shared/statement.js';
import { printWhere, relationOf } from './filter.js';
import { listed } from './selection.js';

const ARITHMETIC = new Map([
  ['increment', '+'],
  ['decrement', '-'],
  ['multiply', '*'],
  ['divide', '/'],
  ['push', '||'],
]);

const NESTED_WRITES = /^(?:connect|connectOrCreate|(?:create|update|delete)(?:Many)?|upsert)$/;

/** Adds `data` to the statement, and gives the writes to related tables that it holds. */
export function addData(finder: Finder, data: Value, into: Assignments): Query<Value>[] {
  const { printer, table } = finder;
  const { host } = printer;
  return printer.written(data).flatMap(([field, value]) => {
    const isNested = entriesOf(value).some(([key]) => NESTED_WRITES.test(key));
    const relation = isNested
      ? relationOf(table, field, host)
      : host.catalogue.relation(table, field);
    if (!relation) {
      into.set(printer.columnName(table, field), newValue(finder, field, value));
      return [];
    }
    const connected = listed(value, 'connect');
    const key = isObject(connected) ? connectingKey(table, field, relation) : undefined;
    if (key !== undefined && !isFiltered(connected)) {
      into.set(key, printer.bind(anyMemberOf(connected)));
    }
    return entriesOf(value).flatMap(([action, args]) =>
      flatten([args]).flatMap((each) => nestedWrite(relation.table, action, each, host)),
    );
  });
}

/** `connect: { id, ownerId }` is a filter on the related row, and not only its key. */
function isFiltered(connected: Value): boolean {
  return entriesOf(connected).length > 1 || entriesOf(connected).some(([, it]) => isObject(it));
}

function connectingKey(table: Table, field: string, relation: Relation): string | undefined {
  if (relation.isList) return undefined;
  return table.isOpen ? `${field}Id` : foreignKey(table, relation.table, field)?.name;
}

function newValue(finder: Finder, field: string, value: Value): string {
  const { printer } = finder;
  const [change, ...others] = entriesOf(value);
  if (!change || others.length > 0) return printer.bind(value);
  const [name, operand] = change;
  const operator = ARITHMETIC.get(name);
  if (operator) return `${finder.column(field)} ${operator} ${printer.bind(operand)}`;
  return printer.bind(name === 'set' ? operand : value);
}

function nestedWrite(table: Table, action: string, args: Value, host: DataHost): Query<Value>[] {
  const write = (
    operation: Operation,
    data: Value,
    where = listed(args, 'where'),
  ): Query<Value>[] => {
    const finder = new Finder(new FragmentPrinter(host), table, operation);
    finder.statement.where.and(printWhere(finder.printer, finder, where));
    const nested =
      operation === 'delete' ? [] : addData(finder, data, finder.statement.assignments);
    return [...finder.run(), ...nested];
  };
  switch (action) {
    case 'connect':
      return isFiltered(args) ? write('update', UNDEFINED, args) : [];
    case 'create':
      return write('insert', args);
    case 'createMany':
      return write('insert', fieldOf(args, 'data'));
    case 'connectOrCreate':
      return write('insert', fieldOf(args, 'create'));
    case 'update':
    case 'updateMany':
      return write('update', args.fields?.get('data') ?? args);
    case 'upsert':
      return [
        ...write('insert', fieldOf(args, 'create')),
        ...write('update', fieldOf(args, 'update')),
      ];
    case 'delete':
    case 'deleteMany':
      return write('delete', args, args);
    default:
      return [];
  }
}
