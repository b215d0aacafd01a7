import type { Query } from '../../../schema/model.js';
import { fieldOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost, QueryRole, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { argument, callsOf, lastCall, type Chain } from '../shared/calls.js';
import { Finder } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { runsSql } from '../shared/raw-sql.js';
import { transaction } from '../shared/roles.js';
import { nestFields } from '../shared/shapes.js';
import type { Operation } from '../shared/statement.js';
import { modelNamed } from './filter.js';
import { addAggregates, addFilters, addSelection, listed } from './selection.js';
import { addData } from './writes.js';

type Outputs = 'rows' | 'aggregates' | 'count';

const COUNT = { count: '$count' } satisfies RowsTemplate;

export const prisma: Library = {
  name: 'Prisma',
  packages: ['@prisma/client', '.prisma/client'],
  generatedExports: ['PrismaClient', 'Prisma'],
  aliases: {
    $client: [
      'PrismaClient()',
      'Prisma.TransactionClient()',
      '$client.{$extends,$primary,$replica}()',
    ],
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
    '$client.{$queryRaw,$queryRawUnsafe,$queryRawTyped}()': runsSql('$rows'),
    '$client.{$executeRaw,$executeRawUnsafe}()': runsSql('$count'),
    '$client.$transaction()': [
      { is: 'value', when: { at: '0.*' }, result: '=0' },
      { ...transaction(), unless: { at: '0.*' } },
    ],
    'Prisma.validator()()': { is: 'value', result: '=-1' },
  },
};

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
      return run && { ...run, throwsIfMissing: true };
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
        : { ...query, conditions: [...query.conditions, ...scope] },
    ),
  ];
}
