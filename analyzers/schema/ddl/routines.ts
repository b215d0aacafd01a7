import type { CreateFunctionStmt, CreateTrigStmt, Node } from 'libpg-query';
import { conditionsOf } from '../lineage/conditions.js';
import { invoke } from '../lineage/routines.js';
import { rowShape, tableRows } from '../lineage/rows.js';
import { cell } from '../lineage/shapes.js';
import { newScope, queriesOf, rowsOfColumns } from '../lineage/statement.js';
import type { Query, Table } from '../model.js';
import { withoutDefaultSchema } from '../names.js';
import { allOf, itemsOf, nameOf, stringsOf } from '../sql/nodes.js';
import { parseStatement } from '../sql/parse.js';
import { readProceduralBody, type Body } from '../sql/routine-body.js';
import { routineKeywordOf } from '../sql/statements.js';
import { tokenize } from '../sql/tokenize.js';
import {
  afterName,
  closing,
  endAt,
  findOutermost,
  hasAt,
  inside,
  split,
  sql,
  startsWith,
  type Tokens,
} from '../sql/tokens.js';
import { rowScope } from './constraints.js';
import type { Replay } from './context.js';
import { routineKey, type Routine, type RoutineStep } from './objects.js';
import { keyOnTable } from './readers.js';

type Signature = Pick<Routine, 'name' | 'inputs' | 'outputs' | 'returnType'>;

export function createFunction(replay: Replay, statement: CreateFunctionStmt): void {
  const parameters = allOf('FunctionParameter', statement.parameters);
  const inputs = parameters.filter(({ mode = '' }) => !/_(?:OUT|TABLE)$/.test(mode));
  const outputs = parameters.filter(({ mode = '' }) => /OUT$|TABLE$/.test(mode));
  const signature = {
    name: withoutDefaultSchema(stringsOf(statement.funcname).join('.')),
    inputs: inputs.map(({ name = '' }) => name),
    outputs: outputs.map(({ name = '' }) => name),
    returnType: stringsOf(statement.returnType?.names).join('.'),
  };
  const language = optionOf(statement.options, 'language')?.toLowerCase() ?? 'sql';
  const text = optionOf(statement.options, 'as');
  const { tokens } = replay.parsed;
  const read = (): Body => {
    const body = text === undefined ? tokens.slice(inlineBodyStart(tokens)) : tokenize(text);
    if (language === 'sql') return returningLast(readProceduralBody(body));
    if (language === 'plpgsql') return readProceduralBody(body);
    // A body in another language is one statement that will not parse.
    return { variables: [], steps: [{ statement: sql`? ${body}`, into: [], use: 'result' }] };
  };
  addRoutine(
    replay,
    routineOf(replay, signature, read),
    typesKey(inputs.map(({ argType }) => argType?.names)),
  );
}

/** Tells overloads apart. */
export function typesKey(types: (Node[] | undefined)[]): string {
  return types.map((names) => stringsOf(names).at(-1)).join();
}

export function optionOf(options: Node[] | undefined, name: string): string | undefined {
  const option = allOf('DefElem', options).find(({ defname }) => defname === name);
  return stringsOf(itemsOf(option?.arg))[0];
}

export function createTrigger(replay: Replay, trigger: CreateTrigStmt): void {
  const { catalogue } = replay;
  const table = catalogue.table(nameOf(trigger.relation));
  const name = stringsOf(trigger.funcname).join('.');
  storeTrigger(replay, trigger.trigname ?? '', table, () => {
    if (/^(?:pg_catalog\.)?tsvector_update_trigger/.test(name)) {
      const scope = rowScope(replay, table);
      const rows = rowsOfColumns(scope, stringsOf(trigger.args).slice(2));
      return queriesOf({ usage: scope.usage, rows });
    }
    return catalogue.objects
      .routinesNamed(name)
      .flatMap((routine) => fire(replay, routine, table, trigger.whenClause));
  });
}

