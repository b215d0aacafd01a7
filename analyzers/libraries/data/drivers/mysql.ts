import { entriesOf, stringsOf } from '../../../values/read.js';
import { HOLE, type Query } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import type { DataHost, QueryRun } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { flatten, lastCall, type Call, type Chain } from '../shared/calls.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { queriesOfCall, rawSqlOf, runsSql } from '../shared/raw-sql.js';
import { ROW_COUNTS, ROWS_AND_COUNTS, transaction } from '../shared/roles.js';
import { quote, quotePath } from '../shared/syntax.js';

export const mysql: Library = {
  name: 'mysql2',
  packages: ['mysql2', 'mysql'],
  aliases: {
    $client: [
      '{createPool,createConnection,Pool,Connection,PoolConnection}()',
      '$client.{promise,getConnection}()',
    ],
  },
  members: { '$client.{query,execute}()': { is: 'query', read: readQuery } },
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

function readQuery(chain: Chain, host: DataHost): QueryRun | undefined {
  const call = lastCall(chain);
  if (!call) return undefined;
  const queries = expandShorthand(call, host) ?? queriesOfCall(call, host);
  return { queries, result: [queries[0]?.row ? '$rows' : ROW_COUNTS, '$plain'] };
}

/** The driver turns `SET ?` into the fields of an object, and `??` into a name. */
function expandShorthand(call: Call, host: DataHost): Query<Value>[] | undefined {
  const { text, parameters } = rawSqlOf(call.args);
  const sql = stringsOf(text).find((candidate) =>
    /\?\?|\b(?:set|where)\s+\?\s*(?![=<>\s])/i.test(candidate),
  );
  if (sql === undefined) return undefined;
  const printer = new FragmentPrinter(host);
  const values = flatten([parameters]);
  const expanded = sql.replace(/(\b(?:set|where)\s+)?(\?\??)/gi, (_, keyword = '', marks) => {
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
    const isSet = /^set/i.test(before);
    const fields = (isSet ? printer.written(value) : entriesOf(value)).map(
      ([name, field]) => `${quote(name)} = ${printer.bind(field)}`,
    );
    return before + (fields.join(isSet ? ', ' : ' AND ') || HOLE);
  });
  return printer.analyse(expanded);
}
