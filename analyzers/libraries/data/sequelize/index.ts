import { HOLE, type Table } from '../../../schema/model.js';
import {
  entriesOf,
  fieldOf,
  isAbsent,
  isList,
  isOpen,
  itemAt,
  onlyConstant,
} from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { objectOf, tupleOf, UNDEFINED } from '../../../values/value.js';
import type { DataHost, QueryRole, QueryRun, RowsTemplate } from '../../data-layer.js';
import { gives } from '../../common-roles.js';
import type { Library } from '../../library.js';
import {
  argument,
  flatten,
  isObject,
  lastCall,
  longestChain,
  longestString,
  namesIn,
  stringField,
  type Chain,
} from '../shared/calls.js';
import { Finder, keyNameOf, someRelated, type Source } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { COMPARISONS, ObjectFilter } from '../shared/object-filter.js';
import { parametersOf, queriesOfText } from '../shared/raw-sql.js';
import type { Operation } from '../shared/statement.js';
import { allOf, not, toPlural } from '../shared/syntax.js';
import { defineDecoratedModel, defineModel, modelNameOf } from './tables.js';

/** Where a method takes its data and its options, as indexes of its arguments. */
interface Signature {
  data?: number;
  options: number;
  key?: number;
}

const OPERATORS = new Map([...COMPARISONS, ['is', '='], ['iLike', 'ilike'], ['substring', 'like']]);

export const sequelize: Library = {
  name: 'Sequelize',
  packages: ['sequelize', 'sequelize-typescript'],
  aliases: {
    $db: ['()', 'Sequelize()', '$model.sequelize'],
    $model: [
      '$db.{define,model}()',
      '$db.models.*',
      'Model.@subclass()',
      '$model.{scope,unscoped,schema}()',
    ],
    $operators: ['Op', 'Sequelize.Op', '$db.Sequelize.Op'],
    $decorator: ['{Column,ForeignKey,PrimaryKey}', '{Column,ForeignKey}()'],
    $type: ['{DataType,DataTypes,Sequelize}.*', '$type()'],
  },
  members: {
    // Each symbol stands for its name, so that `{ [Op.or]: … }` can be read.
    '$operators.*': gives('=member'),
    '$db.define()': { is: 'schema', define: defineModel },
    '$model.init()': { is: 'schema', define: defineModel },
    'Table.@decorates()': { is: 'schema', define: defineDecoratedModel },
    'Table().@decorates()': { is: 'schema', define: defineDecoratedModel },
    '$db.transaction()': { is: 'callback', at: '-1', params: ['$plain'], result: '$returned' },
    '$db.query()': { is: 'query', read: readRaw },
    '$model.findAll()': method('select', '$rows', { options: 0 }),
    '$model.findOne()': method('select', '$row', { options: 0 }),
    '$model.findByPk()': method('select', '$row', { key: 0, options: 1 }),
    '$model.findAndCountAll()': method(
      'select',
      { rows: '$rows', count: '$count' },
      { options: 0 },
    ),
    '$model.{max,min,sum}()': method('select', '$count', { options: 1 }),
    '$model.{findOrCreate,findCreateFind}()': { is: 'query', read: findOrCreate },
    '$model.count()': method('select', '$count', { options: 0 }),
    '$model.create()': method('insert', '$row', { data: 0, options: 1 }),
    '$model.{bulkCreate,upsert}()': method('insert', '$rows', { data: 0, options: 1 }),
    '$model.update()': method('update', ['$count'], { data: 0, options: 1 }),
    '$model.destroy()': method('delete', '$count', { options: 0 }),
  },
};

function method(operation: Operation, result: RowsTemplate, signature: Signature): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const table = tableOf(chain, host);
      if (!table) return { queries: host.catalogue.sql<Value>(HOLE, () => []), result };
      const at = (index?: number): Value =>
        index === undefined ? UNDEFINED : argument(lastCall(chain), index);
      const finder = filtered(table, at(signature.options), host, operation);
      if (signature.key !== undefined) {
        addWhere(finder, objectOf([[keyNameOf(table), at(signature.key)]]));
      }
      finder.printer.assign(table, at(signature.data), finder.statement.assignments);
      const hasRows =
        operation === 'select' ? result !== '$count' : operation === 'insert' && !host.isDiscarded;
      if (hasRows) addSelection(finder, at(signature.options));
      return { queries: finder.run(), result, savesTo: hasRows ? table : undefined };
    },
  };
}

