import type { CreatePolicyStmt, IndexStmt, Node, PublicationObjSpec } from 'libpg-query';
import { conditionsOf } from '../lineage/conditions.js';
import { evaluateAll } from '../lineage/expressions.js';
import { rowShape } from '../lineage/rows.js';
import { cell, combine } from '../lineage/shapes.js';
import { analyseParsed, newScope, queriesOf, rowsOfColumns } from '../lineage/statement.js';
import type { Query, Statement, Table } from '../model.js';
import { withoutSchema } from '../names.js';
import { allOf, childrenOf, nameOf, stringsOf } from '../sql/nodes.js';
import { FULL_TEXT } from '../sql/rewrite-ddl.js';
import { addKey, rowScope } from './constraints.js';
import type { Replay } from './context.js';

/** The key of an object whose name is only unique within its table. */
export function keyOnTable(
  kind: 'policy' | 'trigger' | 'publication',
  name: string,
  table: string,
): string {
  return `${kind} ${name} ${withoutSchema(table)}`;
}

export function createIndex(replay: Replay, index: IndexStmt): void {
  const { catalogue } = replay;
  const table = catalogue.table(nameOf(index.relation));
  const elements = allOf('IndexElem', index.indexParams);
  const names = elements.flatMap(({ name }) => name ?? []);
  if (index.unique && !index.whereClause && names.length === elements.length) {
    catalogue.objects.uniqueIndexes.set(index.idxname ?? '', addKey(replay, table, names));
  }
  const isTextSearch =
    /^(?:pgroonga|bm25)$/.test(index.accessMethod ?? '') || index.accessMethod === FULL_TEXT;
  const expressions = elements.map(({ name, expr }) => expr ?? columnRef(name));
  storeIndex(replay, table, index.idxname, expressions, isTextSearch);
}

/** Keeps an index, or a generated column, if it is one for searching text. */
export function storeIndex(
  replay: Replay,
  table: Table,
  name: string | undefined,
  expressions: (Node | undefined)[],
  isTextSearch: boolean,
): void {
  if (!isTextSearch && !expressions.some(makesSearchVector)) return;
  const scope = rowScope(replay, table);
  const query = scope.usage.toQuery(cell(combine(evaluateAll(scope, expressions))), []);
  const statement = { kind: 'index', name, at: replay.at, owner: table } as const;
  replay.catalogue.objects.store({ ...statement, queries: () => [query] }, name && `index ${name}`);
}

export function createPolicy(replay: Replay, policy: CreatePolicyStmt): void {
  const { catalogue, at } = replay;
  const { policy_name: name = '', qual, with_check: check } = policy;
  const table = catalogue.table(nameOf(policy.table));
  const scope = rowScope(replay, table);
  const conditions = [qual, check].flatMap((test) => conditionsOf(scope, test));
  const query = scope.usage.toQuery(undefined, conditions);
  catalogue.objects.store(
    { kind: 'function', name, at, owner: table, queries: () => [query] },
    keyOnTable('policy', name, table.name),
  );
}

/** A publication sends the columns that its tables have at the time. */
export function publish(
  replay: Replay,
  name: string,
  specs: PublicationObjSpec[],
  isForAll: boolean,
): void {
  const { catalogue, at } = replay;
  const store = (key: string, queries: () => Query<never>[], owner?: Table): void => {
    catalogue.objects.store(
      { kind: 'export', name, at, owner, queries },
      keyOnTable('publication', name, key),
    );
  };
  const queryOf = (table: Table, columns: string[] = [], filter?: Node): Query<never> => {
    const scope = rowScope(replay, table);
    const row = rowShape(rowsOfColumns(scope, columns));
    return scope.usage.toQuery(row, conditionsOf(scope, filter));
  };
  const storeAll = (key: string, isIncluded: (table: Table) => boolean): void => {
    const tables = (): Table[] =>
      catalogue.tables().filter((one) => one.kind === 'table' && isIncluded(one));
    store(key, () => tables().map((table) => queryOf(table)));
  };
  if (isForAll) storeAll('', () => true);
  for (const { pubtable, name: schema = 'public' } of specs) {
    if (!pubtable) {
      storeAll(schema, (table) =>
        table.name.includes('.') ? table.name.startsWith(`${schema}.`) : schema === 'public',
      );
      continue;
    }
    const table = catalogue.table(nameOf(pubtable.relation));
    store(
      table.name,
      () => [queryOf(table, stringsOf(pubtable.columns), pubtable.whereClause)],
      table,
    );
  }
}

/** Keeps a query of a `.sql` file. */
export function storeQuery({ catalogue, parsed, script, at }: Replay): void {
  const analyse = (): Query<never>[] =>
    analyseParsed(newScope<never>(catalogue, parsed)).flatMap(queriesOf);
  const [node] = parsed.nodes;
  let kind: Statement['kind'] = 'job';
  if (node && 'InsertStmt' in node) kind = 'copy';
  if (node && 'CopyStmt' in node && !node.CopyStmt.is_from) kind = 'export';
  if (script.role === 'script') {
    catalogue.objects.store({ kind, at, queries: analyse });
  } else if (kind !== 'job') {
    // A migration's query is about the tables as they were then.
    const queries = analyse();
    catalogue.objects.store({ kind, at, queries: () => queries, owner: queries.at(-1)?.table });
  }
}

function columnRef(name = ''): Node {
  return { ColumnRef: { fields: [{ String: { sval: name } }] } };
}

function makesSearchVector(node: Node | undefined): boolean {
  if (!node) return false;
  const isVector = 'FuncCall' in node && stringsOf(node.FuncCall.funcname).at(-1) === 'to_tsvector';
  return isVector || childrenOf(node).some(makesSearchVector);
}
