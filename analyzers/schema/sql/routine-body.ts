import { HOLE } from '../model.js';
import { type Token, tokenize } from './tokenize.js';
import {
  afterName,
  endAt,
  findOutermost,
  hasAt,
  isName,
  split,
  sql,
  startsWith,
  type Tokens,
} from './tokens.js';

/** A piece of a procedural body, as a plain SQL statement and what becomes of its rows. */
export interface BodyStep {
  statement: Tokens;
  /** The variables that take its result; `new.name` is a column of a trigger's row. */
  into: string[];
  /**
   * `result`: its rows are returned. `test`: it only decides a branch. `guard`: the routine fails
   * unless it holds.
   */
  use?: 'result' | 'test' | 'guard';
}

export interface Body {
  variables: string[];
  steps: BodyStep[];
}

const SQL_STATEMENT =
  'select|insert|update|delete|merge|with|replace|values|call|create|alter|drop|comment|(';

/** Reads PL/pgSQL, and the bodies of MySQL and SQLite triggers, as if every branch ran. */
export function readProceduralBody(tokens: Tokens): Body {
  const body: Body = { variables: [], steps: [] };
  let isDeclaring = false;
  let depth = 0;
  const pieces = split(withoutCaseStatements(tokens), ';');
  for (let rest of pieces) {
    for (let length = 1; length > 0; rest = rest.slice(length)) {
      if (startsWith(rest, 'declare|begin')) isDeclaring = startsWith(rest, 'declare');
      if (startsWith(rest, 'if')) depth++;
      if (startsWith(rest, 'end if')) depth--;
      length = readControl(rest, body, depth === 1);
    }
    // MySQL repeats DECLARE for each variable, inside BEGIN.
    if (isDeclaring && !startsWith(rest, `${SQL_STATEMENT}|set|return`)) {
      readDeclaration(rest, body);
    } else body.steps.push(...stepsOf(rest));
  }
  return body;
}

/** A `CASE` statement holds semicolons, unlike the expression, so it is read as an `IF`. */
function withoutCaseStatements(tokens: Tokens): Token[] {
  const open: number[] = [];
  const result = [...tokens];
  tokens.forEach((token, index) => {
    if (token.key === 'case' && !hasAt(tokens, index - 1, 'end')) open.push(index);
    if (token.key !== 'end' || hasAt(tokens, index + 1, 'if|loop|while')) return;
    const start = open.pop();
    if (start === undefined || !hasAt(tokens, index + 1, 'case')) return;
    result[start] = { ...token, key: 'when' };
    result[index + 1] = { ...token, key: 'loop' };
  });
  return result;
}

/** Reads the words of control flow that come before a statement, and says how many there are. */
function readControl(tokens: Tokens, { steps }: Body, isOutermost: boolean): number {
  if (startsWith(tokens, 'begin atomic')) return 2;
  if (startsWith(tokens, 'declare|begin|else|loop|repeat')) return 1;
  if (startsWith(tokens, '<<')) return 3;
  if (startsWith(tokens, 'exception')) return endAt(tokens, 'then') + 1;
  if (startsWith(tokens, 'if|elsif|elseif|when|while')) {
    const end = endAt(tokens, 'then|loop|do|when', 1);
    const test = tokens.slice(1, end);
    const fails =
      hasAt(tokens, end + 1, 'raise|signal') &&
      !hasAt(tokens, end + 2, 'notice|warning|info|log|debug');
    if (fails && isOutermost) {
      steps.push({ statement: sql`select where not ( ${test} )`, into: [], use: 'guard' });
    } else if (test.length > 0 && !startsWith(test, 'sqlstate')) {
      steps.push({ statement: sql`select where ${test}`, into: [], use: 'test' });
    }
    return hasAt(tokens, end, 'when') ? end : end + 1;
  }
  if (startsWith(tokens, 'for|foreach')) {
    const [start, end] = [endAt(tokens, 'in'), endAt(tokens, 'loop')];
    const source = tokens.slice(start + (hasAt(tokens, start + 1, 'array') ? 2 : 1), end);
    const into = namesIn(tokens.slice(1, start));
    if (findOutermost(source, '..') < 0) steps.push({ statement: queryOf(source), into });
    return end + 1;
  }
  return 0;
}

