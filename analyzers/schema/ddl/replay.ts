import type { AlterEnumStmt, CommentStmt, DropStmt, Node, RangeVar, RenameStmt } from 'libpg-query';
import type { Catalogue } from '../catalogue.js';
import { isAdministrative } from '../lineage/guess.js';
import { isQuery } from '../lineage/statement.js';
import { HOLE, type Table } from '../model.js';
import { withoutSchema } from '../names.js';
import { allOf, itemsOf, nameOf, stringsOf } from '../sql/nodes.js';
import { parseStatement } from '../sql/parse.js';
import { readProceduralBody } from '../sql/routine-body.js';
import { splitStatements } from '../sql/statements.js';
import { tokenize } from '../sql/tokenize.js';
import { startsWith, type Tokens } from '../sql/tokens.js';
import { hasUntrustedTag } from '../trust.js';
import { allowedByCheck } from './constraints.js';
import { storedName, type Replay, type Script } from './context.js';
import { routineKey } from './objects.js';
import { createIndex, createPolicy, keyOnTable, publish, storeQuery } from './readers.js';
import {
  createFunction,
  createInlineRoutine,
  createTrigger,
  optionOf,
  typesKey,
} from './routines.js';
import { alterTable, createTable, createTableAs, renameColumn, typeOf } from './tables.js';
import { createView, dropDependants, dropRelation } from './views.js';

/** Applies each statement of a text to the catalogue. */
export function replayText(catalogue: Catalogue, text: string, script: Script): void {
  for (const tokens of splitStatements(tokenize(text, catalogue.dialect))) {
    if (!isAdministrative(tokens) && !isSeedData(tokens)) {
      replayStatement(startReplay(catalogue, tokens, script));
    }
  }
}

