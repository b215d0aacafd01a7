import type { Site } from '../../../values/site.js';
import type { DataHost, SchemaRole } from '../../data-layer.js';
import { lastCall, type Chain } from './calls.js';
import { literal, quote, quotePath } from './syntax.js';

/** A step of a migration, which gives its DDL. It is never applied on the way down. */
export function migrates(print: (chain: Chain, host: DataHost) => string[]): SchemaRole {
  return {
    is: 'schema',
    define(chain, host) {
      const call = lastCall(chain);
      if (!call || isInDownMigration(call.site)) return;
      for (const ddl of print(chain, host)) host.catalogue.execute(ddl, host.locate(call.site));
    },
  };
}

function isInDownMigration({ file, start, end }: Site): boolean {
  return file.module.functions.some(
    (def) => def.name === 'down' && def.start <= start && end <= def.end,
  );
}

/** Prints changes to one table. A new table is made empty and then altered, so both share them. */
export class TableChanges {
  readonly statements: string[] = [];
  private readonly table: string;

  constructor(name: string) {
    this.table = quotePath(name);
  }

  create(): void {
    this.statements.push(`CREATE TABLE IF NOT EXISTS ${this.table} ()`);
  }

  drop(kind: 'TABLE' | 'VIEW'): void {
    this.statements.push(`DROP ${kind} IF EXISTS ${this.table}`);
  }

  createView(query: string, columns: string[]): void {
    const names = columns.length > 0 ? list(columns) : '';
    this.statements.push(`CREATE OR REPLACE VIEW ${this.table} ${names} AS ${query}`);
  }

  rename(name: string): void {
    this.alter(`RENAME TO ${quote(name)}`);
  }

  addColumn(column: string, type: string): void {
    this.alter(`ADD COLUMN IF NOT EXISTS ${quote(column)} ${type}`);
  }

  dropColumn(column: string): void {
    this.alter(`DROP COLUMN IF EXISTS ${quote(column)}`);
  }

  renameColumn(column: string, name: string): void {
    this.alter(`RENAME COLUMN ${quote(column)} TO ${quote(name)}`);
  }

  setType(column: string, type: string): void {
    this.alter(`ALTER COLUMN ${quote(column)} TYPE ${type}`);
  }

  setDefault(column: string, value: string | undefined): void {
    if (value !== undefined) {
      this.alter(`ALTER COLUMN ${quote(column)} SET DEFAULT ${literal(value)}`);
    }
  }

  addKey(columns: string[]): void {
    if (columns.length > 0) this.alter(`ADD UNIQUE ${list(columns)}`);
  }

  addForeignKey(columns: string[], target: string): void {
    if (target !== '') {
      this.alter(`ADD FOREIGN KEY ${list(columns)} REFERENCES ${quotePath(target)}`);
    }
  }

  addCheck(condition: string): void {
    this.alter(`ADD CHECK (${condition})`);
  }

  allowOnly(column: string, values: string[]): void {
    if (values.length > 0) this.addCheck(`${quote(column)} IN (${values.map(literal).join(', ')})`);
  }

  comment(column: string, text: string): void {
    this.statements.push(`COMMENT ON COLUMN ${this.table}.${quote(column)} IS ${literal(text)}`);
  }

  private alter(change: string): void {
    this.statements.push(`ALTER TABLE ${this.table} ${change}`);
  }
}

/** The table of `table.column`. */
export function tablePart(reference: string): string {
  return reference.split('.').slice(0, -1).join('.');
}

function list(columns: string[]): string {
  return `(${columns.map(quote).join(', ')})`;
}
