import type { Token } from './tokenize.js';
import { hasAt, startsWith, type Tokens } from './tokens.js';

const ROUTINE = 'trigger|function|procedure|event';

/** Splits at semicolons, except those inside the `BEGIN … END` of a trigger or routine. */
export function splitStatements(tokens: Tokens): Token[][] {
  const statements: Token[][] = [];
  let hasUnclosedBlock = false;
  for (let start = 0; start < tokens.length;) {
    let end = nextSemicolon(tokens, start);
    if (!hasUnclosedBlock && routineKeywordOf(tokens.slice(start, end)) >= 0) {
      const blockEnd = endOfRoutine(tokens, start);
      hasUnclosedBlock = blockEnd === undefined;
      end = blockEnd ?? end;
    }
    if (end > start) statements.push(tokens.slice(start, end));
    start = end + 1;
  }
  return statements;
}

/** Where a `CREATE` statement says `TRIGGER`, `FUNCTION` or the like; -1 in any other. */
export function routineKeywordOf(statement: Tokens): number {
  if (!startsWith(statement, 'create')) return -1;
  const index = statement.findIndex((_, at) =>
    hasAt(statement, at, `${ROUTINE}|table|view|index|type|policy|as|on`),
  );
  return hasAt(statement, index, ROUTINE) ? index : -1;
}

function nextSemicolon(tokens: Tokens, start: number): number {
  let end = start;
  while (end < tokens.length && tokens[end]?.key !== ';') end++;
  return end;
}

function endOfRoutine(tokens: Tokens, start: number): number | undefined {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    if (tokens[index - 1]?.key === '.') continue;
    if (hasAt(tokens, index, ';') && depth <= 0) return index;
    if (hasAt(tokens, index, 'end if|loop|while|repeat')) continue;
    if (hasAt(tokens, index, 'end')) depth--;
    else if (hasAt(tokens, index, 'begin|case') && !hasAt(tokens, index - 1, 'end')) depth++;
  }
  return depth <= 0 ? tokens.length : undefined;
}