/** A trigger or routine of MySQL or SQLite, whose body is not in quotes. False if it is neither. */
export function createInlineRoutine(replay: Replay): boolean {
  const { tokens } = replay.parsed;
  const keyword = routineKeywordOf(tokens);
  if (keyword < 0) return false;
  const start = keyword + (hasAt(tokens, keyword + 1, 'if not exists') ? 4 : 1);
  const afterOwnName = afterName(tokens, start);
  const name = tokens[afterOwnName - 1]?.text ?? '';
  if (hasAt(tokens, keyword, 'trigger')) {
    const afterTable = afterName(tokens, endAt(tokens, 'on') + 1);
    const tableName = tokens[afterTable - 1]?.text;
    const body = tokens.slice(afterTable + (hasAt(tokens, afterTable, 'for each row') ? 3 : 0));
    if (tableName === undefined || findOutermost(body, 'execute') >= 0) return false;
    const begin = endAt(body, 'begin');
    const guarded = startsWith(body, 'when')
      ? sql`${body.slice(0, begin)} then ${body.slice(begin)}`
      : body;
    const routine = routineOf(replay, { name, inputs: [], outputs: [] }, () =>
      readProceduralBody(guarded),
    );
    const table = replay.catalogue.table(tableName);
    storeTrigger(replay, name, table, () => fire(replay, routine, table));
    return true;
  }
  const hasParameters = hasAt(tokens, afterOwnName, '(');
  const rest = tokens.slice(hasParameters ? closing(tokens, afterOwnName) + 1 : afterOwnName);
  const body = rest.slice(endAt(rest, 'begin|return|select|insert|update|delete'));
  if (body.length === 0) return false;
  const parameters = hasParameters ? split(inside(tokens, afterOwnName)) : [];
  const inputs = parameters.map((one) => one[startsWith(one, 'in|out|inout') ? 1 : 0]?.text ?? '');
  const read = (): Body => returningLast(readProceduralBody(body));
  addRoutine(replay, routineOf(replay, { name, inputs, outputs: [] }, read), '');
  return true;
}

function inlineBodyStart(tokens: Tokens): number {
  return Math.min(endAt(tokens, 'begin atomic'), endAt(tokens, 'return'));
}

/** A body in plain SQL returns the rows of its last statement. */
function returningLast(body: Body): Body {
  const last = body.steps.at(-1);
  if (last?.into.length === 0) last.use ??= 'result';
  return body;
}

function routineOf({ at }: Replay, signature: Signature, read: () => Body): Routine {
  let body: Body | undefined;
  let steps: RoutineStep[] | undefined;
  return {
    ...signature,
    at,
    locals: () => (body ??= read()).variables,
    steps: () =>
      (steps ??= (body ??= read()).steps.map(({ statement, into, use }) => ({
        parsed: parseStatement(statement),
        into,
        use,
      }))),
  };
}

function addRoutine({ catalogue }: Replay, routine: Routine, types: string): void {
  const { routines } = catalogue.objects;
  const key = routineKey(routine.name);
  routines.set(key, (routines.get(key) ?? new Map<string, Routine>()).set(types, routine));
}

function storeTrigger(
  { catalogue, at }: Replay,
  name: string,
  table: Table,
  queries: () => Query<never>[],
): void {
  // In MySQL and SQLite a trigger is dropped by its name alone.
  const key = keyOnTable(
    'trigger',
    name.toLowerCase(),
    catalogue.dialect === 'postgres' ? table.name : '',
  );
  catalogue.objects.store({ kind: 'function', name, at, owner: table, queries }, key);
}

function fire(
  { catalogue, parsed }: Replay,
  routine: Routine,
  table: Table,
  when?: Node,
): Query<never>[] {
  const scope = newScope<never>(catalogue, parsed);
  const row = rowShape(tableRows<never>(table));
  conditionsOf(
    {
      ...scope,
      variables: new Map([
        ['new', row],
        ['old', row],
      ]),
    },
    when,
  );
  const rows = invoke(scope, routine, () => cell(), table);
  return queriesOf({ usage: scope.usage, rows: { ...rows, fields: [], open: [] } });
}