function findOrCreate(chain: Chain, host: DataHost): QueryRun | undefined {
  const result: RowsTemplate = ['$row', '$plain'];
  const found = method('select', result, { options: 0 }).read([...chain], host);
  const table = tableOf(chain, host);
  if (!found || !table) return found;
  const finder = new Finder(new FragmentPrinter(host), table, 'insert');
  for (const key of ['where', 'defaults']) {
    const data = fieldOf(argument(lastCall(chain)), key);
    finder.printer.assign(table, data, finder.statement.assignments);
  }
  return { ...found, queries: [...found.queries, ...finder.run()], throwsIfMissing: true };
}

function tableOf(chain: Chain, host: DataHost): Table | undefined {
  const name = modelNameOf(chain, host);
  return name === undefined ? undefined : host.catalogue.table(name);
}

function filtered(table: Table, options: Value, host: DataHost, operation?: Operation): Finder {
  const finder = new Finder(new FragmentPrinter(host), table, operation);
  addWhere(finder, fieldOf(options, 'where'));
  finder.statement.where.and(requirementsOf(filterOf(finder), finder, options, host));
  return finder;
}

function addWhere(finder: Finder, where: Value): void {
  finder.statement.where.and(filterOf(finder).print(finder, where));
}

function filterOf({ printer }: Finder): ObjectFilter {
  return new ObjectFilter(printer, { operators: OPERATORS, special: printConnective });
}

function printConnective(
  filter: ObjectFilter,
  source: Source,
  key: string,
  value: Value,
): string | undefined {
  if (key !== 'or' && key !== 'and' && key !== 'not') return undefined;
  // Each field of an object is a condition of its own, as each item of a list is.
  const conditions = isList(value) ? value : tupleOf(entriesOf(value).map((it) => objectOf([it])));
  const spelt = objectOf([[key === 'or' ? 'OR' : 'AND', conditions]]);
  return key === 'not' ? not(filter.print(source, spelt)) : filter.print(source, spelt);
}

function addSelection(finder: Finder, options: Value): void {
  const { host } = finder.printer;
  const attributes = fieldOf(options, 'attributes');
  if (isOpen(attributes)) finder.selectUnknown();
  else if (!isList(attributes)) finder.selectAll(namesIn([fieldOf(attributes, 'exclude')]));
  for (const item of isList(attributes) ? flatten([attributes]) : []) {
    const [field, alias = field] = isList(item)
      ? [0, 1].map((at) => longestString(itemAt(item, at)))
      : namesIn([item]);
    if (field !== undefined && alias !== undefined) finder.select(alias, finder.column(field));
  }
  for (const { table, nested } of includesOf(options, host)) {
    const related = filtered(table, nested, host);
    addSelection(related, nested);
    const name = table.aliases[0] ?? table.name;
    const alias = stringField(nested, 'as');
    // The association is declared elsewhere, so without an alias it may go by either name.
    for (const field of alias === undefined ? [name, toPlural(name)] : [alias]) {
      finder.include(field, field.endsWith('s'), related);
    }
  }
}

function includesOf(options: Value, host: DataHost): { table: Table; nested: Value }[] {
  return flatten([options.fields?.get('include') ?? UNDEFINED]).flatMap((include) => {
    const nested = isObject(include) ? include : objectOf([['model', include]]);
    const model = fieldOf(nested, 'model');
    const className = host.describeClass(model)?.name;
    const table =
      className === undefined
        ? tableOf(longestChain(model) ?? [], host)
        : host.catalogue.table(className);
    return table ? { table, nested } : [];
  });
}

/** A row is found only with its required includes, and a `where` makes one required by default. */
function requirementsOf(
  filter: ObjectFilter,
  source: Source,
  options: Value,
  host: DataHost,
): string {
  const conditions = includesOf(options, host).flatMap(({ table, nested }) => {
    const [required, where] = [fieldOf(nested, 'required'), fieldOf(nested, 'where')];
    const isRequired = isAbsent(required)
      ? !isAbsent(where)
      : onlyConstant(required)?.value === true;
    if (!isRequired) return [];
    return someRelated(source, table, stringField(nested, 'as') ?? '', (child) =>
      allOf([filter.print(child, where), requirementsOf(filter, child, nested, host)]),
    );
  });
  return allOf(conditions);
}

function readRaw(chain: Chain, host: DataHost): QueryRun {
  const call = lastCall(chain);
  const options = argument(call, 1);
  const given = ['replacements', 'bind']
    .map((key) => fieldOf(options, key))
    .filter((value) => !isAbsent(value));
  const queries = queriesOfText(
    { text: argument(call), parameters: parametersOf(given.slice(0, 1)) },
    host,
  );
  const isBare = ['type', 'model'].some((key) => options.fields?.has(key));
  return { queries, result: isBare ? '$rows' : ['$rows', '$plain'] };
}
