import { fieldOf } from '../../../values/read.js';
import { EXIT } from '../../common-roles.js';
import type { DataHost, QueryRun } from '../../data-layer.js';
import type { Library, Role } from '../../library.js';
import {
  argument,
  callsOf,
  findCall,
  lastCall,
  longestChain,
  type Chain,
} from '../shared/calls.js';
import { COMPARISONS } from '../shared/object-filter.js';
import { queriesOfText, rawSqlOf, returningFirst } from '../shared/raw-sql.js';
import { PLAIN, rawResult, ROW_COUNTS, transaction } from '../shared/roles.js';
import { nestFields } from '../shared/shapes.js';
import {
  defineClient,
  defineRelationsOfSchema,
  defineRelationsOfTable,
  defineTable,
  defineView,
} from './define.js';
import * as names from './names.js';
import { DrizzlePrinter } from './printer.js';
import { relationalFinder } from './relational.js';
import { recognise } from './recognise.js';
import { buildStatement } from './statement.js';
import { tableOf } from './tables.js';

const anyOf = (...lists: string[][]): string => `{${lists.flat().join()}}`;

const FUNCTIONS = anyOf(
  [...COMPARISONS.keys(), 'and', 'or', 'not', 'isNull', 'isNotNull', 'between', 'notBetween'],
  ['exists', 'notExists', 'asc', 'desc', 'placeholder', 'sql'],
  ['countDistinct', 'sumDistinct', 'avgDistinct'],
  names.AGGREGATES,
  names.DISTANCES,
);

/** An enum may also be made from an object, which is not the list of its values. */
const ENUM_VALUES: Role = { is: 'value', when: { at: 'this.().1.-1' }, result: '=this.().1' };

export const drizzle: Library = {
  name: 'Drizzle',
  packages: ['drizzle-orm'],
  aliases: {
    $fields: [],
    $relations: [],
    $schema: ['{snakeCase,camelCase}', `${anyOf(names.SCHEMA_MAKERS)}()`, '$schema.schema()'],
    $makeTable: [
      anyOf(names.TABLE_MAKERS),
      `${anyOf(names.TABLE_CREATORS)}()`,
      '$schema.table',
      '$makeTable.withRLS',
    ],
    $view: [`${anyOf(names.VIEW_MAKERS)}()`, '$schema.{view,materializedView}()', '$view.*()'],
    $table: [
      '$makeTable()',
      '$table.enableRLS()',
      '$view.{as,existing}()',
      `${anyOf(names.ALIAS_MAKERS)}()`,
    ],
    $subquery: ['$query.as()', '$db.$with().as()'],
    $column: ['{$table,$fields,$subquery}.*', '$subquery.*.*', '$relations.*.*'],
    $expression: [
      `${FUNCTIONS}()`,
      'sql.*()',
      `${anyOf(names.COLUMN_BUILDERS)}()`,
      '{pgEnum,customType}()()',
      '$schema.enum()()',
      '{primaryKey,unique,uniqueIndex,foreignKey,check}()',
      '$relations.{one,many}()',
      '$relations.{one,many}.*()',
      '$expression.*()',
    ],
    $db: [
      'drizzle()',
      `${anyOf(names.DATABASE_TYPES)}()`,
      '{withReplicas,QueryBuilder}()',
      '$db.$primary',
      '$db.with()',
    ],
    $query: [
      `$db.${anyOf(names.SELECTS, ['insert', 'update', 'delete', '$count'])}()`,
      `${anyOf(names.SET_OPERATIONS)}()`,
      '$query.*()',
    ],
    $find: ['$db.{query,_query}.*.{findMany,findFirst}()', '$find.prepare()'],
  },
  members: {
    'drizzle()': { is: 'schema', define: defineClient },
    '$makeTable()': { is: 'schema', define: defineTable },
    '$view.{as,existing}()': { is: 'schema', define: defineView },
    'relations()': { is: 'schema', define: defineRelationsOfTable },
    '{defineRelations,defineRelationsPart}()': { is: 'schema', define: defineRelationsOfSchema },
    '{getTableColumns,getColumns}()': { is: 'value', result: '=0.().1' },
    'pgEnum().enumValues': ENUM_VALUES,
    '$schema.enum().enumValues': ENUM_VALUES,
    $query: { is: 'query', isLazy: true, read: readBuilder },
    '$query.*()': { is: 'mutator' },
    '$query.{execute,all,get,run,iterator}()': { is: 'query', read: readBuilder },
    '{$query,$find}.toSQL()': PLAIN,
    $find: { is: 'query', isLazy: true, read: readFind },
    '$find.{execute,sync,all,get}()': { is: 'query', read: readFind },
    '$db.{execute,all,get,run,values}()': { is: 'query', read: readRaw },
    '$db.rollback()': EXIT,
    '$db.{transaction,batch}()': transaction(),
  },
  recognise,
};

function readBuilder(chain: Chain, host: DataHost): QueryRun {
  const printer = new DrizzlePrinter(host);
  const last = lastCall(chain);
  if (findCall(chain, 'prepare')) printer.placeholders = argument(last);
  const { statement } = buildStatement(chain, printer);
  if (host.isDiscarded && statement.operation !== 'select') statement.outputs = [];
  const queries = printer.run(statement).map((query) => nestFields(query));
  if (findCall(chain, '$count')) return { queries, result: '$count' };
  if (!queries[0]?.row) {
    return { queries, result: { ...ROW_COUNTS, meta: ROW_COUNTS, '[]': ROW_COUNTS } };
  }
  return { queries, result: last?.name === 'get' ? '$row' : '$rows' };
}

function readFind(chain: Chain, host: DataHost): QueryRun {
  const at = chain.findIndex(({ name }) => name === 'findMany' || name === 'findFirst');
  const key = chain[at - 1]?.name ?? '';
  const schema = fieldOf(argument(callsOf(chain)[0], -1), 'schema');
  const table = tableOf(fieldOf(schema, key), host) ?? host.catalogue.table(key);
  const call = findCall(chain, 'findMany', 'findFirst');
  return {
    queries: relationalFinder(table, argument(call), host).run(),
    result: call?.name === 'findMany' ? '$rows' : '$row',
  };
}

function readRaw(chain: Chain, host: DataHost): QueryRun | undefined {
  const call = lastCall(chain);
  if (!call) return undefined;
  const printer = new DrizzlePrinter(host);
  const queries = longestChain(argument(call))
    ? returningFirst(printer.analyse(printer.body(argument(call))))
    : queriesOfText(rawSqlOf(call.args), host);
  if (call.name === 'get') return { queries, result: '$row' };
  return {
    queries,
    result: call.name === 'all' ? '$rows' : rawResult(host.catalogue.dialect === 'mysql'),
  };
}
