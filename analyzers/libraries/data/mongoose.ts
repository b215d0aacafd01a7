import type { ColumnDefinition, Table } from '../../schema/model.js';
import {
  anyMemberOf,
  elementOf,
  entriesOf,
  fieldOf,
  isList,
  stringsOf,
} from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { objectOf, UNDEFINED } from '../../values/value.js';
import type { DataHost, QueryRun, RowsTemplate } from '../data-layer.js';
import type { Library } from '../library.js';
import {
  argument,
  callsOf,
  findCall,
  isObject,
  lastCall,
  longestChain,
  mayBeOn,
  namesIn,
  stringArgument,
  stringField,
  type Call,
  type Chain,
} from './shared/calls.js';
import { defaultValueOf, isTagged } from './shared/column-types.js';
import { Finder } from './shared/finder.js';
import { FragmentPrinter } from './shared/fragments.js';
import { COMPARISONS, ObjectFilter } from './shared/object-filter.js';
import type { Operation } from './shared/statement.js';
import { toPlural } from './shared/syntax.js';

const COUNTS = {
  matchedCount: '$count',
  modifiedCount: '$count',
  deletedCount: '$count',
} satisfies RowsTemplate;

const METHODS = new Map<string, [Operation, RowsTemplate]>([
  ['find', ['select', '$rows']],
  ['findOne', ['select', '$row']],
  ['findById', ['select', '$row']],
  ['countDocuments', ['select', '$count']],
  ['exists', ['select', '$count']],
  ['create', ['insert', '$row']],
  ['insertMany', ['insert', '$rows']],
  ['findOneAndUpdate', ['update', '$row']],
  ['findByIdAndUpdate', ['update', '$row']],
  ['updateOne', ['update', COUNTS]],
  ['updateMany', ['update', COUNTS]],
  ['findOneAndDelete', ['delete', '$row']],
  ['findByIdAndDelete', ['delete', '$row']],
  ['deleteOne', ['delete', COUNTS]],
  ['deleteMany', ['delete', COUNTS]],
]);

const OPERATORS = new Map([...COMPARISONS].map(([name, operator]) => [`$${name}`, operator]));

/** A collection is modelled as a table, and a document's top-level fields as its columns. */
export const mongoose: Library = {
  name: 'Mongoose',
  packages: ['mongoose'],
  aliases: {
    $connection: ['', 'connection', '{createConnection,Connection}()'],
    $schema: ['Schema()'],
    $model: ['$connection.model()', '$connection.models.*'],
    $query: [`$model.{${[...METHODS.keys()].join()}}()`, '$query.*()'],
  },
  members: {
    '$connection.model()': { is: 'schema', define: defineModel },
    $query: { is: 'query', isLazy: true, read: readQuery },
    '$model().save()': { is: 'query', read: readQuery },
  },
};

function defineModel(chain: Chain, host: DataHost): void {
  const call = lastCall(chain);
  const name = stringArgument(call);
  const schema = findCall(longestChain(argument(call, 1)) ?? [], 'Schema');
  if (!schema || name === undefined) return;
  const collection = stringArgument(call, 2) ?? stringField(argument(schema, 1), 'collection');
  const fields = entriesOf(argument(schema));
  const table = host.catalogue.define({
    name: collection ?? toPlural(name.toLowerCase()),
    alias: name,
    language: 'other',
    at: host.locate(schema.site),
    columns: [
      { name: '_id', type: 'uuid' },
      ...fields.map(([field, value]) => columnOf(field, value)),
    ],
    uniqueKeys: [['_id']],
  });
  for (const [field, value] of fields) {
    const target = targetOf(value);
    if (target === undefined) continue;
    host.catalogue.defineRelation(table, field, {
      table: host.catalogue.table(target),
      isList: isList(value),
    });
  }
}

function columnOf(name: string, definition: Value): ColumnDefinition {
  const options = isObject(definition) ? definition : UNDEFINED;
  const values = stringsOf(anyMemberOf(fieldOf(options, 'enum')));
  const references = targetOf(definition);
  return {
    name,
    ...(values.length > 0 && { type: 'enum', values }),
    ...(references !== undefined && { type: 'uuid', references }),
    defaultValue: defaultValueOf(fieldOf(options, 'default')),
    isTagged: isTagged(definition),
  };
}

