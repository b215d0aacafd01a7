import type { Query } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import { chainsOf, elementsOf } from '../../../values/read.js';
import type { QueryRole, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { argument, findCall, lastCall, stringArgument, type Chain } from '../shared/calls.js';
import {
  callbackOf,
  parametersOf,
  queriesOfText,
  rawSqlOf,
  runsSql,
  type RawSql,
} from '../shared/raw-sql.js';
import { NESTED_ROW, PLAIN, ROW_COUNTS, ROWS_AND_COUNTS, transaction } from '../shared/roles.js';
import { asArrays, mergeRows, onlyField } from '../shared/shapes.js';

/** better-sqlite3, and the handles that copy its prepared statements. */
export const sqlite: Library = {
  name: 'better-sqlite3',
  packages: [
    'better-sqlite3',
    'better-sqlite3-multiple-ciphers',
    'node:sqlite',
    'bun:sqlite',
    'libsql',
    'sqlite',
    'sqlite3',
  ],
  aliases: {
    $db: ['()', '{Database,DatabaseSync,open}()', 'verbose().Database()', 'Database.open()'],
    $statement: ['$db.{prepare,query}()', '$statement.{bind,pluck,raw,expand,safeIntegers,as}()'],
  },
  members: {
    '$statement.get()': runsPrepared('$row', { pluck: '$cell', expand: NESTED_ROW }),
    '$statement.{all,iterate,values}()': runsPrepared('$rows', {
      pluck: '$cells',
      expand: { '[]': NESTED_ROW },
    }),
    '$statement.run()': runsPrepared(ROW_COUNTS),
    '$db.{exec,run}()': runsSql(ROW_COUNTS),
    '$db.{get,each}()': runsSql('$row'),
    '$db.all()': runsSql('$rows'),
    '$db.transaction()': { is: 'value', result: '=0' },
  },
};

export const sqlJs: Library = {
  name: 'sql.js',
  packages: ['sql.js'],
  aliases: {
    $db: ['Database()', '().Database()', 'SqlJsStatic().Database()'],
    $statement: ['$db.prepare()', '$statement.bind()'],
  },
  members: {
    '$statement.bind()': { is: 'mutator' },
    '$statement.{step,free,reset}()': PLAIN,
    '$statement.getAsObject()': runsPrepared('$row'),
    '$statement.get()': runsPrepared('$row', {}, asArrays),
    '$statement.run()': runsPrepared('$plain'),
    '$db.run()': runsSql('$plain'),
    '$db.exec()': {
      is: 'query',
      read: (chain, host) => ({
        queries: queriesOfText(rawSqlOf(lastCall(chain)?.args ?? []), host).map(asArrays),
        result: [{ columns: '$plain', values: '$rows' }],
      }),
    },
  },
};

export const libSql: Library = {
  name: 'libSQL',
  packages: ['@libsql/client'],
  aliases: { $client: ['{createClient,Client,Transaction}()', '$client.transaction()'] },
  members: {
    '$client.{execute,executeMultiple}()': runsSql(ROWS_AND_COUNTS),
    '$client.batch()': runsBatch({ '[]': ROWS_AND_COUNTS }),
  },
};

export const D1_RESULT = {
  results: '$rows',
  success: '$plain',
  meta: ROW_COUNTS,
} satisfies RowsTemplate;

export const cloudflare: Library = {
  name: 'Cloudflare D1 and Durable Objects',
  packages: ['globalThis', 'cloudflare:workers', '@cloudflare/workers-types'],
  aliases: {
    $d1: ['{D1Database,D1DatabaseSession}()', '$d1.withSession()'],
    $statement: ['$d1.prepare()', '$statement.bind()'],
    $storage: [
      'DurableObjectStorage()',
      'DurableObjectState().storage',
      'DurableObject().ctx.storage',
    ],
    $sql: ['SqlStorage()', '$storage.sql'],
  },
  members: {
    '$statement.first()': runsPrepared('$row'),
    '$statement.{all,run}()': runsPrepared(D1_RESULT),
    '$statement.raw()': runsPrepared('$rows'),
    '$d1.batch()': runsBatch({ '[]': D1_RESULT }),
    '$d1.exec()': runsSql('$plain'),
    '$sql.exec()': runsSql({
      '[]': '$row',
      toArray: { '()': '$rows' },
      raw: { '()': '$rows' },
      one: { '()': '$row' },
      next: { '()': { value: '$row', done: '$plain' } },
      rowsWritten: '$count',
    }),
    '$storage.{transaction,transactionSync}()': transaction(),
  },
};

export const cloudflareAgents: Library = {
  ...cloudflare,
  name: 'Cloudflare Agents storage',
  packages: ['agents', '@cloudflare/ai-chat'],
  aliases: { ...cloudflare.aliases, $storage: ['{Agent,AIChatAgent,McpAgent}().ctx.storage'] },
  members: { ...cloudflare.members, '{Agent,AIChatAgent,McpAgent}().sql()': runsSql('$rows') },
};

/** `modes` has the result after each call that changes it, such as `pluck()`. */
export function runsPrepared(
  usual: RowsTemplate,
  modes: Record<string, RowsTemplate> = {},
  reshape: (query: Query<Value>, chain: Chain) => Query<Value> = asAskedFor,
): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const result = modes[findCall(chain, ...Object.keys(modes))?.name ?? ''] ?? usual;
      return {
        queries: queriesOfText(preparedSql(chain), host).map((query) => reshape(query, chain)),
        result,
        callback: callbackOf(lastCall(chain), '$plain', result),
      };
    },
  };
}

function asAskedFor(query: Query<Value>, chain: Chain): Query<Value> {
  const column = stringArgument(findCall(chain, 'first'));
  if (column !== undefined) return onlyField(query, column);
  return findCall(chain, 'raw', 'values') ? asArrays(query) : query;
}

/** Runs an array of statements, each prepared or given as text and arguments. */
function runsBatch(result: RowsTemplate): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const statements = elementsOf(argument(lastCall(chain))).flatMap((statement) => {
        const prepared = chainsOf(statement).map(preparedSql);
        return prepared.length > 0 ? prepared : [rawSqlOf([statement])];
      });
      return { queries: mergeRows(statements.flatMap((sql) => queriesOfText(sql, host))), result };
    },
  };
}

function preparedSql(chain: Chain): RawSql {
  const prepare = findCall(chain, 'prepare', 'query');
  const given = [findCall(chain, 'bind'), lastCall(chain)].map((call) =>
    call?.site === prepare?.site || call?.name === 'first' ? [] : (call?.args ?? []),
  );
  const args = given.find(({ length }) => length > 0) ?? prepare?.args.slice(1) ?? [];
  return { text: argument(prepare), parameters: parametersOf(args) };
}
