import { posix } from 'node:path';
import { HOLE, type Query } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import type { DataHost, QueryRun } from '../../data-layer.js';
import { argument, lastCall, longestChain, type Chain } from '../shared/calls.js';
import { isModelChosen } from '../shared/printer.js';

/** `$queryRawTyped(name())` runs the file `sql/name.sql`. */
export function readTypedSql(chain: Chain, { catalogue }: DataHost): QueryRun {
  const call = lastCall(longestChain(argument(lastCall(chain))) ?? []);
  const file = [...catalogue.objects.stored.values()].find(
    ({ kind, at }) => kind === 'job' && posix.basename(at.file, '.sql') === call?.name,
  );
  const queries: Query<Value>[] = file?.queries() ?? catalogue.sql<Value>(HOLE, () => []);
  if (!call?.args.some(isModelChosen)) return { queries, result: '$rows' };
  const gap = 'the arguments of a TypedSQL query are not followed into its file';
  return { queries: queries.map((query) => ({ ...query, gap })), result: '$rows' };
}
