import type { Column, Table } from './model.js';
import { findNamed, looseName, withoutDefaultSchema, withoutSchema } from './names.js';

/** The tables and views of one database, by name. */
export class Tables {
  private readonly live = new Set<Table>();
  private readonly dropped = new Map<string, Table>();
  private readonly byLooseName = new Map<string, Set<Table>>();
  private readonly undeclared = new Map<Table, Column[]>();
  /** Grows with every change, so that what is worked out from the tables can be kept until then. */
  revision = 0;
  /** How many of those changes only added a table or column that a query named. */
  guesses = 0;

  tables(): Table[] {
    return [...this.live];
  }

  /** By database name, then ORM alias, then ignoring case, then ignoring the schema. */
  findTable(qualifiedName: string): Table | undefined {
    const name = withoutDefaultSchema(qualifiedName);
    const candidates = this.namesakes(name);
    const bareName = withoutSchema(name);
    if (bareName !== name) {
      const defined = candidates.filter((table) => !table.isOpen);
      return findNamed(candidates, name) ?? findNamed(defined, bareName);
    }
    return findNamed(candidates, name) ?? candidates.find((table) => !table.isOpen);
  }

  /** By database name alone, as DDL means it. */
  findExactTable(qualifiedName: string): Table | undefined {
    const name = withoutDefaultSchema(qualifiedName);
    return this.namesakes(name).find((table) => table.name === name);
  }

  /** Makes an open table when there is none of that name. */
  table(name: string): Table {
    const known = this.findTable(name);
    if (known) return known;
    this.guesses++;
    return this.addTable(name);
  }

  addTable(name: string): Table {
    const table: Table = {
      name: withoutDefaultSchema(name),
      aliases: [],
      kind: 'table',
      columns: [],
      isOpen: true,
      uniqueKeys: [],
      language: 'other',
    };
    this.live.add(table);
    this.index(table, table.name);
    return table;
  }

  addAlias(table: Table, alias: string): void {
    if (alias === table.name || table.aliases.includes(alias)) return;
    table.aliases.push(alias);
    this.index(table, alias);
  }

  renameTable(table: Table, name: string): void {
    this.unindex(table);
    table.name = withoutDefaultSchema(name);
    for (const known of [table.name, ...table.aliases]) this.index(table, known);
  }

  dropTable(table: Table): void {
    this.unindex(table);
    this.live.delete(table);
    if (table.kind === 'table') this.dropped.set(table.name, table);
  }

  /** A script that resets a database may lie among its migrations, and not have been run. */
  restoreTable(name: string): void {
    const table = this.dropped.get(withoutDefaultSchema(name));
    if (!table || this.findTable(name)) return;
    this.live.add(table);
    for (const known of [table.name, ...table.aliases]) this.index(table, known);
  }

  isLive(table: Table): boolean {
    return this.live.has(table);
  }

  /** By database name, then ORM alias, then ignoring case, then camelCase against snake_case. */
  findColumn(table: Table, name: string): Column | undefined {
    return findNamed(table.columns, name);
  }

  /** Adds a column of unknown type when the table is open. */
  column(table: Table, name: string): Column | undefined {
    const known = this.findColumn(table, name);
    if (known || !table.isOpen) return known;
    this.guesses++;
    return this.addColumn(table, name);
  }

  /** A query may be ahead of the schema. Such a column is not in `table.columns`, nor in `*`. */
  columnEvenIfUndeclared(table: Table, name: string): Column {
    const others = this.undeclared.get(table) ?? [];
    const known = this.column(table, name) ?? findNamed(others, name);
    if (known) return known;
    const column = newColumn(table, name);
    this.undeclared.set(table, [...others, column]);
    return column;
  }

  addColumn(table: Table, name: string): Column {
    const column = newColumn(table, name);
    table.columns.push(column);
    this.revision++;
    return column;
  }

  private namesakes(name: string): Table[] {
    return [...(this.byLooseName.get(keyOf(name)) ?? [])];
  }

  private index(table: Table, name: string): void {
    const key = keyOf(name);
    this.byLooseName.set(key, (this.byLooseName.get(key) ?? new Set<Table>()).add(table));
    this.revision++;
  }

  private unindex(table: Table): void {
    for (const name of [table.name, ...table.aliases]) {
      this.byLooseName.get(keyOf(name))?.delete(table);
    }
    this.revision++;
  }
}

function keyOf(name: string): string {
  return looseName(withoutSchema(name));
}

function newColumn(table: Table, name: string): Column {
  return { table, name, aliases: [], type: 'unknown', isTagged: false, bounds: {} };
}
