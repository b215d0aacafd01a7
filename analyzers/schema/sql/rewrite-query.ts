import { HOLE } from '../model.js';
import type { Token } from './tokenize.js';
import {
  afterName,
  closing,
  endAt,
  findOutermost,
  hasAt,
  join,
  made,
  split,
  sql,
  startsWith,
  type Tokens,
} from './tokens.js';

/** Phrases of MySQL and SQLite, and Postgres ones that use the same columns in the same way. */
const PHRASES: [from: string, to: string][] = [
  ['low_priority|high_priority|sql_calc_found_rows|sql_no_cache', ''],
  ['update or replace|ignore|abort|fail|rollback', 'update'],
  ['update ignore', 'update'],
  ['on duplicate key update', 'on conflict do update set'],
  ['regexp|rlike|glob', 'like'],
  ['like binary', 'like'],
  ['= binary', '='],
  ['div', '/'],
  ['straight_join', 'join'],
  ['as signed|unsigned integer|int', 'as integer'],

  ['in boolean mode', ''],
  ['in natural language mode', ''],
  ['with query expansion', ''],
  ['with rollup', ''],
  ['lock in share mode', ''],
  ['from dual', ''],
  [') against (', ') @@ ('],
  [') value (', ') values ('],
];

/** Postgres has no clause that overwrites with the inserted row, so this name stands for one. */
export const WHOLE_ROW = '*';
const OVERWRITE = `on conflict do update set "${WHOLE_ROW}" = default`;

const BEFORE_OPERAND = '(|,|select|by|where|and|or|on|set|add|column';
const TIME_UNIT = 'microsecond|second|minute|hour|day|week|month|quarter|year';

/** Turns a MySQL or SQLite query into Postgres syntax. Postgres syntax is left as it is. */
export function rewriteQuery(statement: Tokens): Tokens {
  return [rewriteInsert, rewriteJoinedUpdate, rewriteJoinedDelete, dropWriteLimit].reduce(
    (tokens, rewrite) => rewrite(tokens),
    rewritePhrases(statement),
  );
}

function rewritePhrases(tokens: Tokens): Tokens {
  const result: Token[] = [];
  for (let index = 0; index < tokens.length;) {
    const [length, replacement] = phraseAt(tokens, index) ?? [1, tokens.slice(index, index + 1)];
    result.push(...replacement);
    index += length;
  }
  return result;
}

function phraseAt(tokens: Tokens, index: number): [length: number, to: Tokens] | undefined {
  const at = (phrase: string, offset = 0): boolean => hasAt(tokens, index + offset, phrase);
  const next = tokens[index + 1];
  // Where an operand is due, these words are the names of columns.
  if (at('.', -1) || (at('match|div|glob|regexp|rlike') && at(BEFORE_OPERAND, -1))) {
    return undefined;
  }
  for (const [from, to] of PHRASES) if (at(from)) return [from.split(' ').length, made(to)];
  if (at('match') && !at('(|full|simple', 1)) return [1, sql`@@`];
  if (at('separator') && next?.kind === 'string') return [2, []];
  if (at('limit') && at(',', 2)) return [3, sql`offset ${next} limit`];
  if (at('indexed by')) return [3, []];
  if (at('use|force|ignore index|key (')) return [closing(tokens, index + 2) + 1 - index, []];
  if (at('interval') && at(TIME_UNIT, 2)) return [3, sql`${next}`];
  if (at('values (') && at(')', 3) && isInUpsert(tokens, index)) {
    return [4, sql`excluded . ${tokens[index + 2]}`];
  }
  if (at('is not') && isValue(tokens[index + 2])) return [2, sql`is distinct from`];
  if (at('is') && isValue(next)) return [1, sql`is not distinct from`];
  if (at('as') && next?.kind === 'string' && at(',|from', 2)) {
    return [2, sql`as ${{ ...next, kind: 'quoted' }}`];
  }
  return undefined;
}