function targetOf(definition: Value): string | undefined {
  return stringField(isList(definition) ? elementOf(definition) : definition, 'ref');
}

function readQuery(chain: Chain, host: DataHost): QueryRun | undefined {
  const calls = callsOf(chain);
  const start = calls.findIndex(({ name }) => METHODS.has(name));
  // `new Model(document).save()` has no such method, and does what `create` does.
  const call = start < 0 ? calls.at(-2) : calls[start];
  const [operation, result] = METHODS.get(call?.name ?? '') ?? ['insert', '$row'];
  if (!call) return undefined;
  const finder = new Finder(new FragmentPrinter(host), tableOf(chain, host), operation);
  const first = argument(call);

  if (operation === 'insert') {
    finder.printer.assign(finder.table, first, finder.statement.assignments);
  } else addFilter(finder, call.name.includes('ById') ? objectOf([['_id', first]]) : first);
  if (operation === 'update') addChanges(finder, argument(call, 1));
  const modifiers = calls.slice(start + 1);
  for (const each of modifiers) {
    if (each.name === 'where' && isObject(argument(each))) addFilter(finder, argument(each));
  }

  if ((result === '$row' || result === '$rows') && (operation === 'select' || !host.isDiscarded)) {
    const projections = modifiers
      .filter(({ name }) => name === 'select')
      .map((each) => argument(each));
    addProjection(finder, [...(operation === 'select' ? [argument(call, 1)] : []), ...projections]);
    for (const each of modifiers) if (each.name === 'populate') populate(finder, each);
  }
  return {
    queries: finder.run(),
    result,
    savesTo: findCall(chain, 'lean') ? undefined : finder.table,
    throwsIfMissing: operation === 'insert' || findCall(chain, 'orFail') !== undefined,
  };
}

function tableOf(chain: Chain, host: DataHost): Table {
  const models = chain.findIndex(({ name }) => name === 'models');
  const name = models < 0 ? stringArgument(findCall(chain, 'model')) : chain[models + 1]?.name;
  return host.catalogue.table(name ?? '');
}

function addFilter(finder: Finder, filter: Value): void {
  const { printer } = finder;
  const special = (_: ObjectFilter, __: unknown, key: string, value: Value): string | undefined =>
    printer.host.catalogue.relation(finder.table, key)
      ? `${finder.column(key)} = ${printer.bind(value)}`
      : undefined;
  finder.statement.where.and(
    new ObjectFilter(printer, { operators: OPERATORS, special }).print(finder, filter),
  );
}

function addChanges(finder: Finder, changes: Value): void {
  const { printer, statement } = finder;
  for (const [key, value] of printer.written(changes)) {
    const fields: [string, Value][] = key.startsWith('$') ? printer.written(value) : [[key, value]];
    for (const [path, operand] of fields) {
      const [field = ''] = path.split('.');
      const old = key === '$inc' ? `${finder.column(field)} + ` : '';
      statement.assignments.set(field, old + printer.bind(operand));
    }
  }
}

/** `'a -b'`, or `{ a: 1, b: 0 }`. */
function addProjection(finder: Finder, projections: Value[]): void {
  const words = namesIn(projections).flatMap((text) => text.match(/[^\s+]+/g) ?? []);
  const flags = projections
    .flatMap(entriesOf)
    .map(([field, flag]) => (mayBeOn(flag) ? field : `-${field}`));
  const fields = [...words, ...flags];
  const chosen = fields.filter((field) => !field.startsWith('-'));
  if (chosen.length === 0) finder.selectAll(fields.map((field) => field.slice(1)));
  for (const field of chosen.length > 0 ? new Set(['_id', ...chosen]) : []) finder.select(field);
}

function populate(finder: Finder, call: Call): void {
  const { host } = finder.printer;
  const field = stringArgument(call) ?? stringField(argument(call), 'path') ?? '';
  const relation = host.catalogue.relation(finder.table, field);
  if (!relation) return;
  const related = new Finder(new FragmentPrinter(host), relation.table);
  addProjection(related, [
    isObject(argument(call)) ? fieldOf(argument(call), 'select') : argument(call, 1),
  ]);
  finder.include(field, relation.isList, related);
}
