import type { Catalogue } from '../catalogue.js';
import { HOLE, type Bind, type Shape, type Table } from '../model.js';
import { allNamed, NAME_MATCHES, type NameMatch } from '../names.js';
import type { Parsed } from '../sql/parse.js';
import { columnField, concatRows, rowShape, rowsOf, rowsOfShape, type Rows } from './rows.js';
import { asPossible, cell, combine, either } from './shapes.js';
import type { Usage } from './usage.js';

/** An item of `FROM`. */
export interface Source<Param> {
  name: string;
  rows: Rows<Param>;
  table?: Table;
}

export interface From<Param> {
  sources: Source<Param>[];
  /** What `*` stands for. */
  rows: Rows<Param>;
}

/** The names that an expression can see, and where what it touches is recorded. */
export interface Scope<Param> {
  catalogue: Catalogue;
  parsed: Parsed;
  usage: Usage<Param>;
  /** What a placeholder holds. */
  argument(placeholder: number | string): Shape<Param>;
  bind: Bind<Param>;
  /** The `FROM` of this query, then those of the queries around it. */
  levels: From<Param>[];
  commonTables: ReadonlyMap<string, Rows<Param>>;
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

/** An unknown piece of a select list may return any column in sight. */
export function possibleRows<Param>(scope: Scope<Param>, qualifier?: string): Rows<Param> {
  const { fields, open } = rowsCalled(scope, qualifier);
  const possible = fields.map((field) => ({ ...field, shape: asPossible(field.shape) }));
  const rows = { fields: possible, open, conditions: [] };
  scope.usage.read(rowShape(rows), true);
  scope.usage.gap ??= 'a part of what the query returns is not known';
  return rows;
}

export function resolveHole<Param>(scope: Scope<Param>, qualifier?: string): Shape<Param> {
  if (scope.purpose === 'filter') return cell();
  if (scope.purpose === 'write') return cell({ params: scope.bind(HOLE) });
  return cell(combine([rowShape(possibleRows(scope, qualifier))]));
}

/** A field of these rows; of open tables, one that they may have. */
export function fieldOf<Param>(
  scope: Scope<Param>,
  rows: Rows<Param>,
  name: string,
): Shape<Param> | undefined {
  for (const match of NAME_MATCHES) {
    const shape = knownField(rows, name, match);
    if (shape) return shape;
  }
  return guessedField(scope, rows.open, name);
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
  const sources = scope.levels.flatMap((level) => level.sources);
  const named = sources.find((source) => source.name.toLowerCase() === name.toLowerCase());
  if (named) return named;
  // ORMs call a table by its own name or by theirs.
  const table = scope.catalogue.findTable(name);
  return table && sources.find((source) => source.table === table);
}

function resolveBare<Param>(scope: Scope<Param>, name: string): Shape<Param> {
  const [exactly, ignoringCase, loosely] = NAME_MATCHES;
  const inLevels = (matches: NameMatch[]): Shape<Param> | undefined => {
    for (const { rows } of scope.levels) {
      for (const match of matches) {
        const shape = knownField(rows, name, match);
        if (shape) return shape;
      }
    }
    return undefined;
  };
  const wholeRow = (): Shape<Param> | undefined => {
    const source = scope.levels.flatMap(({ sources }) => sources).find((one) => one.name === name);
    return source && rowShape(source.rows);
  };
  const innermostOpen = scope.levels.findIndex(({ rows }) => rows.open.length > 0);
  const open = scope.levels[innermostOpen]?.rows.open ?? [];
  // An open table in a subquery may hide a column of the query around it.
  const inner = innermostOpen < 0 ? scope.levels : scope.levels.slice(0, innermostOpen + 1);
  if (inner.length < scope.levels.length) {
    return resolveBare({ ...scope, levels: inner }, name);
  }
  return (
    inLevels([exactly, ignoringCase]) ??
    scope.variables.get(name.toLowerCase()) ??
    wholeRow() ??
    inLevels([loosely]) ??
    guessedField(scope, open, name) ??
    undeclaredField(scope, scope.levels[0]?.sources ?? [], name)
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
  const shape = fieldOf(scope, rowsCalled(scope, qualifier), name);
  return shape ?? undeclaredField(scope, source ? [source] : [], name);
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
  open: readonly Table[],
  name: string,
): Shape<Param> | undefined {
  const columns = open.flatMap((table) => catalogue.column(table, name) ?? []);
  const shapes = columns.map((column) => columnField<Param>(column).shape);
  return shapes.length < 2 ? shapes[0] : asPossible(either(shapes));
}

function undeclaredField<Param>(
  { catalogue, callers }: Scope<Param>,
  sources: readonly Source<Param>[],
  name: string,
): Shape<Param> {
  const table = sources.length === 1 ? sources[0]?.table : undefined;
  // A routine has variables of its own, such as `found`.
  if (table?.kind !== 'table' || callers.length > 0) return cell();
  return columnField<Param>(catalogue.columnEvenIfUndeclared(table, name)).shape;
}