function readDeclaration(tokens: Tokens, { variables, steps }: Body): void {
  const [name] = tokens;
  if (!isName(name) || startsWith(tokens, 'end')) return;
  variables.push(name.text);
  const value = tokens.slice(endAt(tokens, ':=|=|default|for') + 1);
  if (value.length > 0) steps.push({ statement: queryOf(value), into: [name.text] });
}

function stepsOf(tokens: Tokens): BodyStep[] {
  if (startsWith(tokens, 'return')) {
    const value = tokens.slice(hasAt(tokens, 1, 'query|next') ? 2 : 1);
    const isTriggerRow = value.length === 1 && startsWith(value, 'new|old');
    if (value.length === 0 || isTriggerRow) return [];
    return [{ statement: queryOf(value), into: [], use: 'result' }];
  }
  if (startsWith(tokens, 'perform')) {
    return [{ statement: sql`select ${tokens.slice(1)}`, into: [] }];
  }
  if (startsWith(tokens, 'open')) {
    const query = tokens.slice(endAt(tokens, 'for') + 1);
    return query.length > 0 ? [{ statement: queryOf(query), into: [], use: 'result' }] : [];
  }
  if (startsWith(tokens, 'fetch')) {
    const into = endAt(tokens, 'into');
    return [{ statement: sql`select ${tokens[into - 1]}`, into: namesIn(tokens.slice(into + 1)) }];
  }
  if (startsWith(tokens, `${SQL_STATEMENT}|execute`)) return [withoutInto(tokens)];
  const assignments = startsWith(tokens, 'set') ? split(tokens.slice(1)) : [tokens];
  return assignments.flatMap((assignment) => {
    const end = afterName(assignment, 0);
    if (!hasAt(assignment, end, ':=|=')) return [];
    const statement = sql`select ${assignment.slice(end + 1)}`;
    return [{ statement, into: namesIn(assignment.slice(0, end)) }];
  });
}

function withoutInto(tokens: Tokens): BodyStep {
  let start = findOutermost(tokens, 'into');
  while (
    start >= 0 &&
    tokens
      .slice(0, start)
      .slice(-3)
      .some(({ key }) => /^(?:insert|merge|replace)$/.test(key))
  ) {
    start = findOutermost(tokens, 'into', start + 1);
  }
  if (start < 0) return { statement: queryOf(tokens), into: [] };
  const first = start + (hasAt(tokens, start + 1, 'strict') ? 2 : 1);
  let end = afterName(tokens, first);
  while (hasAt(tokens, end, ',')) end = afterName(tokens, end + 1);
  const statement = queryOf(tokens.toSpliced(start, end - start));
  return { statement, into: namesIn(tokens.slice(first, end)) };
}

function namesIn(tokens: Tokens): string[] {
  return split(tokens).map((name) => name.map(({ text }) => text).join(''));
}

function queryOf(tokens: Tokens): Tokens {
  if (startsWith(tokens, 'execute')) return dynamicSql(tokens.slice(1, endAt(tokens, 'using')));
  const isStatement = startsWith(tokens, SQL_STATEMENT) && !startsWith(tokens, '(');
  return isStatement && !startsWith(tokens, 'replace (') ? tokens : sql`select ${tokens}`;
}

/** The text that `EXECUTE` runs, with a hole for each piece that is not a literal. */
function dynamicSql(tokens: Tokens): Tokens {
  const template = startsWith(tokens, 'format (') ? tokens[2] : undefined;
  if (template?.kind === 'string') return tokenize(template.text.replace(/%[\d$]*[ILs]/g, HOLE));
  const pieces = tokens.map(({ kind, text }, index) => {
    const isWholeOperand = [tokens[index - 1], tokens[index + 1]].every(
      (neighbour) => !neighbour || neighbour.key === '||',
    );
    if (kind === 'string' && isWholeOperand) return text;
    return text === '||' ? '' : HOLE;
  });
  return tokenize(pieces.join(''));
}
