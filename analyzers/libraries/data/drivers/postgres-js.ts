import { HOLE } from '../../../schema/model.js';
import { elementOf, elementsOf, fieldOf, isList, stringsOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost, QueryRun, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import {
  argument,
  callsOf,
  findCall,
  flatten,
  lastCall,
  longestChain,
  namesIn,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { callbackOf, isSql, queriesOfCall, returningFirst } from '../shared/raw-sql.js';
import { ROW_COUNTS, transaction } from '../shared/roles.js';
import { asArrays, withoutReturning } from '../shared/shapes.js';
import { quote, quotePath } from '../shared/syntax.js';

/** Clients that are a template tag: Postgres.js, Bun's, and Neon's over HTTP. */
export const postgresJs: Library = {
  name: 'Postgres.js',
  packages: ['postgres'],
  aliases: {
    $sql: ['()', '{Sql,TransactionSql,ReservedSql}()', '$sql.reserve()'],
    $query: ['$sql()', '$sql.unsafe()', '$query.{simple,execute,values,raw}()'],
    $fragment: ['$sql.{json,array}()', '{camel,toCamel}'],
  },
  members: {
    $query: { is: 'query', isLazy: true, read: readQuery },
    '$query.{forEach,cursor}()': { is: 'query', read: readQuery },
    '$sql.{begin,savepoint,transaction}()': transaction('-1'),
  },
  recognise: ({ args: [pieces], isTagged, names }) => {
    const isClient = isTagged && /^(?:sql|tx|trx|db)$/.test(names.at(-1) ?? '');
    const text = isClient && pieces ? elementsOf(pieces).flatMap(stringsOf).join(HOLE) : '';
    return isSql(text) ? '$sql' : undefined;
  },
};

export const bunSql: Library = {
  name: 'Bun SQL',
  packages: ['bun'],
  aliases: { ...postgresJs.aliases, $sql: ['sql', 'SQL()', '$sql.reserve()'] },
  members: postgresJs.members,
};

export const neon: Library = {
  name: 'Neon',
  packages: ['@neondatabase/serverless', '@netlify/neon'],
  aliases: {
    $sql: ['{neon,NeonQueryFunction}()'],
    $query: ['$sql()', '$sql.query()'],
    $fragment: ['$sql.unsafe()'],
  },
  members: {
    $query: { is: 'query', isLazy: true, read: readQuery },
    '$sql.transaction()': transaction(),
  },
};

const MODIFIERS = new Set(['simple', 'execute', 'values', 'raw', 'cursor', 'forEach']);

function readQuery(chain: Chain, host: DataHost): QueryRun | undefined {
  const calls = callsOf(chain);
  const call = calls.findLast(({ name }) => !MODIFIERS.has(name));
  if (!call) return undefined;
  const printer = new HelperPrinter(host);
  const queries = call.isTagged
    ? returningFirst(printer.analyse(printer.template(call)))
    : queriesOfCall(call, host);
  const last = lastCall(chain);
  if (host.isDiscarded && last?.site === call.site) {
    return { queries: queries.map(withoutReturning), result: '$plain' };
  }
  const rows: RowsTemplate = last?.name === 'cursor' ? { '[]': '$rows' } : '$rows';
  return {
    queries: findCall(chain, 'values', 'raw') ? queries.map(asArrays) : queries,
    result: queries[0]?.row ? rows : { ...ROW_COUNTS, length: '$count' },
    callback: callbackOf(last, last?.name === 'cursor' ? '$rows' : '$row'),
    camelCases: calls[0]?.args.some((options) => options.fields?.has('transform')),
  };
}

/** `sql(value)` gives names, a list or a row, depending on the keyword before it. */
class HelperPrinter extends FragmentPrinter {
  protected override interpolate(value: Value, textBefore: string): string {
    const helper = lastCall(longestChain(value) ?? []);
    const isHelper = helper && !helper.isTagged && ['', 'sql'].includes(helper.name);
    return isHelper ? this.printHelper(helper, textBefore) : super.interpolate(value, textBefore);
  }

  private printHelper(helper: Call, textBefore: string): string {
    if (/\b(?:in|values)\s*$/i.test(textBefore)) return `(${this.bind(argument(helper))})`;
    const isInsert = /\binto\s+[^\s(]+\s*$/i.test(textBefore);
    if (!isInsert && !/\bset\s*$/i.test(textBefore)) {
      const names = flatten(helper.args).map((name) => quotePath(this.text(name)));
      return names.join(', ');
    }
    const fields = this.chosenFields(helper);
    const names = fields.map(([name]) => quote(name));
    const values = fields.map(([, value]) => this.expression(value));
    if (fields.length === 0) return isInsert ? 'DEFAULT VALUES' : HOLE;
    return isInsert
      ? `(${names.join(', ')}) VALUES (${values.join(', ')})`
      : names.map((name, index) => `${name} = ${values[index] ?? HOLE}`).join(', ');
  }

  private chosenFields(helper: Call): [string, Value][] {
    const data = argument(helper);
    const names = namesIn(helper.args.slice(1));
    if (names.length === 0) return this.written(data);
    const row = isList(data) ? elementOf(data) : data;
    return names.map((name) => [name, fieldOf(row, name)]);
  }
}
