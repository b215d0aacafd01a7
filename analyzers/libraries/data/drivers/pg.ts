import { HOLE } from '../../../schema/model.js';
import { joinAll } from '../../../values/join.js';
import { stringsOf } from '../../../values/read.js';
import { constant, labelled } from '../../../values/value.js';
import { gives } from '../../common-roles.js';
import type { DataHost, QueryRole, QueryRun, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { argument, lastCall, type Chain } from '../shared/calls.js';
import { queriesOfText, rawSqlOf, runOf, runsSql } from '../shared/raw-sql.js';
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
    '$client.{query,sql}()': { is: 'query', read: readQuery },
    '$client.connect()': {
      is: 'callback',
      when: { at: '0' },
      at: '0',
      params: ['$plain', '=this', '$plain'],
    },
    '$client.exec()': runsSql([ROWS_AND_COUNTS]),
    'sql()': runsSql(ROWS_AND_COUNTS),
    '$client.transaction()': transaction(),
  },
};

/** These are given to `query` in place of its text and values. */
export const pgCursors: Library = {
  name: 'node-postgres cursors',
  packages: ['pg-cursor', 'pg-query-stream'],
  members: { '()': gives({ text: '=0', values: '=1', cursor: '$plain' }) },
};

export const pgPromise: Library = {
  name: 'pg-promise',
  packages: ['pg-promise'],
  aliases: { $db: ['()()', '{IDatabase,ITask,IBaseProtocol}()'] },
  members: {
    '$db.{query,any,many,manyOrNone,none}()': runsFormatted('$rows'),
    '$db.{one,oneOrNone}()': runsFormatted('$row'),
    '$db.result()': runsFormatted(ROWS_AND_COUNTS),
    '$db.{tx,task,txIf,taskIf}()': transaction('-1'),
  },
};

const CURSOR = { '[]': '$row', read: { '()': '$rows' } } satisfies RowsTemplate;

function readQuery(chain: Chain, host: DataHost): QueryRun | undefined {
  const call = lastCall(chain);
  return runOf(call, host, argument(call).fields?.has('cursor') ? CURSOR : ROWS_AND_COUNTS);
}

/** `$1`, or a name in any of five kinds of bracket, each perhaps with a filter such as `:csv`. */
const VARIABLE = /\$(?:(\d+)(?:([~^#])|:(\w+))?|[{(<[/]\s*([\w.]+)(?:([~^#])|:(\w+))?\s*[})>\]/])/g;
const SPLICES = new Set(['~', '^', 'name', 'alias', 'raw']);

function runsFormatted(result: RowsTemplate): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const { text, parameters } = rawSqlOf(lastCall(chain)?.args ?? []);
      const plain = joinAll(stringsOf(text).map((sql) => constant(withPlainPlaceholders(sql))));
      const queries = queriesOfText({ text: labelled(plain, text.labels), parameters }, host);
      return { queries, result };
    },
  };
}

function withPlainPlaceholders(sql: string): string {
  return sql.replace(VARIABLE, (_, ...groups: (string | undefined)[]) => {
    const [number, mark, filter, name = '', namedMark, namedFilter] = groups;
    if (SPLICES.has(mark ?? filter ?? namedMark ?? namedFilter ?? '')) return HOLE;
    return number === undefined ? ` :${name.split('.')[0] ?? name}` : `$${number}`;
  });
}
