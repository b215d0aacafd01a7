import type { QueryRole, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { argument, lastCall } from '../shared/calls.js';
import { ROW_COUNTS, transaction } from '../shared/roles.js';
import type { Operation } from '../shared/statement.js';
import { queryCollection } from './collection.js';
import { queryPlan } from './plan.js';

export const prisma8: Library = {
  name: 'Prisma 8',
  packages: ['@prisma/orm-postgres', '@prisma/orm-sqlite'],
  aliases: {
    $db: ['()', '{postgres,sqlite,PostgresClient,SqliteClient}()', '$db.runtime()'],
    $collection: ['$db.orm.*', '$db.orm.*.*', '$collection.*()'],
    $plan: ['$db.sql.*', '$db.sql.*.*', '$db.raw.sql()', '$plan.*()'],
    $proxy: ['$proxy.*', '$proxy()', '{and,or,not,all,optionalFilters}()'],
  },
  members: {
    '$collection.all()': terminal('select', '$rows'),
    '$collection.first()': terminal('select', '$row'),
    '$collection.firstOrThrow()': terminal('select', '$row', true),
    '$collection.aggregate()': terminal('select', '$row', true),
    '$collection.{create,upsert}()': terminal('insert', '$row', true),
    '$collection.createAll()': terminal('insert', '$rows'),
    '$collection.createAndCount()': terminal('insert', '$count'),
    '$collection.updateFirst()': terminal('update', '$row'),
    '$collection.updateAll()': terminal('update', '$rows'),
    '$collection.updateAndCount()': terminal('update', '$count'),
    '$collection.deleteFirst()': terminal('delete', '$row'),
    '$collection.deleteAll()': terminal('delete', '$rows'),
    '$collection.deleteAndCount()': terminal('delete', '$count'),
    '$db.query()': runsPlan('$rows'),
    '$db.execute()': runsPlan(ROW_COUNTS),
    '$db.transaction()': transaction(),
  },
};

function terminal(operation: Operation, result: RowsTemplate, throwsIfMissing = false): QueryRole {
  return {
    is: 'query',
    read: (chain, host) => ({
      queries: queryCollection(chain, host, operation),
      result,
      throwsIfMissing,
    }),
  };
}

function runsPlan(result: RowsTemplate): QueryRole {
  return {
    is: 'query',
    read: (chain, host) => ({ queries: queryPlan(argument(lastCall(chain)), host), result }),
  };
}
