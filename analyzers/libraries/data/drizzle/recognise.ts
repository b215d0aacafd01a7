import { entriesOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { atomsOf } from '../../../values/value.js';
import type { Path, UnseenCall } from '../../library.js';
import { declaredTable } from '../../recognisers.js';
import { SELECTS } from './names.js';

const TAKES_TABLE = new Set(['insert', 'update', 'delete', '$count']);
const SELECTABLE = ['$column', '$expression', '$table'];
const CLIENT_NAME = /^(?:db|database|drizzle|tx|trx)$|(?:Db|DB)$/;

/** Knows a client by the tables, columns and fragments that it is given. */
export function recognise(call: UnseenCall): Path | undefined {
  const { names, args, catalogue } = call;
  const [first] = args;
  const method = names.at(-1) ?? '';
  if (names.at(-3) === 'query' && /^find(?:Many|First)$/.test(method)) {
    return declaredTable(call, names.at(-2)) && `$db.${names.slice(-3).join('.')}`;
  }
  const path = `$db.${method}`;
  if (TAKES_TABLE.has(method)) return first && isAt(first, '$table') ? path : undefined;
  if (method === 'execute') return first && isAt(first, '$expression') ? path : undefined;
  if (method === 'with') return first && isAt(first, '$subquery') ? path : undefined;
  if (method === '$with') return path;
  if (!SELECTS.includes(method)) return undefined;
  const isMatch = first
    ? entriesOf(first).some(([, field]) => SELECTABLE.some((it) => isAt(field, it)))
    : CLIENT_NAME.test(names.at(-2) ?? '') &&
      catalogue()
        .tables()
        .some(({ language }) => language === 'drizzle');
  return isMatch ? path : undefined;
}

function isAt(value: Value, alias: string): boolean {
  return atomsOf(value, 'library').some(({ state }) => state.isAt(alias));
}
