import type { Library } from '../../library.js';
import { runsSql } from '../shared/raw-sql.js';
import { ROWS_AND_COUNTS, transaction } from '../shared/roles.js';

/** node-postgres, and the clients that copy its interface. */
export const pg: Library = {
  name: 'node-postgres',
  packages: [
    'pg',
    'pg-pool',
    '@vercel/postgres',
    '@neondatabase/serverless',
    '@electric-sql/pglite',
  ],
  aliases: {
    $client: [
      '()',
      '{Pool,Client,PoolClient,ClientBase,PGlite,PGliteInterface,Transaction}()',
      '{createPool,createClient,VercelPool,VercelClient,VercelPoolClient}()',
      'native.{Pool,Client}()',
      'PGlite.create()',
      '{db,sql}',
      '$client.connect()',
    ],
  },
  members: {
    '$client.{query,sql}()': runsSql(ROWS_AND_COUNTS),
    '$client.exec()': runsSql([ROWS_AND_COUNTS]),
    'sql()': runsSql(ROWS_AND_COUNTS),
    '$client.transaction()': transaction(),
  },
};

export const pgPromise: Library = {
  name: 'pg-promise',
  packages: ['pg-promise'],
  aliases: { $db: ['()()', '{IDatabase,ITask,IBaseProtocol}()'] },
  members: {
    '$db.{query,any,many,manyOrNone,none}()': runsSql('$rows'),
    '$db.{one,oneOrNone}()': runsSql('$row'),
    '$db.result()': runsSql(ROWS_AND_COUNTS),
    '$db.{tx,task,txIf,taskIf}()': transaction('-1'),
  },
};
