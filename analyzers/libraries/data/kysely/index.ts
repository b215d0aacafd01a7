import type { Catalogue } from '../../../schema/catalogue.js';
import type { DataHost, QueryRole, QueryRun, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { methodGivenTable } from '../../recognisers.js';
import {
  argument,
  callsOf,
  lastCall,
  longestChain,
  namesIn,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { migrates } from '../shared/migrations.js';
import { returningFirst } from '../shared/raw-sql.js';
import { splitAlias, toSnakeCase } from '../shared/syntax.js';
import { printMigration } from './migrations.js';
import { KyselyPrinter } from './printer.js';
import { buildStatement, STATEMENT_STARTS } from './statement.js';

const COUNTS = {
  numUpdatedRows: '$count',
  numDeletedRows: '$count',
  numChangedRows: '$count',
  numInsertedOrUpdatedRows: '$count',
  numAffectedRows: '$count',
  insertId: '$plain',
} satisfies RowsTemplate;

/** A handle that is known only by its type says nothing of its plugins. */
const camelCased = new WeakSet<Catalogue>();

export const kysely: Library = {
  name: 'Kysely',
  packages: ['kysely', '@vercel/postgres-kysely'],
  aliases: {
    $migrator: [],
    $db: [
      '$migrator',
      '{Kysely,Transaction,ControlledTransaction,QueryCreator,createKysely}()',
      '$db.{with,withRecursive,withSchema,withPlugin,withoutPlugins,withTables}()',
      '$db.startTransaction().execute()',
    ],
    $transaction: [
      '$db.{transaction,connection}()',
      '$transaction.{setIsolationLevel,setAccessMode}()',
    ],
    $query: [`$db.{${[...STATEMENT_STARTS.keys()].join()}}()`, '$eb.selectFrom()', '$query.*()'],
    $eb: ['{expressionBuilder,ExpressionBuilder}()', '$eb.eb'],
    $expression: [
      '$eb()',
      '$eb.*()',
      '{$eb,$db}.fn()',
      '{$eb,$db}.fn.*()',
      '$db.dynamic.*()',
      'sql()',
      'sql.*()',
      '{jsonArrayFrom,jsonObjectFrom,jsonBuildObject}()',
      '$expression.*()',
    ],
    $schema: ['$db.schema', '$schema.*()'],
  },
  members: {
    'CamelCasePlugin()': { is: 'schema', define: (_, host) => camelCased.add(host.catalogue) },
    '$query.{execute,stream}()': executes('$rows', [COUNTS]),
    '$query.executeTakeFirst()': executes('$row', COUNTS),
    '$query.executeTakeFirstOrThrow()': executes('$row', COUNTS, true),
    '$db.executeQuery()': { is: 'query', read: readCompiled },
    '$expression.execute()': { is: 'query', read: readRaw },
    '$transaction.execute()': { is: 'callback', at: '0', params: ['@$db'], result: '$returned' },
    '$schema.execute()': migrates(printMigration),
  },
  mentions: /\.(?:selectFrom|insertInto|updateTable|deleteFrom)\(/,
  recognise: methodGivenTable(/./, '$db', [...STATEMENT_STARTS.keys()]),
};

function executes(rows: RowsTemplate, counts: RowsTemplate, throwsIfMissing = false): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const calls = callsOf(chain);
      const camelCases = isCamelCased(calls, host);
      const printer = new KyselyPrinter(host, camelCases);
      const statement = buildStatement(calls, printer);
      if (host.isDiscarded && statement.operation !== 'select') statement.outputs = [];
      const queries = printer.run(statement);
      if (!queries[0]?.row) return { queries, result: counts };
      return { queries, result: rows, throwsIfMissing, camelCases };
    },
  };
}

function readCompiled(chain: Chain, host: DataHost): QueryRun | undefined {
  const compiled = longestChain(argument(lastCall(chain))) ?? [];
  if (!callsOf(compiled).some(({ name }) => STATEMENT_STARTS.has(name))) {
    return readRaw(compiled, host);
  }
  return executes({ rows: '$rows' }, COUNTS).read([...compiled], host);
}

function readRaw(chain: Chain, host: DataHost): QueryRun {
  const camelCases = camelCased.has(host.catalogue);
  const printer = new KyselyPrinter(host, camelCases);
  const queries = returningFirst(printer.analyse(printer.printChain(chain)));
  return { queries, result: { rows: '$rows', ...COUNTS }, camelCases };
}

/** The plugin may be added where it cannot be seen, but a name that only it explains shows it. */
function isCamelCased(calls: Call[], { catalogue }: DataHost): boolean {
  if (camelCased.has(catalogue)) return true;
  const [tableName = ''] = namesIn(
    calls.find(({ name }) => STATEMENT_STARTS.has(name))?.args ?? [],
  );
  const table = catalogue.findTable(splitAlias(tableName)[0]);
  const words = calls
    .flatMap(({ args }) => namesIn(args.slice(0, 1)))
    .flatMap((text) => text.split(/\W+/));
  return words.some((word) => {
    const snake = toSnakeCase(word);
    const isKnown = table?.name === snake || table?.columns.some(({ name }) => name === snake);
    return snake !== word.toLowerCase() && isKnown;
  });
}
