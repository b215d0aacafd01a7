import { stringsOf } from '../../../values/read.js';
import type { Library } from '../../library.js';
import { lastCall } from '../shared/calls.js';
import { isSql, rawSqlOf, runOf, runsSql } from '../shared/raw-sql.js';
import { rawResult, ROW_COUNTS } from '../shared/roles.js';
import { D1_RESULT, runsPrepared } from './sqlite.js';

const METHODS = new Set(['query', 'execute', 'exec', 'prepare', 'get', 'all', 'run']);
/** Such as `runAndReadAll`, `executeSql` or `getAllAsync`. */
const RUNS_SQL =
  /^(?:query|exec|run|select|getAll|getFirst)|Query$|^(?:any|one|many|raw|unsafe)(?:OrNone)?$/;

/** A method that is given SQL runs it, whichever driver it belongs to. */
export const unknownClient: Library = {
  name: 'Any client that is given SQL',
  packages: [],
  aliases: { $statement: ['prepare()', '$statement.{bind,raw}()'] },
  members: {
    '{query,execute,exec}()': {
      is: 'query',
      read: (chain, host) =>
        runOf(lastCall(chain), host, rawResult(host.catalogue.dialect === 'mysql')),
    },
    'get()': runsSql('$row'),
    'all()': runsSql('$rows'),
    'run()': runsSql(ROW_COUNTS),
    '$statement.{get,first}()': runsPrepared('$row'),
    '$statement.{all,run,iterate}()': runsPrepared({ ...D1_RESULT, ...ROW_COUNTS, '[]': '$row' }),
  },
  mentions:
    /\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM)\s|['"`]\s*(?:select\s|insert into|update \S+ set|delete from|with \w+ as)/,
  recognise({ names, args }) {
    const method = names.at(-1) ?? '';
    const isKnown = METHODS.has(method);
    if (!isKnown && !RUNS_SQL.test(method)) return undefined;
    if (!stringsOf(rawSqlOf(args).text).some(isSql)) return undefined;
    return isKnown ? method : 'query';
  },
};
