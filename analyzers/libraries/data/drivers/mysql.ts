import { entriesOf, stringsOf } from '../../../values/read.js';
import { HOLE, type Query } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import { gives } from '../../common-roles.js';
import type { DataHost, QueryRun, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { argument, flatten, lastCall, type Call, type Chain } from '../shared/calls.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { callbackOf, queriesOfCall, rawSqlOf, runsSql, wantsArrays } from '../shared/raw-sql.js';
import { asArrays } from '../shared/shapes.js';
import { NESTED_ROW, ROW_COUNTS, ROWS_AND_COUNTS, transaction } from '../shared/roles.js';
import { quote, quotePath } from '../shared/syntax.js';

export const mysql: Library = {
  name: 'mysql2',
  packages: ['mysql2'],
  aliases: {
    $client: [
      '{createPool,createConnection,Pool,Connection,PoolConnection}()',
      '$client.{promise,getConnection}()',
    ],
  },
  members: membersGiving((rows) => [rows, '$plain']),
};

/** It has no promises of its own, and `promisify` gives only the rows. */
export const legacyMysql: Library = {
  ...mysql,
  name: 'mysql',
  packages: ['mysql'],
  members: membersGiving((rows) => rows),
};

export const planetScale: Library = {
  name: 'PlanetScale',
  packages: ['@planetscale/database'],
  aliases: { $client: ['{connect,Client,Connection,Transaction}()', '$client.connection()'] },
  members: {
    '$client.execute()': runsSql(ROWS_AND_COUNTS),
    '$client.transaction()': transaction(),
  },
};

function membersGiving(resultOf: (rows: RowsTemplate) => RowsTemplate): Library['members'] {
  const formats = gives({ sql: '=0', values: '=1' });
  const read = (chain: Chain, host: DataHost): QueryRun | undefined => {
    const call = lastCall(chain);
    if (!call) return undefined;
    const queries = expandShorthand(call, host) ?? queriesOfCall(call, host);
    const rows = queries[0]?.row ? rowsOf(call) : ROW_COUNTS;
    return {
      queries: wantsArrays(call) ? queries.map(asArrays) : queries,
      result: resultOf(rows),
      callback: callbackOf(call, '$plain', rows),
    };
  };
  return {
    '$client.{query,execute}()': { is: 'query', read },
    '$client.getConnection()': {
      is: 'callback',
      when: { at: '0' },
      at: '0',
      params: ['$plain', '=this'],
    },
    '$client.format()': formats,
    'format()': formats,
  };
}

function rowsOf(call: Call): RowsTemplate {
  return argument(call).fields?.has('nestTables') ? { '[]': NESTED_ROW } : '$rows';
}

/** The driver turns `SET ?` into an object's fields, `VALUES ?` into rows, and `??` into a name. */
function expandShorthand(call: Call, host: DataHost): Query<Value>[] | undefined {
  const { text, parameters } = rawSqlOf(call.args);
  const sql = stringsOf(text).find((candidate) =>
    /\?\?|\b(?:set|where|values)\s+\?\s*(?![=<>\s])/i.test(candidate),
  );
  if (sql === undefined) return undefined;
  const printer = new FragmentPrinter(host);
  const values = flatten([parameters]);
  const expanded = sql.replace(
    /(\b(?:set|where|values)\s+)?(\?\??)/gi,
    (_, keyword = '', marks) => {
      const value = values.shift() ?? parameters;
      const before = String(keyword);
      if (marks === '??') {
        return (
          before +
          flatten([value])
            .map((name) => quotePath(printer.text(name)))
            .join(', ')
        );
      }
      if (before === '') return printer.bind(value);
      if (/^values/i.test(before)) return before + rowsIn(value, printer);
      const isSet = /^set/i.test(before);
      const fields = (isSet ? printer.written(value) : entriesOf(value)).map(
        ([name, field]) => `${quote(name)} = ${printer.bind(field)}`,
      );
      return before + (fields.join(isSet ? ', ' : ' AND ') || HOLE);
    },
  );
  return printer.analyse(expanded);
}

/** Rows whose cells cannot be told apart are one cell, which may go to any column. */
function rowsIn(list: Value, printer: FragmentPrinter): string {
  const rows = flatten([list]).map((row) => (row.element ? [row] : (row.items ?? [row])));
  return rows.map((cells) => `(${cells.map((it) => printer.bind(it)).join(', ')})`).join(', ');
}
