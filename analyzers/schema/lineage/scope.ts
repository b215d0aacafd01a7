import type { Node } from 'libpg-query';
import { flatMap } from '../../collections.js';
import type { Catalogue } from '../catalogue.js';
import {
  type Bind,
  type Column,
  type Condition,
  HOLE,
  type Shape,
  SPLICED,
  type Table,
} from '../model.js';
import { allNamed, NAME_MATCHES, type NameMatch } from '../names.js';
import type { Parsed } from '../sql/parse.js';
import type { Token } from '../sql/tokenize.js';
import { hasAt } from '../sql/tokens.js';
import { columnField, concatRows, type Rows, rowShape, rowsOf, rowsOfShape } from './rows.js';
import { asPossible, cell, combine, either } from './shapes.js';
import type { Usage } from './usage.js';

/** An item of `FROM`. */
export interface Source<Param> {
  name: string;
  rows: Rows<Param>;
  table?: Table;
  /** What the origins of that table's columns have. */
  alias?: symbol;
  /** Of a table or view: its columns as they are now, under their own names. */
  whole?: Rows<Param>;
}

/** What a name in a view's query meant when the view was made, which renames do not change. */
export interface Binding {
  table: Table;
  /** Absent for an open table. */
  columnNames?: Map<Column | undefined, string>;
}

export interface From<Param> {
  sources: Source<Param>[];
  /** What `*` stands for. */
  rows: Rows<Param>;
}

/** SQL nests, so the parts of a statement reach the code that walks the whole through this. */
export interface Walk {
  analyseParsed<Param>(scope: Scope<Param>): Analysis<Param>[];
  rowsOfStatement<Param>(scope: Scope<Param>, node: Node | undefined): Rows<Param>;
  conditionsOf<Param>(
    scope: Scope<Param>,
    node: Node | undefined,
    holds: boolean,
  ): Condition<Param>[];
  evaluateAll<Param>(scope: Scope<Param>, nodes?: readonly (Node | undefined)[]): Shape<Param>[];
}

/** The names that an expression can see, and where what it touches is recorded. */
export interface Scope<Param> {
  walk: Walk;
  catalogue: Catalogue;
  parsed: Parsed;
  usage: Usage<Param>;
  /** What a placeholder holds. */
  argument(placeholder: number | string): Shape<Param>;
  bind: Bind<Param>;
  /** The `FROM` of this query, then those of the queries around it. */
  levels: From<Param>[];
  commonTables: ReadonlyMap<string, Rows<Param>>;
  /** In a view: what its table names are bound to. */
  bindings?: Map<string, Binding>;
  /** A routine's parameters and variables, and a trigger's `new` and `old`, in lower case. */
  variables: ReadonlyMap<string, Shape<Param>>;
  /** The routines that are being called, outermost first. */
  callers: readonly string[];
  /** What the expression is for, which decides what a hole in it may stand for. */
  purpose: 'result' | 'filter' | 'write';
}

export function fromSources<Param>(sources: Source<Param>[]): From<Param> {
  return { sources, rows: concatRows(sources.map(({ rows }) => rows)) };
}

export function within<Param>(scope: Scope<Param>, from: From<Param>): Scope<Param> {
  return { ...scope, levels: [from, ...scope.levels] };
}

export function filtering<Param>(scope: Scope<Param>): Scope<Param> {
  return { ...scope, purpose: 'filter' };
}

/** Resolves `column`, `table.column` or `table`, and records the read. */
export function resolveName<Param>(scope: Scope<Param>, path: readonly string[]): Shape<Param> {
  const name = path.at(-1) ?? '';
  const qualifier = path.at(-2);
  if (name.includes(HOLE)) return resolveHole(scope, qualifier);
  const shape =
    qualifier === undefined ? resolveBare(scope, name) : resolveQualified(scope, qualifier, name);
  scope.usage.read(shape, shape.kind === 'row', scope.purpose === 'filter');
  return shape;
}

/** Resolves `*` or `table.*`, and records the reads. */
export function resolveStar<Param>(scope: Scope<Param>, qualifier?: string): Rows<Param> {
  const rows = rowsCalled(scope, qualifier);
  scope.usage.read(rowShape(rows), true, scope.purpose === 'filter');
  return rows;
}

/** Resolves `table.*` inside an expression, where it is one value. */
export function resolveWholeRow<Param>(
  scope: Scope<Param>,
  qualifier: string | undefined,
): Shape<Param> {
  const source = qualifier === undefined ? undefined : findSource(scope, qualifier);
  const shape = source ? wholeRowOf(scope, source) : rowShape(rowsCalled(scope, qualifier));
  scope.usage.read(shape, true, scope.purpose === 'filter');
  return shape;
}

/** An unknown piece of a select list may return any column in sight. */
export function possibleRows<Param>(scope: Scope<Param>, qualifier?: string): Rows<Param> {
  const { fields, open } = rowsCalled(scope, qualifier);
  const possible = [...new Set(fields)].map((field) => ({
    ...field,
    shape: asPossible(field.shape),
  }));
  const rows = { fields: possible, open, conditions: [] };
  scope.usage.read(rowShape(rows), true);
  scope.usage.gap ??= 'a part of what the query returns is not known';
  return rows;
}

export function resolveHole<Param>(scope: Scope<Param>, qualifier?: string): Shape<Param> {
  if (scope.purpose === 'filter') {
    // With several holes, there is no telling which value fills which.
    const holes = scope.parsed.tokens.filter(({ text }) => text.includes(HOLE));
    return cell({ params: holes.length === 1 ? scope.bind(SPLICED) : [] });
  }
  if (scope.purpose === 'write') return cell({ params: scope.bind(HOLE) });
  return cell(combine([rowShape(possibleRows(scope, qualifier))]));
}

