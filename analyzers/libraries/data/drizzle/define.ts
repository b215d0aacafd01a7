import { addUniqueKey } from '../../../schema/define.js';
import type { Table } from '../../../schema/model.js';
import { anyMemberOf, chainsOf, entriesOf, fieldOf, isOpen } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { childrenOf } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import {
  argument,
  callsOf,
  findCall,
  flatten,
  isFunction,
  isObject,
  lastCall,
  longestChain,
  stringField,
  trailingMembers,
  type Chain,
} from '../shared/calls.js';
import { TableChanges } from '../shared/migrations.js';
import { applyCasing, spellByClient } from './casing.js';
import { readColumn } from './columns.js';
import { DrizzlePrinter } from './printer.js';
import { rememberFields } from './fields.js';
import { buildersOf, declarationOf, tableOf, variableAt, type Declaration } from './tables.js';

export function defineTable(chain: Chain, host: DataHost): void {
  const declaration = declarationOf(chain, host);
  if (!declaration) return;
  const { catalogue } = host;
  const casing = chain.find(({ name }) => name === 'snakeCase' || name === 'camelCase')?.name;
  const builders = buildersOf(declaration, host);
  const columns = entriesOf(builders).map(([key, builder]) => {
    const column = readColumn(key, builder, host);
    if (column.isNamedByKey) column.definition.name = applyCasing(key, casing);
    return { key, ...column };
  });
  const migrated = new Set(catalogue.findTable(declaration.name)?.columns);
  const table = catalogue.define({
    name: declaration.name,
    alias: variableAt(declaration.call.site),
    kind: declaration.isView ? 'view' : 'table',
    language: 'drizzle',
    at: host.locate(declaration.call.site),
    columns: columns.map(({ definition }) => definition),
    uniqueKeys: columns.filter(({ isUnique }) => isUnique).map(({ key }) => [key]),
    isOpen: isOpen(builders) || columns.length === 0,
  });

  const defined = columns.flatMap((built) => {
    const column = catalogue.findColumn(table, built.definition.name);
    return column ? [{ ...built, column }] : [];
  });
  rememberFields(table, new Map(defined.map(({ key, column }) => [key, column])));
  const unspelt = defined.filter(
    ({ isNamedByKey, column }) => isNamedByKey && !migrated.has(column),
  );
  if (casing === undefined) {
    spellByClient(catalogue, { columns: unspelt.map(({ column }) => column) });
  }
  for (const { column, references } of defined) {
    if (isFunction(references)) column.references ??= tableOf(host.invoke(references, []), host);
  }
  defineConstraints(table, declaration, host);
}

export function defineView(chain: Chain, host: DataHost): void {
  const declaration = declarationOf(chain, host);
  if (!declaration) return;
  const body = findCall(chain, 'as');
  const isMigrated = host.catalogue.findExactTable(declaration.name)?.definedAt !== undefined;
  if (body && !isMigrated) {
    const printer = new DrizzlePrinter(host);
    const [query] = printer.analyse(printer.body(argument(body)));
    if (query) host.catalogue.defineView(declaration.name, query, host.locate(body.site));
  }
  if (declaration.call.args.length > 1) defineTable(chain, host);
}

/** `drizzle(client, { schema, casing })` */
export function defineClient(chain: Chain, host: DataHost): void {
  const options = argument(lastCall(chain), -1);
  const casing = stringField(options, 'casing');
  if (casing !== undefined) spellByClient(host.catalogue, { casing });
  nameTables(fieldOf(options, 'schema'), host);
}

/** `relations(table, ({ one, many }) => ({ field: many(other) }))` */
export function defineRelationsOfTable(chain: Chain, host: DataHost): void {
  const call = lastCall(chain);
  const table = tableOf(argument(call), host);
  if (!table) return;
  const relations = host.invoke(argument(call, 1), [host.valueAt('$relations')]);
  for (const [field, relation] of entriesOf(relations)) {
    const helper = callsOf(longestChain(relation) ?? [])[0];
    const target = tableOf(argument(helper), host);
    if (!target) continue;
    host.catalogue.defineRelation(table, field, { table: target, isList: helper?.name === 'many' });
    pointTo(table, fieldOf(argument(helper, 1), 'fields'), target, host);
  }
}

/** `defineRelations(schema, (r) => ({ table: { field: r.many.other() } }))` */
export function defineRelationsOfSchema(chain: Chain, host: DataHost): void {
  const call = lastCall(chain);
  const { catalogue } = host;
  nameTables(argument(call), host);
  const tables = host.invoke(argument(call, 1), [host.valueAt('$relations')]);
  for (const [key, relations] of entriesOf(tables)) {
    for (const [field, relation] of entriesOf(relations)) {
      const [kind, target] = (longestChain(relation) ?? []).slice(-3);
      if (!kind || !target) continue;
      catalogue.defineRelation(catalogue.table(key), field, {
        table: catalogue.table(target.name),
        isList: kind.name === 'many',
      });
    }
  }
}

function nameTables(schema: Value, host: DataHost): void {
  for (const [key, value] of entriesOf(schema)) {
    const table = tableOf(value, host);
    if (table) host.catalogue.addAlias(table, key);
  }
}

function defineConstraints(table: Table, { call }: Declaration, host: DataHost): void {
  if (!isFunction(argument(call, 2))) return;
  const constraints = host.invoke(argument(call, 2), [host.valueAt('$fields')]);
  for (const chain of childrenOf(constraints).flatMap(chainsOf)) {
    const [constraint] = callsOf(chain);
    const options = argument(constraint);
    switch (constraint?.name) {
      case 'primaryKey':
        addKey(table, isObject(options) ? [fieldOf(options, 'columns')] : constraint.args, host);
        break;
      case 'unique':
      case 'uniqueIndex':
        addKey(table, findCall(chain, 'on')?.args ?? [], host);
        break;
      case 'foreignKey': {
        const target = tableOf(anyMemberOf(fieldOf(options, 'foreignColumns')), host) ?? table;
        pointTo(table, fieldOf(options, 'columns'), target, host);
        break;
      }
      case 'check': {
        const check = new DrizzlePrinter(host, { table }).expression(argument(constraint, 1));
        const changes = new TableChanges(table.name);
        changes.addCheck(check);
        host.catalogue.execute(changes.statements.join(';'), host.locate(constraint.site));
        break;
      }
      default:
    }
  }
}

function addKey(table: Table, columns: readonly Value[], host: DataHost): void {
  addUniqueKey(host.catalogue, table, fieldNames(columns));
}

function pointTo(table: Table, columns: Value, target: Table, host: DataHost): void {
  for (const field of fieldNames([columns])) {
    const column = host.catalogue.findColumn(table, field);
    if (column) column.references ??= target;
  }
}

function fieldNames(columns: readonly Value[]): string[] {
  return flatten(columns).flatMap((column) =>
    trailingMembers(longestChain(column) ?? []).slice(-1),
  );
}
