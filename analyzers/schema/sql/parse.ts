import { hasSqlDetails, loadModule, parseSync, scanSync, type Node } from 'libpg-query';
import { flatMap } from '../../collections.js';
import { HOLE } from '../model.js';
import { repairsAt } from './repair.js';
import { rewriteDdl } from './rewrite-ddl.js';
import { rewriteQuery } from './rewrite-query.js';
import type { Token } from './tokenize.js';
import type { Tokens } from './tokens.js';

/** One statement of the source. A rewrite may have made several Postgres statements of it. */
export interface Parsed {
  /** As they were written. */
  tokens: Tokens;
  nodes: Node[];
  /** Why there are no nodes. */
  error?: string;
  /** What `$1`, `$2` … of the nodes stand for. */
  placeholders: (number | string)[];
  /** From the folded form of an unquoted name to how it was written, where they differ. */
  spellings: Map<string, string>;
  /** The written token at a node's `location`. */
  tokenAt(location: number | undefined): Token | undefined;
}

interface Attempt {
  tokens: Tokens;
  pieces: string[];
  nodes: Node[];
  failure?: { message: string; index: number };
}

const MAX_REPAIRS = 64;
const UNRESERVED_KEYWORD = 1;

export function loadSqlParser(): Promise<void> {
  return loadModule();
}

/** Parses with Postgres' own parser, after turning other dialects and holes into its syntax. */
export function parseStatement(tokens: Tokens): Parsed {
  let attempt = tryParse(tokens);
  const isKnown = tokens.some(({ kind }) => kind !== 'hole');
  if (attempt.failure && isKnown) attempt = repair(tryParse(rewriteDdl(rewriteQuery(tokens))));
  return {
    tokens,
    nodes: attempt.nodes,
    error: attempt.failure?.message.replaceAll(HOLE, '…'),
    placeholders: flatMap(attempt.tokens, (token) => token.placeholder ?? []),
    spellings: spellingsOf(tokens),
    tokenAt: tokenFinder(attempt),
  };
}

/** Whether Postgres takes the name as it is, without quotes. */
export function isPlainName(name: string): boolean {
  return (
    /^[a-z_][a-z\d_]*$/.test(name) &&
    (scanSync(name).tokens[0]?.keywordKind ?? 0) <= UNRESERVED_KEYWORD
  );
}

/** Keeps the repair that lets the parser read furthest, until it reads everything. */
function repair(first: Attempt): Attempt {
  let best = first;
  for (let count = 0; best.failure && count < MAX_REPAIRS; count++) {
    const stuck = best;
    for (const candidate of repairsAt(stuck.tokens, best.failure.index)) {
      const attempt = tryParse(candidate);
      if (unread(attempt) < unread(best)) best = attempt;
      if (!best.failure) break;
    }
    if (best === stuck) break;
  }
  return best;
}

function unread({ tokens, failure }: Attempt): number {
  return failure ? tokens.length - failure.index : -1;
}

function tryParse(tokens: Tokens): Attempt {
  let placeholders = 0;
  const pieces = tokens.map((token) =>
    token.kind === 'placeholder' ? `$${String(++placeholders)}` : print(token),
  );
  if (pieces.length === 0) return { tokens, pieces, nodes: [] };
  try {
    const nodes = flatMap(parseSync(pieces.join(' ')).stmts ?? [], ({ stmt }) => stmt ?? []);
    return { tokens, pieces, nodes };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    // An error's position counts code points, while a node's counts bytes.
    const position = hasSqlDetails(error) ? (error.sqlDetails?.cursorPosition ?? 0) : 0;
    const starts = startsOf(pieces, (piece) => Array.from(piece).length);
    const after = starts.findIndex((start) => start >= position);
    const index = after < 0 ? tokens.length : after;
    return { tokens, pieces, nodes: [], failure: { message: error.message, index } };
  }
}

function print({ kind, text }: Token): string {
  if (kind === 'string') return `'${text.replaceAll("'", "''").replaceAll('\0', '')}'`;
  // MySQL and SQLite take `""` for the empty string.
  if (kind === 'quoted' && text === '') return "''";
  if (kind === 'quoted' || text.includes(HOLE)) return `"${text.replaceAll('"', '""')}"`;
  return text;
}

function startsOf(pieces: string[], lengthOf: (piece: string) => number): number[] {
  let next = 0;
  return pieces.map((piece) => {
    const start = next;
    next += lengthOf(piece) + 1;
    return start;
  });
}

function tokenFinder({ tokens, pieces }: Attempt): Parsed['tokenAt'] {
  let byByte: Map<number, Token | undefined> | undefined;
  return (location) => {
    byByte ??= new Map(
      startsOf(pieces, (piece) => Buffer.byteLength(piece)).map((at, index) => [at, tokens[index]]),
    );
    const token = byByte.get(location ?? -1);
    return token && token.start >= 0 ? token : undefined;
  };
}

function spellingsOf(tokens: Tokens): Map<string, string> {
  const spellings = new Map<string, string>();
  tokens.forEach(({ kind, key, text }, index) => {
    if (kind !== 'word' || key === text) return;
    const isKeywordCase = text === text.toUpperCase();
    const isAlias = tokens[index - 1]?.key === 'as' && tokens[index + 1]?.key !== '(';
    if (isAlias || (!isKeywordCase && !spellings.has(key))) spellings.set(key, text);
  });
  return spellings;
}
