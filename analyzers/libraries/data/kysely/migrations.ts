import type { DataHost } from '../../data-layer.js';
import { callsReturned } from '../shared/callbacks.js';
import {
  argument,
  callsOf,
  namesIn,
  stringArgument,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { defaultValueOf } from '../shared/column-types.js';
import { TableChanges, tablePart } from '../shared/migrations.js';
import { KyselyPrinter } from './printer.js';

/** The DDL of a chain such as `db.schema.createTable(…).addColumn(…).execute()`. */
export function printMigration(chain: Chain, host: DataHost): string[] {
  const calls = callsOf(chain);
  const start = calls.find(({ name }) => /^(?:create|alter|drop)(?:Table|View)$/.test(name));
  const name = stringArgument(start);
  if (!start || name === undefined) return [];
  const schema = stringArgument(calls.find((call) => call.name === 'withSchema'));
  const changes = new TableChanges(schema === undefined ? name : `${schema}.${name}`);
  const printer = new KyselyPrinter(host, false);
  const query = calls.find((call) => call.name === 'as');

  if (start.name.startsWith('drop')) changes.drop(start.name === 'dropView' ? 'VIEW' : 'TABLE');
  else if (query) {
    const columns = namesIn(calls.find((call) => call.name === 'columns')?.args ?? []);
    changes.createView(printer.query(argument(query)), columns);
  } else if (start.name === 'createTable') changes.create();
  for (const call of calls) applyChange(call, changes, printer);
  return changes.statements;
}

function applyChange(call: Call, changes: TableChanges, printer: KyselyPrinter): void {
  const name = stringArgument(call) ?? '';
  const second = argument(call, 1);
  switch (call.name) {
    case 'addColumn':
    case 'modifyColumn':
    case 'alterColumn':
      if (call.name === 'addColumn') {
        changes.addColumn(name, stringArgument(call, 1) ?? printer.expression(second));
      }
      for (const step of callsReturned(argument(call, -1), printer.host, '$expression')) {
        applyToColumn(step, name, changes, printer);
      }
      break;
    case 'dropColumn':
      changes.dropColumn(name);
      break;
    case 'renameColumn':
      changes.renameColumn(name, printer.text(second));
      break;
    case 'renameTo':
      changes.rename(name);
      break;
    case 'addPrimaryKeyConstraint':
    case 'addUniqueConstraint':
      changes.addKey(namesIn([second]));
      break;
    case 'addForeignKeyConstraint':
      changes.addForeignKey(namesIn([second]), stringArgument(call, 2) ?? '');
      break;
    case 'addCheckConstraint':
      changes.addCheck(printer.expression(second));
      break;
    default:
  }
}

function applyToColumn(
  call: Call,
  column: string,
  changes: TableChanges,
  printer: KyselyPrinter,
): void {
  switch (call.name) {
    case 'primaryKey':
    case 'unique':
      changes.addKey([column]);
      break;
    case 'references':
      changes.addForeignKey([column], tablePart(stringArgument(call) ?? ''));
      break;
    case 'defaultTo':
    case 'setDefault':
      changes.setDefault(column, defaultValueOf(argument(call)));
      break;
    case 'setDataType':
      changes.setType(column, stringArgument(call) ?? printer.expression(argument(call)));
      break;
    case 'check':
      changes.addCheck(printer.expression(argument(call)));
      break;
    default:
  }
}
