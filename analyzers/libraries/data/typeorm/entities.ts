import type { ColumnDefinition, Table } from '../../../schema/model.js';
import { hasUntrustedTag } from '../../../schema/trust.js';
import { anyMemberOf, entriesOf, fieldOf, isList, stringsOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { labelsIn, TRUE, UNDEFINED } from '../../../values/value.js';
import type { ClassDescription, DataHost } from '../../data-layer.js';
import { resultOf } from '../shared/callbacks.js';
import {
  argument,
  findCall,
  isFunction,
  isObject,
  isSurelyOn,
  lastCall,
  longestChain,
  longestString,
  mayBeOn,
  namesIn,
  stringArgument,
  stringField,
  type Chain,
} from '../shared/calls.js';
import { columnTypeOf, defaultValueOf } from '../shared/column-types.js';
import { type Decorator, decoratorOf } from '../shared/decorators.js';
import { fieldNameOf } from '../shared/finder.js';
import { toSnakeCase } from '../shared/syntax.js';

type Field = ClassDescription['fields'][number];

/** What a find loads when it is not told otherwise. */
interface Defaults {
  fields: string[];
  eagerRelations: string[];
}

const defaultsByTable = new WeakMap<Table, Defaults>();

export function defaultsOf(table: Table): Defaults {
  return (
    defaultsByTable.get(table) ?? { fields: table.columns.map(fieldNameOf), eagerRelations: [] }
  );
}

/** The table of an entity's class, name or instance, or of a row that was loaded from it. */
export function tableOf(given: Value, host: DataHost): Table | undefined {
  const value = isFunction(given) ? resultOf(given, host) : given;
  const entity = host.describeClass(value);
  const schema = findCall(longestChain(value) ?? [], 'EntitySchema');
  const name = entity
    ? tableNameOf(entity)
    : (longestString(value) ?? stringField(argument(schema), 'name'));
  if (name !== undefined) return host.catalogue.table(name);
  for (const label of labelsIn(value)) {
    if (label.kind === 'record' && label.selection.query) return label.selection.query.table;
    if (label.kind === 'text' && label.source.column) return label.source.column.table;
  }
  return onlyEntityWith(value, host);
}

/** `manager.create(Entity, data)` gives plain data, which only its fields can place. */
function onlyEntityWith(data: Value, { catalogue }: DataHost): Table | undefined {
  const fields = entriesOf(data).map(([field]) => field);
  const hasAll = (table: Table): boolean =>
    fields.every((field) => catalogue.findColumn(table, field) ?? catalogue.relation(table, field));
  const entities = catalogue
    .tables()
    .filter((table) => defaultsByTable.has(table) && hasAll(table));
  return entities.length === 1 ? entities[0] : undefined;
}

export function defineEntity(chain: Chain, host: DataHost): void {
  const entity = host.describeClass(argument(lastCall(chain)));
  if (!entity) return;
  const { catalogue } = host;
  const query = stringField(optionsOf(decoratorOf(entity, /^ViewEntity$/)), 'expression');
  if (query !== undefined) {
    catalogue.defineView(tableNameOf(entity), query, host.locate(entity.site));
  }
  const columns = entity.fields.flatMap((field) => {
    const call = decoratorOf(field, /^(?!Join).*Column$/);
    return call ? [{ field, call, options: optionsOf(call) }] : [];
  });
  const relations = entity.fields.flatMap((field) => {
    const call = decoratorOf(field, /^(?:One|Many)To(?:One|Many)$/);
    const target = call && tableOf(argument(call), host);
    return target ? [{ field, call, target }] : [];
  });
  const foreignKeys = relations
    .filter(({ field, call }) => call.name === 'ManyToOne' || decoratorOf(field, /^JoinColumn$/))
    .map(({ field, target }) => ({
      name: stringField(argument(decoratorOf(field, /^JoinColumn$/)), 'name') ?? `${field.name}Id`,
      references: target.name,
    }));
  const primaryKey = columns.filter(({ call }) => call.name.startsWith('Primary'));
  const unique = columns.filter(({ options }) => isSurelyOn(fieldOf(options, 'unique')));
  const table = catalogue.define({
    name: tableNameOf(entity),
    alias: entity.name,
    kind: decoratorOf(entity, /^ViewEntity$/) ? 'view' : 'table',
    language: 'other',
    at: host.locate(entity.site),
    columns: [...columns.map(({ field, call }) => columnOf(field, call, host)), ...foreignKeys],
    uniqueKeys: [
      ...[primaryKey, ...unique.map((each) => [each])].map((key) =>
        key.map(({ field }) => field.name),
      ),
      namesIn(decoratorOf(entity, /^Unique$/)?.args.filter(isList) ?? []),
    ],
  });
  for (const { field, call, target } of relations) {
    catalogue.defineRelation(table, field.name, {
      table: target,
      isList: call.name.endsWith('Many'),
    });
  }
  defaultsByTable.set(table, {
    fields: columns
      .filter(({ options }) => mayBeOn(options.fields?.get('select') ?? TRUE))
      .map(({ field }) => field.name),
    eagerRelations: relations
      .filter(({ call }) => mayBeOn(fieldOf(optionsOf(call), 'eager')))
      .map(({ field }) => field.name),
  });
}

/** `new EntitySchema({ name, columns })` says with objects what decorators say of a class. */
export function defineEntitySchema(chain: Chain, host: DataHost): void {
  const call = lastCall(chain);
  const options = argument(call);
  const name = stringField(options, 'name');
  if (!call || name === undefined) return;
  const columns = entriesOf(fieldOf(options, 'columns'));
  const keys = columns.filter(([, column]) => isSurelyOn(fieldOf(column, 'primary')));
  host.catalogue.define({
    name: stringField(options, 'tableName') ?? toSnakeCase(name),
    alias: name,
    language: 'other',
    at: host.locate(call.site),
    columns: columns.map(([field, column]) =>
      columnOf({ name: field, site: call.site, decorators: [] }, { ...call, args: [column] }, host),
    ),
    uniqueKeys: [keys.map(([field]) => field)],
  });
}

function tableNameOf(entity: ClassDescription): string {
  const call = decoratorOf(entity, /Entity$/);
  const options = optionsOf(call);
  const name = stringArgument(call) ?? stringField(options, 'name') ?? toSnakeCase(entity.name);
  const schema = stringField(options, 'schema');
  return schema === undefined ? name : `${schema}.${name}`;
}

function columnOf(field: Field, call: Decorator, host: DataHost): ColumnDefinition {
  const options = optionsOf(call);
  const values = stringsOf(anyMemberOf(fieldOf(options, 'enum')));
  const declared = field.type?.kind === 'named' ? field.type.path.at(-1) : field.type?.kind;
  const type = stringArgument(call) ?? stringField(options, 'type') ?? declared ?? '';
  return {
    name: stringField(options, 'name') ?? field.name,
    alias: field.name,
    type: values.length > 0 ? 'enum' : columnTypeOf(type),
    values: values.length > 0 ? values : undefined,
    defaultValue: defaultValueOf(fieldOf(options, 'default')),
    isTagged:
      field.tags?.includes('untrusted') === true ||
      hasUntrustedTag(stringField(options, 'comment') ?? ''),
    at: host.locate(field.site),
  };
}

function optionsOf(call: Decorator | undefined): Value {
  return call?.args.findLast(isObject) ?? UNDEFINED;
}
