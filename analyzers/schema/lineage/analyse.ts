import type { Catalogue } from '../catalogue.js';
import type { Bind, Query } from '../model.js';
import type { Dialect } from '../sql/dialect.js';
import { parseStatement, type Parsed } from '../sql/parse.js';
import { splitStatements } from '../sql/statements.js';
import { tokenize } from '../sql/tokenize.js';
import { MAX_CACHED_TEXTS, preparing } from './prepared.js';
import { invoke, routinesFor } from './routines.js';
import { rowShape } from './rows.js';
import { analyseParsed, newScope, queriesOf } from './statement.js';

const parsedTexts = new Map<string, Parsed[]>();

export function parseText(text: string, dialect: Dialect): Parsed[] {
  const key = `${dialect} ${text}`;
  const parsed =
    parsedTexts.get(key) ?? splitStatements(tokenize(text, dialect)).map(parseStatement);
  if (parsedTexts.size >= MAX_CACHED_TEXTS) parsedTexts.clear();
  parsedTexts.set(key, parsed);
  return parsed;
}

export const analyseText = preparing(queriesOfText);
export const analyseCall = preparing(queriesOfCall);

function queriesOfText<Param>(
  catalogue: Catalogue,
  text: string,
  bind: Bind<Param>,
): Query<Param>[] {
  return parseText(text, catalogue.dialect).flatMap((parsed) =>
    analyseParsed(newScope(catalogue, parsed, bind)).flatMap(queriesOf),
  );
}

function queriesOfCall<Param>(
  catalogue: Catalogue,
  name: string,
  bind: Bind<Param>,
): Query<Param>[] {
  const scope = newScope(catalogue, undefined, bind);
  const { usage } = scope;
  const routines = routinesFor(scope, name);
  if (routines.length === 0) {
    usage.operation = 'other';
    usage.gap = `the SQL function ${name} is not in the schema`;
    return [usage.toQuery(undefined, [])];
  }
  const results = routines.map((routine) => {
    const rows = invoke(scope, routine, (parameter, position) =>
      scope.argument(parameter || position),
    );
    const isScalar =
      routine.outputs.length === 0 && rows.fields.length === 1 && rows.open.length === 0;
    return { row: isScalar ? rows.fields[0]?.shape : rowShape(rows), conditions: rows.conditions };
  });
  return [...usage.calls, ...results.map(({ row, conditions }) => usage.toQuery(row, conditions))];
}
