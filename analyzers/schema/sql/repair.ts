import type { Token } from './tokenize.js';
import { sql, type Tokens } from './tokens.js';

/** How far before an error its cause is looked for. */
const REACH = 3;

/** Versions of a statement that may get the parser past the token at `index`, likeliest first. */
export function* repairsAt(tokens: Tokens, index: number): Generator<Tokens> {
  const nearby = [...tokens.entries()].slice(Math.max(0, index - REACH), index + 1).reverse();
  for (const standIns of [forHole, forPlaceholder, forKeyword]) {
    for (const [at, token] of nearby) {
      // A misread keyword is at the error or just before it.
      if (standIns === forKeyword && at < index - 1) continue;
      for (const standIn of standIns(token)) yield tokens.toSpliced(at, 1, ...standIn);
    }
  }
  // What a template's loop, or an empty list of conditions, leaves behind.
  const before = tokens[index - 1]?.key;
  if ((before === ',' && tokens[index]?.key === 'from') || before === 'where' || before === 'and') {
    yield tokens.toSpliced(index - 1, 1);
  }
}

/** A hole parses as a name. These are the other things that it may be. */
function forHole(hole: Token): Tokens[] {
  if (hole.kind !== 'hole') return [];
  const name: Token = { ...hole, kind: 'quoted' };
  return [
    sql`, ${name}`,
    sql`${name} ,`,
    [],
    sql`${name} = ${name}`,
    sql`( ${name} )`,
    sql`values ( ${name} )`,
    sql`~~~`,
    sql`and`,
    sql`where`,
    sql`select ${name}`,
    sql`from ${name}`,
    sql`set ${name} = ${name}`,
  ];
}

/** Drivers expand a list or an object in `IN ?`, `VALUES ?` and `SET ?`. */
function forPlaceholder(token: Token): Tokens[] {
  if (token.kind !== 'placeholder') return [];
  return [sql`( ${token} )`, sql`"\u0001" = ${token}`, sql`values ( ${token} )`];
}

const RESERVED_BY_POSTGRES_ALONE = new Set(
  `analyse analyze any array asc authorization binary both cast char collation column concurrently
  current_role current_schema current_user desc do end fetch for freeze full grant initially
  interval lateral leading left like localtime offset only overlaps placing position right
  session_user similar some symmetric system_user time timestamp trailing trim user variadic
  verbose window`.split(/\s+/),
);

/** MySQL or SQLite takes these words for the names of columns and functions. */
function forKeyword(token: Token): Tokens[] {
  const isReserved = RESERVED_BY_POSTGRES_ALONE.has(token.key);
  return isReserved ? [[{ ...token, kind: 'quoted', text: token.key, key: '' }]] : [];
}