function isValue(token: Token | undefined): boolean {
  if (token?.kind !== 'word') return token !== undefined && token.kind !== 'symbol';
  return !/^(?:not|null|true|false|unknown|distinct|json|document|normalized)$/.test(token.key);
}

function isInUpsert(tokens: Tokens, index: number): boolean {
  const upsert = findOutermost(tokens, 'on duplicate key');
  return upsert >= 0 && upsert < index;
}

/** `REPLACE`, `INSERT OR …`, `INSERT IGNORE` and `INSERT … SET`. */
function rewriteInsert(tokens: Tokens): Tokens {
  const into = findOutermost(tokens, 'into');
  if (!startsWith(tokens, 'insert|replace') || into < 0) return tokens;
  const afterTable = afterName(tokens, into + 1);
  const tail = endAt(tokens, 'returning');
  const conflict = Math.min(endAt(tokens, 'on conflict'), tail);
  let source = tokens.slice(afterTable, conflict);
  if (startsWith(source, 'set')) {
    const assignments = split(source.slice(1));
    const names = assignments.map((part) => (part.length > 1 ? part.slice(0, 1) : made(HOLE)));
    const values = assignments.map((part) => (part.length > 1 ? part.slice(2) : part));
    source = sql`( ${join(names)} ) values ( ${join(values)} )`;
  }
  let onConflict = tokens.slice(conflict, tail);
  if (hasAt(source, source.length - 3, ') as')) {
    const rowAlias = source.splice(-2)[1]?.key;
    onConflict = onConflict.flatMap((token) => (token.key === rowAlias ? sql`excluded` : token));
  }
  const replaces = tokens.slice(0, into).some(({ key }) => key === 'replace');
  if (replaces && onConflict.length === 0) onConflict = made(OVERWRITE);
  return sql`insert ${tokens.slice(into, afterTable)} ${source} ${onConflict} ${tokens.slice(tail)}`;
}

/** `UPDATE a JOIN b ON x SET … WHERE y` */
function rewriteJoinedUpdate(tokens: Tokens): Tokens {
  const set = findOutermost(tokens, 'set');
  if (!startsWith(tokens, 'update') || set < 0) return tokens;
  const where = endAt(tokens, 'where', set);
  const joined = withoutJoins(tokens.slice(1, set), tokens.slice(where + 1));
  if (!joined) return tokens;
  return sql`update ${joined.target} ${tokens.slice(set, where)} from ${joined.rest}`;
}

/** `DELETE a FROM a JOIN b ON x WHERE y` */
function rewriteJoinedDelete(tokens: Tokens): Tokens {
  if (!startsWith(tokens, 'delete') || !hasAt(tokens, 2, 'from')) return tokens;
  const where = endAt(tokens, 'where');
  const joined = withoutJoins(tokens.slice(3, where), tokens.slice(where + 1));
  if (!joined) return tokens.toSpliced(1, 1);
  return sql`delete from ${joined.target} using ${joined.rest}`;
}

function withoutJoins(from: Tokens, where: Tokens): { target: Tokens; rest: Tokens } | undefined {
  const start = findOutermost(from, ',|join|inner|left|right|cross');
  if (start < 0) return undefined;
  const others = from.slice(start).filter(({ key }) => !/^(?:inner|left|right|outer)$/.test(key));
  const parts = split(others[0]?.key === ',' ? others.slice(1) : others, 'join');
  const tables = parts.map((part) => part.slice(0, endAt(part, 'on')));
  const tests = [...parts.map((part) => part.slice(endAt(part, 'on') + 1)), where]
    .filter((test) => test.length > 0)
    .map((test) => sql`and ( ${test} )`);
  return { target: from.slice(0, start), rest: sql`${join(tables)} where true ${tests.flat()}` };
}

function dropWriteLimit(tokens: Tokens): Tokens {
  if (!startsWith(tokens, 'update|delete')) return tokens;
  const start = Math.min(endAt(tokens, 'order by'), endAt(tokens, 'limit'));
  return [...tokens.slice(0, start), ...tokens.slice(endAt(tokens, 'returning', start))];
}