/** A field of these rows; of open tables, one that they may have. */
export function fieldOf<Param>(
  scope: Scope<Param>,
  rows: Rows<Param>,
  name: string,
  sources: Source<Param>[] = [],
): Shape<Param> | undefined {
  for (const match of NAME_MATCHES) {
    const shape = knownField(rows, name, match);
    if (shape) return shape;
  }
  return guessedField(scope, { rows, sources }, name);
}

/** Unlike a `*`, a whole row in a view gains the columns that are added later. */
function wholeRowOf<Param>({ usage }: Scope<Param>, { whole, rows }: Source<Param>): Shape<Param> {
  usage.followsSchema = true;
  return rowShape(whole ?? rows);
}

function rowsCalled<Param>(scope: Scope<Param>, qualifier: string | undefined): Rows<Param> {
  const innermost = scope.levels[0]?.rows ?? rowsOf<Param>();
  if (qualifier === undefined || qualifier.includes(HOLE)) return innermost;
  const source = findSource(scope, qualifier);
  if (source) return source.rows;
  const variable = scope.variables.get(qualifier.toLowerCase());
  if (variable) return rowsOfShape(variable, qualifier);
  scope.usage.gap ??= `the query does not say what "${qualifier}" is`;
  return rowsOf();
}

function findSource<Param>(scope: Scope<Param>, name: string): Source<Param> | undefined {
  const sources = flatMap(scope.levels, (level) => level.sources);
  const named = sources.find((source) => source.name.toLowerCase() === name.toLowerCase());
  if (named) return named;
  // ORMs call a table by its own name or by theirs.
  const table = scope.catalogue.findTable(name);
  return table && sources.find((source) => source.table === table);
}

function resolveBare<Param>(scope: Scope<Param>, name: string): Shape<Param> {
  const [exactly, ignoringCase, loosely] = NAME_MATCHES;
  // An open table in a subquery is taken to have the column, before the query around it is asked.
  const innermostOpen = scope.levels.findIndex(({ rows }) => rows.open.length > 0);
  const levels = innermostOpen < 0 ? scope.levels : scope.levels.slice(0, innermostOpen + 1);
  const inLevels = (matches: NameMatch[]): Shape<Param> | undefined => {
    for (const { rows } of levels) {
      for (const match of matches) {
        const shape = knownField(rows, name, match);
        if (shape) return shape;
      }
    }
    return undefined;
  };
  const source = flatMap(scope.levels, ({ sources }) => sources).find((one) => one.name === name);
  return (
    inLevels([exactly, ignoringCase]) ??
    scope.variables.get(name.toLowerCase()) ??
    (source && wholeRowOf(scope, source)) ??
    inLevels([loosely]) ??
    guessedField(scope, levels[innermostOpen] ?? fromSources([]), name) ??
    undeclaredField(scope, levels[0]?.sources ?? [], name)
  );
}

function resolveQualified<Param>(
  scope: Scope<Param>,
  qualifier: string,
  name: string,
): Shape<Param> {
  const source = findSource(scope, qualifier);
  const variable = source ? undefined : scope.variables.get(qualifier.toLowerCase());
  if (variable && variable.kind !== 'row') return variable;
  if (!source && !variable) {
    const parameter = scope.variables.get(name.toLowerCase());
    if (parameter && scope.callers.length > 0) return parameter;
    if (qualifier.includes(HOLE)) return resolveBare(scope, name);
    // Its join may be in a hole.
    if (scope.purpose === 'filter') return cell();
  }
  const sources = source ? [source] : [];
  const shape = fieldOf(scope, rowsCalled(scope, qualifier), name, sources);
  return shape ?? undeclaredField(scope, sources, name);
}

function knownField<Param>(
  rows: Rows<Param>,
  name: string,
  match: NameMatch,
): Shape<Param> | undefined {
  const shapes = allNamed(rows.fields, name, match).map(({ shape }) => shape);
  if (shapes.length < 2) return shapes[0];
  // A database refuses an ambiguous name, so only one of the tables really has it.
  return rows.open.length > 1 ? asPossible(either(shapes)) : either(shapes);
}

function guessedField<Param>(
  { catalogue }: Scope<Param>,
  { rows, sources }: From<Param>,
  name: string,
): Shape<Param> | undefined {
  const columns = flatMap(rows.open, (table) => catalogue.column(table, name) ?? []);
  const shapes = columns.map((column) => {
    const uses = sources.filter(({ table }) => table === column.table);
    return columnField<Param>(column, uses.length === 1 ? uses[0]?.alias : undefined).shape;
  });
  return shapes.length < 2 ? shapes[0] : asPossible(either(shapes));
}

function undeclaredField<Param>(
  { catalogue, callers, parsed }: Scope<Param>,
  sources: readonly Source<Param>[],
  name: string,
): Shape<Param> {
  // MySQL and SQLite take "text" for a string.
  const isString = ({ kind, text }: Token, index: number): boolean =>
    kind === 'quoted' && text === name && hasAt(parsed.tokens, index - 1, '=|<>|!=');
  if (catalogue.dialect !== 'postgres' && parsed.tokens.some(isString)) {
    return cell({ literal: name });
  }
  const table = sources.length === 1 ? sources[0]?.table : undefined;
  // A routine has variables of its own, such as `found`.
  if (table?.kind !== 'table' || callers.length > 0) return cell();
  return columnField<Param>(catalogue.columnEvenIfUndeclared(table, name), sources[0]?.alias).shape;
}

export interface Analysis<Param> {
  usage: Usage<Param>;
  rows: Rows<Param>;
}
