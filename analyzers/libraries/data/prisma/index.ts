import { extended } from '../../../collections.js';
import type { Query, Relation } from '../../../schema/model.js';
import { entriesOf, fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost, QueryRole, RowsTemplate } from '../../data-layer.js';
import type { Library, UnseenCall } from '../../library.js';
import { declaredTable } from '../../recognisers.js';
import { argument, callsOf, lastCall, type Chain } from '../shared/calls.js';
import { Finder } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { runsSql } from '../shared/raw-sql.js';
import { transaction } from '../shared/roles.js';
import { nestFields } from '../shared/shapes.js';
import type { Operation } from '../shared/statement.js';
import { enumsOf } from './enums.js';
import { modelNamed } from './filter.js';
import { addAggregates, addFilters, addSelection, listed } from './selection.js';
import { readTypedSql } from './typed-sql.js';
import { addData } from './writes.js';

type Outputs = 'rows' | 'aggregates' | 'count';

const COUNT = { count: '$count' } satisfies RowsTemplate;

export const prisma: Library = {
  name: 'Prisma',
  packages: ['@prisma/client', '.prisma/client', 'nestjs-prisma'],
  generatedExports: ['PrismaClient', 'Prisma'],
  generatedValues: enumsOf,
  aliases: {
    $client: [
      '{PrismaClient,PrismaService}()',
      'Prisma.TransactionClient()',
      '$client.{$extends,$primary,$replica}()',
    ],
    $typedSql: ['*()'],
    $fragment: ['Prisma.{sql,raw,join}()', 'Prisma.empty', '{sql,raw,join}()'],
  },
  members: {
    '$client.*.findMany()': method('select', '$rows'),
    '$client.*.{findFirst,findUnique}()': method('select', '$row'),
    '$client.*.{findFirstOrThrow,findUniqueOrThrow}()': orThrow(method('select', '$row')),
    '$client.*.count()': method('select', '$count', 'count'),
    '$client.*.aggregate()': orThrow(method('select', '$row', 'aggregates')),
    '$client.*.groupBy()': method('select', '$rows', 'aggregates'),
    '$client.*.create()': orThrow(method('insert', '$row')),
    '$client.*.createMany()': method('insert', COUNT, 'count'),
    '$client.*.createManyAndReturn()': method('insert', '$rows'),
    '$client.*.update()': orThrow(method('update', '$row')),
    '$client.*.updateMany()': method('update', COUNT, 'count'),
    '$client.*.updateManyAndReturn()': method('update', '$rows'),
    '$client.*.upsert()': orThrow(method('upsert', '$row')),
    '$client.*.delete()': orThrow(method('delete', '$row')),
    '$client.*.deleteMany()': method('delete', COUNT, 'count'),
    '$client.{$queryRaw,$queryRawUnsafe}()': runsSql('$rows'),
    '$client.$queryRawTyped()': { is: 'query', read: readTypedSql },
    '$client.{$executeRaw,$executeRawUnsafe}()': runsSql('$count'),
    '$client.$transaction()': [
      { is: 'value', when: { at: '0.*' }, result: '=0' },
      { ...transaction(), unless: { at: '0.*' } },
    ],
    'Prisma.validator()()': { is: 'value', result: '=-1' },
  },
  mentions:
    /[pP]risma\s*\.|\.(?:find(?:Many|Unique|First)|\$(?:query|execute)Raw)|\.(?:create|update|upsert|delete)\w*\(\{\s*(?:where|data)\b/,
  recognise(call) {
    const related = fluentRelation(call);
    if (related) return finderOf(related);
    const [model = '', name = ''] = call.names.slice(-2);
    if (/^\$(?:queryRaw|executeRaw|transaction)/.test(name)) return `$client.${name}`;
    const isMethod = /^(?:find|create|update|upsert|delete|count|aggregate|groupBy)/.test(name);
    const isClient = /prisma$/i.test(call.names.at(-3) ?? '') || call.args.every(isArguments);
    const table = isMethod && isClient && declaredTable(call, model);
    return table && table.language === 'prisma' ? `$client.${model}.${name}` : undefined;
  },
};

/** `prisma.user.findUnique(…).posts()` reads the related rows. */
function fluentRelation(call: UnseenCall): Relation | undefined {
  const [model = '', finder = '', field = ''] = call.names.slice(-3);
  const table = /^find(?:Unique|First)(?:OrThrow)?$/.test(finder)
    ? declaredTable(call, model)
    : undefined;
  return table?.language === 'prisma' ? call.catalogue().relation(table, field) : undefined;
}

function finderOf({ table, isList }: Relation): string {
  const model = table.aliases[0] ?? table.name;
  return `$client.${model}.${isList ? 'findMany' : 'findFirst'}`;
}

/** Tells Prisma's methods from those of a repository that is named after the same model. */
function isArguments(value: Value): boolean {
  const keys = entriesOf(value).map(([key]) => key);
  return keys.some((key) => /^(?:where|data|select|include|omit|orderBy|take|by)$/.test(key));
}

function method(
  operation: Operation | 'upsert',
  result: RowsTemplate,
  outputs: Outputs = 'rows',
): QueryRole {
  return {
    is: 'query',
    read: (chain, host) => ({ queries: queriesOf(chain, host, operation, outputs), result }),
  };
}

function orThrow(role: QueryRole): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const run = role.read(chain, host);
      return run && extended(run, { throwsIfMissing: true });
    },
  };
}

function queriesOf(
  chain: Chain,
  host: DataHost,
  operation: Operation | 'upsert',
  outputs: Outputs,
): Query<Value>[] {
  const args = argument(lastCall(chain));
  const table = modelNamed(chain.at(-3)?.name ?? '', host);
  const finderFor = (kind: Operation): Finder => new Finder(new FragmentPrinter(host), table, kind);
  const write = (finder: Finder, key: string): Query<Value>[] =>
    addData(finder, fieldOf(args, key), finder.statement.assignments);

  // An upsert's filter picks the row that it changes, which an `ON CONFLICT` clause cannot say.
  const finder = finderFor(operation === 'upsert' ? 'update' : operation);
  const others: Query<Value>[] = [];
  if (operation !== 'insert') addFilters(finder, args);
  if (operation === 'insert' || operation === 'update') others.push(...write(finder, 'data'));
  if (operation === 'upsert') {
    const creator = finderFor('insert');
    others.push(...write(finder, 'update'), ...write(creator, 'create'), ...creator.run());
  }

  if (outputs === 'aggregates') addAggregates(finder, args);
  if (outputs === 'count' && operation === 'select') finder.select('count', 'count(*)');
  if (outputs === 'rows' && (operation === 'select' || !host.isDiscarded)) {
    addSelection(finder, args, listed(argument(callsOf(chain)[0]), 'omit'));
  }
  const queries = finder.run();
  // A nested change reaches only rows that belong to the one that the filter picks.
  const scope = queries[0]?.conditions ?? [];
  return [
    ...(outputs === 'aggregates' ? queries.map((query) => nestFields(query)) : queries),
    ...others.map((query) =>
      query.operation === 'insert'
        ? query
        : { ...query, conditions: [...query.conditions, ...scope], hasUnseenJoins: true },
    ),
  ];
}
