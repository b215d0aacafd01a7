import { isGivenTable } from '../../recognisers.js';
import type { DataHost, QueryRun } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { argument, callsOf, stringField, type Chain } from '../shared/calls.js';
import { migrates } from '../shared/migrations.js';
import { returningFirst } from '../shared/raw-sql.js';
import { PLAIN, rawResult, transaction } from '../shared/roles.js';
import { printMigration } from './migrations.js';
import { KnexPrinter } from './printer.js';
import { builderCalls, buildStatement } from './statement.js';

const CHANGES_SCHEMA = `createTable createTableIfNotExists alterTable table renameTable dropTable
  dropTableIfExists createView createViewOrReplace createMaterializedView dropView dropViewIfExists
  dropMaterializedView dropMaterializedViewIfExists`.split(/\s+/);

export const knex: Library = {
  name: 'Knex',
  packages: ['knex'],
  aliases: {
    $migrator: [],
    $knex: [
      '()',
      '{knex,Knex}()',
      'Knex.Transaction()',
      '$migrator',
      '$knex.{transaction,withUserParams}()',
    ],
    $query: ['$knex()', '$knex.*()', '$query.*()', '$query.clone()'],
    $raw: ['$knex.raw()', '$raw.{wrap,timeout,transacting,options}()'],
    $fragment: ['$knex.ref()', '$knex.fn.*()', '$fragment.{as,withSchema}()'],
    $schema: ['$knex.schema', '$schema.withSchema()', `$schema.{${CHANGES_SCHEMA.join()}}()`],
    $table: ['$table.*()'],
  },
  members: {
    $query: { is: 'query', isLazy: true, read: readBuilder },
    '$query.*()': { is: 'mutator' },
    '$query.stream()': { is: 'query', read: readBuilder },
    '$query.{toSQL,toString,toQuery,columnInfo}()': PLAIN,
    $raw: { is: 'query', isLazy: true, read: readRaw },
    '$knex.transaction()': { ...transaction(), when: { at: '0' } },
    '$knex.{destroy,commit,rollback,on,isCompleted,initialize}()': PLAIN,
    [`$schema.{${CHANGES_SCHEMA.join()}}()`]: migrates(printMigration),
  },
  mentions: /\b(?:knex|trx|db)\(['"`]/,
  recognise(call) {
    const isClient = /^(?:knex|trx|db)$/.test(call.names.at(-1) ?? '');
    return isClient && isGivenTable(call) ? '$knex' : undefined;
  },
};

function readBuilder(chain: Chain, host: DataHost): QueryRun | undefined {
  const printer = new KnexPrinter(host);
  const { statement, method } = buildStatement(builderCalls(chain), printer);
  if (statement.from.length + statement.unions.length === 0) return undefined;
  if (host.isDiscarded && statement.operation !== 'select') statement.outputs = [];
  const queries = printer.run(statement);
  if (!queries[0]?.row) {
    return { queries, result: statement.operation === 'insert' ? '$plain' : '$count' };
  }
  if (method === 'pluck') return { queries, result: '$cells' };
  return { queries, result: method === 'first' ? '$row' : '$rows' };
}

function readRaw(chain: Chain, host: DataHost): QueryRun {
  const client = stringField(argument(callsOf(chain)[0]), 'client') ?? host.catalogue.dialect;
  const isMysql = client.startsWith('mysql');
  const printer = new KnexPrinter(host);
  return {
    queries: returningFirst(printer.analyse(printer.printChain(chain))),
    result: rawResult(isMysql),
  };
}
