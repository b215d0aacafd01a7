import { HOLE, type Query } from '../../../schema/model.js';
import { fieldOf, isUndefined } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost, QueryRun, RowsTemplate } from '../../data-layer.js';
import type { Library, Test } from '../../library.js';
import { methodGivenTable } from '../../recognisers.js';
import {
  argument,
  callsOf,
  findCall,
  isSurelyOn,
  lastCall,
  stringArgument,
  stringField,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { Finder } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import type { Operation } from '../shared/statement.js';
import { Filters } from './filters.js';
import { addSelection, type Embedded } from './selection.js';

/** These take the signed-in user's token from the request's cookies. */
const SESSION_CLIENTS = [
  'createServerClient',
  'createBrowserClient',
  'createServerComponentClient',
  'createClientComponentClient',
  'createRouteHandlerClient',
  'createServerActionClient',
  'createPagesServerClient',
  'createMiddlewareClient',
];

const OPERATIONS = new Map<string, Operation>([
  ['insert', 'insert'],
  ['upsert', 'insert'],
  ['update', 'update'],
  ['delete', 'delete'],
]);

const WATCHES_TABLE: Test = { at: '1.table' };

export const supabase: Library = {
  name: 'Supabase',
  packages: ['@supabase/*'],
  aliases: {
    $client: [
      '{createClient,SupabaseClient,PostgrestClient}()',
      `{${SESSION_CLIENTS.join()}}()`,
      '$client.schema()',
    ],
    $channel: ['$client.channel()', '$channel.on()'],
    $query: ['$client.from().*()', '$client.rpc()', '$query.*()'],
  },
  members: {
    $query: { is: 'query', isLazy: true, read: readRequest },
    '$query.*()': { is: 'mutator' },
    '$channel.on()': [
      // First, so that the next subscription can follow in the same chain.
      { is: 'value', result: '=this' },
      { is: 'query', when: WATCHES_TABLE, read: readChanges },
      { is: 'callback', unless: WATCHES_TABLE, at: '2', params: ['$input'] },
    ],
    // It goes to the channel's subscribers, whatever addresses its payload holds.
    '$channel.send()': { is: 'action', what: 'broadcasts to a channel' },
    '$client.auth.{getUser,getSession,getClaims}()': {
      is: 'value',
      result: {
        data: { user: '$session', session: '$session', claims: '$session' },
        error: '$plain',
      },
    },
  },
  mentions: /(?<!Array|Buffer)\.from\(['"`]/,
  recognise: methodGivenTable(/supabase|^(?:db|sb|client|admin)$|Client$/i, '$client', ['from']),
};

function readRequest(chain: Chain, host: DataHost): QueryRun {
  const rpc = findCall(chain, 'rpc');
  const isSingle = findCall(chain, 'single') !== undefined;
  const queries = rpc ? callFunction(rpc, host) : queryTable(chain, host);
  const rows: RowsTemplate = isSingle || findCall(chain, 'maybeSingle') ? '$row' : '$rows';
  return {
    queries,
    result: {
      data: queries[0]?.row ? rows : '$plain',
      error: isSingle ? '$error' : '$plain',
      count: '$count',
      status: '$plain',
    },
    throwsIfMissing: isSingle && findCall(chain, 'throwOnError') !== undefined,
    isScoped: findCall(chain, ...SESSION_CLIENTS) ? true : undefined,
    credentials: [...(findCall(chain, 'createClient', 'PostgrestClient')?.args ?? [])],
  };
}

/** A subscription is sent each changed row whole. */
function readChanges(chain: Chain, host: DataHost): QueryRun | undefined {
  const call = lastCall(chain);
  const name = stringField(argument(call, 1), 'table');
  if (name === undefined) return undefined;
  const finder = new Finder(new FragmentPrinter(host), host.catalogue.table(name));
  finder.selectStar();
  const callback = { value: argument(call, 2), params: [{ new: '$row', old: '$row' } as const] };
  return { queries: finder.run(), result: '$plain', callback, isScoped: true };
}

function callFunction(rpc: Call, host: DataHost): Query<Value>[] {
  const queries = host.catalogue.call(stringArgument(rpc) ?? HOLE, (name) =>
    [fieldOf(argument(rpc, 1), String(name))].filter((value) => !isUndefined(value)),
  );
  return queries.toReversed();
}

function queryTable(chain: Chain, host: DataHost): Query<Value>[] {
  const start = chain.findIndex(({ name, call }) => name === 'from' && call);
  const [from, ...calls] = callsOf(chain.slice(start));
  const name = stringArgument(from);
  const printer = new FragmentPrinter(host);
  if (name === undefined || name.includes(HOLE)) return printer.analyse(`SELECT * FROM ${HOLE}`);

  const schema = stringArgument(findCall(chain, 'schema'));
  const table = host.catalogue.table(schema === undefined ? name : `${schema}.${name}`);
  const [verb] = calls;
  const operation = OPERATIONS.get(verb?.name ?? '') ?? 'select';
  const finder = new Finder(printer, table, operation);
  const { assignments, onConflict } = finder.statement;
  if (operation === 'insert' || operation === 'update') {
    printer.assign(table, argument(verb), assignments);
  }
  if (verb?.name === 'upsert') {
    assignments.forEach((value, column) => onConflict.set(column, value));
  }

  const select = calls.findLast((call) => call.name === 'select');
  const isHead = isSurelyOn(fieldOf(argument(select, 1), 'head'));
  const hasRows = select && !isHead && (operation === 'select' || !host.isDiscarded);
  const lists = isUndefined(argument(select)) ? ['*'] : printer.names(argument(select));
  const embeds = hasRows ? addSelection(finder, lists.join()) : new Map<string, Embedded>();
  const filters = new Filters(finder, embeds);
  for (const call of calls.slice(1)) filters.apply(call);
  return finder.run();
}
