import type { Table } from '../../schema/model.js';
import { entriesOf, fieldOf, onlyString } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { constant, UNDEFINED } from '../../values/value.js';
import { gives } from '../common-roles.js';
import { type DataHost, type QueryRole, ROW_TABLE } from '../data-layer.js';
import type { Library } from '../library.js';
import { isObject, lastCall, namesIn } from './shared/calls.js';
import { fieldNameOf, Finder } from './shared/finder.js';
import { FragmentPrinter } from './shared/fragments.js';
import { isAsLoaded } from './shared/loaded-cells.js';
import type { Operation } from './shared/statement.js';
import { compare } from './shared/syntax.js';

/** Adds to a statement what a method stores. */
type Change = (finder: Finder, row: Value, args: readonly Value[]) => void;

/** The methods of a loaded row of Sequelize, Mongoose or TypeORM. The row is argument 0. */
export const activeRows: Library = {
  name: 'Rows that write themselves',
  packages: [],
  members: {
    'save()': writes('update', storeChanged),
    '{update,updateOne}()': writes('update', storeGiven),
    'increment()': writes('update', adjust('+')),
    'decrement()': writes('update', adjust('-')),
    '{destroy,deleteOne,remove}()': writes('delete'),
    '{toJSON,toObject,reload}()': gives('=0'),
    '{get,getDataValue}()': [
      { ...gives('=0'), when: { at: '1.plain' } },
      { ...gives('=0'), unless: { at: '1' } },
      gives('=0.<1>'),
    ],
  },
};

function writes(operation: Operation, change?: Change): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const [row = UNDEFINED, ...args] = lastCall(chain)?.args ?? [];
      const finder = finderOf(row, operation, host);
      if (!finder) return undefined;
      change?.(finder, row, args);
      return { queries: finder.run(), result: '$plain', isScoped: false };
    },
  };
}

function finderOf(row: Value, operation: Operation, host: DataHost): Finder | undefined {
  const name = onlyString(fieldOf(row, ROW_TABLE));
  if (name === undefined) return undefined;
  const table = host.catalogue.table(name);
  const finder = new Finder(new FragmentPrinter(host), table, operation);
  const key = keyFieldOf(table);
  // A row that was loaded without its key is still the one that was loaded.
  const pointer = row.fields?.get(key) ?? entriesOf(row)[0]?.[1] ?? UNDEFINED;
  finder.statement.where.and(compare(finder.column(key), '=', finder.printer.bind(pointer)));
  return finder;
}

function keyFieldOf({ uniqueKeys }: Table): string {
  const key = uniqueKeys[0]?.[0];
  return key ? fieldNameOf(key) : 'id';
}

function storeChanged({ printer, table, statement }: Finder, row: Value): void {
  for (const [field, value] of entriesOf(row)) {
    const column = printer.host.catalogue.findColumn(table, field);
    if (column && !isAsLoaded(column, value)) {
      statement.assignments.set(column.name, printer.bind(value));
    }
  }
}

function storeGiven({ printer, table, statement }: Finder, _: Value, args: readonly Value[]): void {
  const [data = UNDEFINED] = args;
  printer.assign(table, data.fields?.get('$set') ?? data, statement.assignments);
}

/** `increment('a', { by })`, `increment(['a', 'b'])` or `increment({ a: by })`. */
function adjust(sign: '+' | '-'): Change {
  return (finder, _, [fields = UNDEFINED, options = UNDEFINED]) => {
    const { printer, table, statement } = finder;
    const step = options.fields?.get('by') ?? constant(1);
    const steps = isObject(fields)
      ? entriesOf(fields)
      : namesIn([fields]).map((field) => [field, step] as const);
    for (const [field, by] of steps) {
      const name = printer.host.catalogue.findColumn(table, field)?.name ?? field;
      statement.assignments.set(name, `${finder.column(field)} ${sign} ${printer.bind(by)}`);
    }
  };
}