export function startReplay(catalogue: Catalogue, tokens: Tokens, script: Script): Replay {
  const at = script.locate(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
  return { catalogue, parsed: parseStatement(tokens), script, at };
}

export function replayStatement(replay: Replay): void {
  const { catalogue, parsed, at } = replay;
  catalogue.revision++;
  if (parsed.error !== undefined && !createInlineRoutine(replay)) {
    const gap = { ...at, reason: `the SQL does not parse: ${parsed.error}` };
    catalogue.objects.unparsed.push({ parsed, gap });
  }
  for (const node of parsed.nodes) {
    const into = 'SelectStmt' in node ? node.SelectStmt.intoClause : undefined;
    if (into) createTableAs(replay, into, node);
    else if (isQuery(parsed)) storeQuery(replay);
    else if (!applyToTable(replay, node)) applyToOtherObject(replay, node);
  }
}

/** Rows that are written out in full read no column, and a dump may have megabytes of them. */
function isSeedData(tokens: Tokens): boolean {
  if (startsWith(tokens, 'copy')) return tokens.some(({ key }) => key === 'stdin');
  const mayRead = tokens.some(({ kind, key }) => key === 'select' || kind === 'placeholder');
  return startsWith(tokens, 'insert|replace') && !mayRead;
}

function applyToTable(replay: Replay, node: Node): boolean {
  const { catalogue } = replay;
  if ('CreateStmt' in node || 'CreateForeignTableStmt' in node) {
    const statement = 'CreateStmt' in node ? node.CreateStmt : node.CreateForeignTableStmt.base;
    const isKept =
      !nameOf(statement?.relation).includes(HOLE) && !isScratch(replay, statement?.relation);
    if (statement && isKept) createTable(replay, statement);
  } else if ('AlterTableStmt' in node) {
    const { relation, cmds, objtype, missing_ok: isOptional } = node.AlterTableStmt;
    const name = nameOf(relation);
    if (objtype !== 'OBJECT_TABLE' || name.includes(HOLE)) return true;
    const commands = allOf('AlterTableCmd', cmds);
    // pg_dump also says ALTER TABLE to give a sequence its owner.
    const isAddition = commands.some(({ subtype }) => subtype?.startsWith('AT_Add'));
    if (isAddition && !isOptional) catalogue.restoreTable(name);
    const table = isAddition ? catalogue.table(name) : catalogue.findTable(name);
    if (table) for (const command of commands) alterTable(replay, table, command);
  } else if ('ViewStmt' in node) {
    const { view, query, aliases } = node.ViewStmt;
    createView(replay, nameOf(view), query, { columnNames: stringsOf(aliases) });
  } else if ('CreateTableAsStmt' in node) {
    const { into = {}, query, objtype } = node.CreateTableAsStmt;
    if (isScratch(replay, into.rel)) return true;
    if (objtype === 'OBJECT_TABLE') createTableAs(replay, into, query);
    else createView(replay, nameOf(into.rel), query, { columnNames: stringsOf(into.colNames) });
  } else if ('AlterObjectSchemaStmt' in node) {
    const { relation, newschema = '' } = node.AlterObjectSchemaStmt;
    const table = relation && catalogue.findTable(nameOf(relation));
    if (table) renameTable(catalogue, table, `${newschema}.${withoutSchema(table.name)}`);
  } else if ('IndexStmt' in node) createIndex(replay, node.IndexStmt);
  else if ('CommentStmt' in node) comment(replay, node.CommentStmt);
  else return false;
  return true;
}

/** A migration's temporary table is gone when it ends. */
function isScratch({ script }: Replay, relation: RangeVar | undefined): boolean {
  return script.role === 'migration' && relation?.relpersistence === 't';
}

function applyToOtherObject(replay: Replay, node: Node): void {
  const { catalogue } = replay;
  const { types } = catalogue.objects;
  if ('RenameStmt' in node) rename(replay, node.RenameStmt);
  else if ('DropStmt' in node) drop(replay, node.DropStmt);
  else if ('CreateFunctionStmt' in node) createFunction(replay, node.CreateFunctionStmt);
  else if ('CreateTrigStmt' in node) createTrigger(replay, node.CreateTrigStmt);
  else if ('CreatePolicyStmt' in node) createPolicy(replay, node.CreatePolicyStmt);
  else if ('AlterPolicyStmt' in node) {
    if (node.AlterPolicyStmt.qual) createPolicy(replay, node.AlterPolicyStmt);
  } else if ('AlterEnumStmt' in node) alterEnum(replay, node.AlterEnumStmt);
  else if ('CreateEnumStmt' in node) {
    const { typeName, vals } = node.CreateEnumStmt;
    types.set(lastName(typeName), { type: 'enum', values: stringsOf(vals) });
  } else if ('CreateDomainStmt' in node) {
    const { domainname, typeName, constraints } = node.CreateDomainStmt;
    const checks = allOf('Constraint', constraints).filter(
      ({ contype }) => contype === 'CONSTR_CHECK',
    );
    const values = allowedByCheck(replay, checks[0]?.raw_expr);
    types.set(
      lastName(domainname),
      values ? { type: 'enum', values } : typeOf(catalogue, typeName),
    );
  } else if ('CreatePublicationStmt' in node) {
    const {
      pubname = '',
      pubobjects,
      for_all_tables: isForAll = false,
    } = node.CreatePublicationStmt;
    publish(replay, pubname, allOf('PublicationObjSpec', pubobjects), isForAll);
  } else if ('AlterPublicationStmt' in node) {
    const { pubname = '', pubobjects, action } = node.AlterPublicationStmt;
    const specs = allOf('PublicationObjSpec', pubobjects);
    if (action === 'AP_SetObjects') dropPublication(catalogue, pubname);
    if (action !== 'AP_DropObjects') publish(replay, pubname, specs, false);
    else {
      for (const { pubtable } of specs) {
        catalogue.objects.stored.delete(
          keyOnTable('publication', pubname, nameOf(pubtable?.relation)),
        );
      }
    }
  } else if ('DoStmt' in node) replayBlock(replay, optionOf(node.DoStmt.args, 'as') ?? '');
}

/** `DO` blocks make DDL conditional. Each branch is taken. */
function replayBlock({ catalogue, script, at }: Replay, body: string): void {
  for (const { statement } of readProceduralBody(tokenize(body)).steps) {
    if (isQuery({ tokens: statement }) && script.role === 'migration') continue;
    replayStatement(startReplay(catalogue, statement, { ...script, locate: () => at }));
  }
}

function lastName(names: Node[] | undefined): string {
  return stringsOf(names).at(-1) ?? '';
}

function comment({ catalogue }: Replay, { objtype, object, comment = '' }: CommentStmt): void {
  if (objtype !== 'OBJECT_COLUMN') return;
  const path = stringsOf(itemsOf(object));
  const column = catalogue.column(catalogue.table(path.slice(0, -1).join('.')), path.at(-1) ?? '');
  if (column) column.isTagged = hasUntrustedTag(comment);
}

function alterEnum({ catalogue }: Replay, { typeName, oldVal, newVal = '' }: AlterEnumStmt): void {
  const values = catalogue.objects.types.get(lastName(typeName))?.values;
  const index = values?.indexOf(oldVal ?? newVal) ?? -1;
  values?.splice(index < 0 ? values.length : index, 1, newVal);
}

function rename(
  replay: Replay,
  { renameType, relation, object, subname = '', newname = '' }: RenameStmt,
): void {
  const { catalogue } = replay;
  const { types, routines, constraints } = catalogue.objects;
  if (renameType === 'OBJECT_TYPE') move(types, lastName(itemsOf(object)), newname);
  if (renameType === 'OBJECT_FUNCTION') {
    const name = stringsOf(allOf('ObjectWithArgs', [object])[0]?.objname).join('.');
    move(routines, routineKey(name), routineKey(name.replace(/[^.]+$/, () => newname)));
  }
  const table = relation && catalogue.findTable(nameOf(relation));
  if (!table || newname.includes(HOLE)) return;
  if (renameType === 'OBJECT_COLUMN') renameColumn(replay, table, subname, newname);
  if (renameType === 'OBJECT_TABCONSTRAINT') move(constraints.get(table), subname, newname);
  if (/^OBJECT_(?:TABLE|VIEW|MATVIEW)$/.test(renameType ?? '')) {
    renameTable(
      catalogue,
      table,
      table.name.replace(/[^.]+$/, () => storedName(replay, newname)),
    );
  }
}

function move<Value>(map: Map<string, Value> | undefined, from: string, to: string): void {
  const value = map?.get(from);
  map?.delete(from);
  if (value) map?.set(to, value);
}

function renameTable(catalogue: Catalogue, table: Table, name: string): void {
  const replaced = catalogue.findExactTable(name);
  if (replaced && replaced !== table) dropRelation(catalogue, replaced);
  catalogue.renameTable(table, name);
}

function drop(
  { catalogue, script }: Replay,
  { removeType = 'OBJECT_TABLE', objects = [], behavior }: DropStmt,
): void {
  if (script.role === 'script') return;
  const { stored, routines, uniqueIndexes } = catalogue.objects;
  for (const object of objects) {
    const path = stringsOf(itemsOf(object));
    const [name = '', owner = ''] = path.toReversed();
    if (/^OBJECT_(?:TABLE|VIEW|MATVIEW|FOREIGN_TABLE)$/.test(removeType)) {
      const table =
        catalogue.findExactTable(path.join('.')) ??
        (catalogue.dialect === 'postgres' ? undefined : catalogue.findTable(name));
      if (table && behavior === 'DROP_CASCADE') dropDependants(catalogue, table);
      if (table) dropRelation(catalogue, table);
    } else if ('ObjectWithArgs' in object) {
      const { objname, objargs, args_unspecified: isAnyOverload } = object.ObjectWithArgs;
      const key = routineKey(stringsOf(objname).join('.'));
      if (isAnyOverload) routines.delete(key);
      else {
        routines.get(key)?.delete(typesKey(allOf('TypeName', objargs).map(({ names }) => names)));
      }
    } else if (removeType === 'OBJECT_INDEX') {
      stored.delete(`index ${name}`);
      uniqueIndexes.get(name)?.();
      uniqueIndexes.delete(name);
    } else if (removeType === 'OBJECT_TRIGGER') {
      for (const table of [owner, '']) {
        stored.delete(keyOnTable('trigger', name.toLowerCase(), table));
      }
    } else if (removeType === 'OBJECT_POLICY') stored.delete(keyOnTable('policy', name, owner));
    else if (removeType === 'OBJECT_PUBLICATION') dropPublication(catalogue, name);
    else if (removeType === 'OBJECT_SCHEMA') {
      const tables = catalogue.tables().filter((table) => table.name.startsWith(`${name}.`));
      for (const table of tables) dropRelation(catalogue, table);
    }
  }
}

function dropPublication({ objects: { stored } }: Catalogue, name: string): void {
  const prefix = keyOnTable('publication', name, '');
  for (const key of stored.keys()) if (key.startsWith(prefix)) stored.delete(key);
}
