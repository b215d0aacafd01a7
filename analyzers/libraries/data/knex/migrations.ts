import type { DataHost } from '../../data-layer.js';
import { callsMade, chainsMade } from '../shared/callbacks.js';
import {
  argument,
  callsOf,
  findCall,
  lastCall,
  namesIn,
  stringArgument,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { defaultValueOf } from '../shared/column-types.js';
import { TableChanges, tablePart } from '../shared/migrations.js';
import { quote } from '../shared/syntax.js';
import { KnexPrinter } from './printer.js';

const COLUMN_TYPES = new Map([
  ...sameType('serial', 'increments bigIncrements'),
  ...sameType('integer', 'integer bigInteger bigint tinyint smallint mediumint'),
  ...sameType('numeric', 'float double decimal'),
  ...sameType('text', 'string text enu enum'),
  ...sameType('timestamp', 'date datetime dateTime time timestamp'),
  ...sameType('jsonb', 'json jsonb'),
  ...sameType('boolean', 'boolean'),
  ...sameType('bytea', 'binary'),
  ...sameType('uuid', 'uuid'),
]);

/** The DDL of the last call of a chain such as `knex.schema.createTable(…)`. */
export function printMigration(chain: Chain, host: DataHost): string[] {
  const call = lastCall(chain);
  const name = stringArgument(call);
  if (!call || name === undefined || call.name === 'withSchema') return [];
  const schema = stringArgument(findCall(chain, 'withSchema'));
  const changes = new TableChanges(schema === undefined ? name : `${schema}.${name}`);
  const printer = new KnexPrinter(host);

  if (call.name.startsWith('drop')) changes.drop(call.name.includes('View') ? 'VIEW' : 'TABLE');
  else if (call.name.startsWith('rename')) changes.rename(printer.text(argument(call, 1)));
  else if (call.name.includes('View')) {
    const steps = callsMade(argument(call, 1), host, '$table');
    const columns = namesIn(steps.find((step) => step.name === 'columns')?.args ?? []);
    changes.createView(printer.query(argument(steps.find((step) => step.name === 'as'))), columns);
  } else {
    if (call.name.startsWith('create')) changes.create();
    for (const made of chainsMade(argument(call, 1), host, '$table')) {
      const [first, ...modifiers] = callsOf(made);
      if (first && modifiers.length === 0) applyChange(first, changes, printer);
      else if (first) applyModifier(first, modifiers, changes);
    }
  }
  return changes.statements;
}

function applyChange(call: Call, changes: TableChanges, printer: KnexPrinter): void {
  const type = call.name === 'specificType' ? stringArgument(call, 1) : COLUMN_TYPES.get(call.name);
  const column = columnOf(call);
  if (type !== undefined) changes.addColumn(column, type);
  switch (call.name) {
    case 'increments':
    case 'bigIncrements':
      changes.addKey([column]);
      break;
    case 'enu':
    case 'enum':
      changes.allowOnly(column, namesIn(call.args.slice(1, 2)));
      break;
    case 'timestamps':
      for (const name of ['created_at', 'updated_at']) changes.addColumn(name, 'timestamp');
      break;
    case 'primary':
    case 'unique':
      changes.addKey(namesIn(call.args.slice(0, 1)));
      break;
    case 'dropColumn':
    case 'dropColumns':
      for (const name of namesIn(call.args)) changes.dropColumn(name);
      break;
    case 'renameColumn':
      changes.renameColumn(column, printer.text(argument(call, 1)));
      break;
    case 'check':
      changes.addCheck(printer.raw(call.args.slice(0, 2)));
      break;
    default:
  }
}

/** Applies the last modifier. The chains that end in the earlier ones have been seen already. */
function applyModifier(start: Call, modifiers: Call[], changes: TableChanges): void {
  const call = modifiers.at(-1);
  const column = columnOf(start);
  const columns = start.name === 'foreign' ? namesIn(start.args.slice(0, 1)) : [column];
  const text = stringArgument(call) ?? '';
  switch (call?.name) {
    case 'primary':
    case 'unique':
      changes.addKey(columns);
      break;
    case 'references':
      changes.addForeignKey(columns, tablePart(text));
      break;
    case 'inTable':
    case 'on':
      changes.addForeignKey(columns, text);
      break;
    case 'defaultTo':
      changes.setDefault(column, defaultValueOf(argument(call)));
      break;
    case 'comment':
      changes.comment(column, text);
      break;
    case 'checkIn':
      changes.allowOnly(column, namesIn(call.args.slice(0, 1)));
      break;
    case 'checkPositive':
      changes.addCheck(`${quote(column)} > 0`);
      break;
    case 'alter':
      changes.setType(column, COLUMN_TYPES.get(start.name) ?? 'text');
      break;
    default:
  }
}

function columnOf(call: Call): string {
  return stringArgument(call) ?? 'id';
}

function sameType(type: string, methods: string): [string, string][] {
  return methods.split(' ').map((method) => [method, type]);
}
