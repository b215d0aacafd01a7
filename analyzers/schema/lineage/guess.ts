import { HOLE, type Query, type Table } from '../model.js';
import { looseName } from '../names.js';
import { hasAt, isName, type Tokens } from '../sql/tokens.js';
import { rowsOfTable } from './from.js';
import { concatRows, rowShape, rowsOf, type Rows } from './rows.js';
import type { Scope } from './scope.js';
import { asPossible } from './shapes.js';

const OPERATIONS: Partial<Record<string, Query<never>['operation']>> = {
  select: 'select',
  insert: 'insert',
  replace: 'upsert',
  merge: 'upsert',
  update: 'update',
  delete: 'delete',
};

/** Statements of MySQL and SQLite that touch no rows, and that Postgres' parser does not know. */
const ADMINISTRATIVE =
  'pragma|use|set|show|describe|explain|begin|start|commit|end|rollback|savepoint|release|lock|unlock|vacuum|analyze|optimize|reindex|attach|detach|flush|grant|revoke';

export function isAdministrative(tokens: Tokens): boolean {
  return hasAt(tokens, 0, ADMINISTRATIVE);
}

/** What a statement that will not parse may touch, going by the names in it. */
export function guessRows<Param>(scope: Scope<Param>): Rows<Param> {
  const { usage, parsed } = scope;
  const { tokens } = parsed;
  usage.operation = 'other';
  if (isAdministrative(tokens)) return rowsOf();
  const isKnown = tokens.some(({ kind }) => kind !== 'hole');
  usage.gap = isKnown
    ? `the SQL does not parse: ${parsed.error ?? ''}`
    : 'the SQL text is not known';
  const verbs = tokens.flatMap(({ key }) =>
    Object.hasOwn(OPERATIONS, key) ? (OPERATIONS[key] ?? []) : [],
  );
  usage.operation =
    (hasAt(tokens, 0, 'with') ? verbs.find((verb) => verb !== 'select') : undefined) ??
    verbs[0] ??
    'other';
  if (usage.operation !== 'select' && usage.operation !== 'delete') {
    usage.opaqueWrites.push(
      ...parsed.placeholders.flatMap((placeholder) => scope.bind(placeholder)),
    );
  }
  const all = concatRows(tablesNamedIn(scope).map((table) => rowsOfTable(scope, table)));
  const names = new Set(tokens.filter(isName).map(({ text }) => looseName(text)));
  const hasWildcard = tokens.some(
    ({ key, text }, index) =>
      text.includes(HOLE) || (key === '*' && !hasAt(tokens, index - 1, '(')),
  );
  const fields = all.fields
    .filter(({ name }) => hasWildcard || names.has(looseName(name)))
    .map((field) => ({ ...field, shape: asPossible(field.shape) }));
  const rows = { fields, open: hasWildcard ? all.open : [], conditions: [] };
  usage.read(rowShape(rows), hasWildcard);
  return rows;
}

function tablesNamedIn<Param>({ catalogue, parsed: { tokens } }: Scope<Param>): Table[] {
  const tables = tokens.flatMap((token, index) => {
    const isTablePosition = hasAt(tokens, index - 1, 'from|join|into|update|table|on|using|,|.');
    return isName(token) && isTablePosition ? (catalogue.findTable(token.text) ?? []) : [];
  });
  return [...new Set(tables)];
}
