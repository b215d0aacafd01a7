import type { ColumnDefinition } from '../../../schema/model.js';
import { entriesOf, fieldOf } from '../../../values/read.js';
import type { Site } from '../../../values/site.js';
import type { Value } from '../../../values/types.js';
import { objectOf, TRUE } from '../../../values/value.js';
import type { ClassDescription, DataHost } from '../../data-layer.js';
import { resultOf } from '../shared/callbacks.js';
import {
  argument,
  type Chain,
  findCall,
  isObject,
  isSurelyOn,
  lastCall,
  longestChain,
  longestString,
  mayBeOn,
  namesIn,
  stringField,
} from '../shared/calls.js';
import { columnTypeOf, defaultValueOf, isTagged } from '../shared/column-types.js';
import { decoratorOf } from '../shared/decorators.js';
import { toPlural, toSnakeCase } from '../shared/syntax.js';

interface Attribute {
  readonly field: string;
  /** Its type, or an object of options. */
  readonly given: Value;
  /** What decorators say of it. */
  readonly declared?: Partial<ColumnDefinition> & { isKey: boolean };
}

/** `sequelize.define(name, attributes, options)` or `Model.init(attributes, options)`. */
export function defineModel(chain: Chain, host: DataHost): void {
  const call = lastCall(chain);
  const name = modelNameOf(chain, host);
  if (!call || name === undefined) return;
  const first = call.name === 'init' ? 0 : 1;
  const attributes = entriesOf(argument(call, first)).map(([field, given]) => ({ field, given }));
  defineTable(name, attributes, argument(call, first + 1), call.site, host);
}

/** A class of sequelize-typescript, under `@Table`. */
export function defineDecoratedModel(chain: Chain, host: DataHost): void {
  const model = host.describeClass(argument(lastCall(chain)));
  if (!model) return;
  const attributes = model.fields.flatMap((field) => attributeOf(field, host) ?? []);
  defineTable(model.name, attributes, argument(decoratorOf(model, /^Table$/)), model.site, host);
}

export function modelNameOf(chain: Chain, host: DataHost): string | undefined {
  const models = chain.findIndex(({ name }) => name === 'models');
  if (models >= 0) return chain[models + 1]?.name;
  const given = argument(findCall(chain, 'define', 'model', '@subclass'));
  return host.describeClass(given)?.name ?? longestString(given);
}

function attributeOf(
  field: ClassDescription['fields'][number],
  host: DataHost,
): Attribute | undefined {
  const column = decoratorOf(field, /^Column$/);
  if (!column) return undefined;
  const foreignKey = decoratorOf(field, /^ForeignKey$/);
  const target = foreignKey && host.describeClass(resultOf(argument(foreignKey), host));
  return {
    field: field.name,
    given: argument(column),
    declared: {
      isKey: decoratorOf(field, /^PrimaryKey$/) !== undefined,
      references: target?.name,
      isTagged: field.tags?.includes('untrusted'),
      at: host.locate(field.site),
    },
  };
}

function defineTable(
  name: string,
  attributes: readonly Attribute[],
  options: Value,
  site: Site,
  host: DataHost,
): void {
  const spell = isSurelyOn(fieldOf(options, 'underscored')) ? toSnakeCase : String;
  const usual = isSurelyOn(fieldOf(options, 'freezeTableName')) ? name : spell(toPlural(name));
  const keys = attributes.filter(isKey).map(({ field }) => field);
  const hasId = keys.length > 0 || attributes.some(({ field }) => field === 'id');
  const timestamps = mayBeOn(options.fields?.get('timestamps') ?? TRUE)
    ? ['createdAt', 'updatedAt']
    : [];
  host.catalogue.define({
    name: stringField(options, 'tableName') ?? usual,
    alias: name,
    language: 'other',
    at: host.locate(site),
    columns: [
      ...(hasId ? [] : [{ name: 'id', type: 'number' as const }]),
      ...attributes.map((attribute) => columnOf(attribute, spell(attribute.field))),
      ...timestamps.map((field) => ({ name: spell(field), alias: field, type: 'date' as const })),
    ],
    uniqueKeys: [keys.length > 0 ? keys : ['id']],
  });
}

function isKey({ given, declared }: Attribute): boolean {
  return declared?.isKey === true || (isObject(given) && isSurelyOn(fieldOf(given, 'primaryKey')));
}

function columnOf({ field, given, declared }: Attribute, name: string): ColumnDefinition {
  const options = isObject(given) ? given : objectOf([['type', given]]);
  const type = longestChain(fieldOf(options, 'type')) ?? [];
  const values = namesIn(findCall(type, 'ENUM')?.args ?? []);
  return {
    name: stringField(options, 'field') ?? name,
    alias: field,
    type: columnTypeOf(type.at(-1)?.name ?? ''),
    values: values.length > 0 ? values : undefined,
    defaultValue: defaultValueOf(fieldOf(options, 'defaultValue')),
    isTagged: declared?.isTagged === true || isTagged(given),
    references: declared?.references,
    at: declared?.at,
  };
}
