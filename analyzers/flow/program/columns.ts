import type { Location } from '../../location.js';
import type { Catalogue } from '../../schema/catalogue.js';
import type { Databases } from '../../schema/databases.js';
import { type Column, columnInWords } from '../../schema/model.js';
import { trustColumnOf } from '../../schema/trust.js';
import { didYouMean, UsageError } from '../../usage-error.js';
import { hashText, mix } from '../../values/identity.js';
import { textSource } from '../../values/labels.js';
import { locationOf, type Site } from '../../values/site.js';
import type { TextSource } from '../../values/types.js';
import type { Summarised } from '../calls/frames.js';
import type { Memo } from '../calls/memo.js';

/** Which columns' text is followed. A column becomes inferred as the analysis goes. */
export class Columns {
  readonly watched = new Set<Column>();
  /** Each with a query that fills it with untrusted text. */
  readonly inferred = new Map<Column, Location>();
  private readonly labelled = new Map<Column, boolean>();
  private readonly readers = new Map<Column, Set<Summarised>>();
  /** The frames that ran a query before the schema was complete. */
  private earlyReaders: Set<Summarised> | undefined = new Set();

  constructor(
    readonly databases: Databases,
    private readonly memo: Memo,
  ) {}

  gradeOf(column: Column, catalogue: Catalogue): TextSource['grade'] | undefined {
    if (this.isLabelled(column, catalogue)) return 'declared';
    if (this.inferred.has(column)) return 'inferred';
    return this.watched.has(column) ? 'watched' : undefined;
  }

  /** `key` tells apart the queries that one wrapper runs. */
  sourceOf(column: Column, grade: TextSource['grade'], site: Site, key = 0): TextSource {
    const what = columnInWords(column);
    // A check of one row's label says nothing of the rows of another query.
    const instance = trustColumnOf(column)
      ? mix(site.id, key)
      : hashText(column.definedAt?.file ?? '');
    return textSource({ site, what, grade, column, filledAt: this.inferred.get(column) }, instance);
  }

  noteReader(column: Column, frame: Summarised): void {
    this.readers.set(column, (this.readers.get(column) ?? new Set<Summarised>()).add(frame));
  }

  label(column: Column): void {
    for (const catalogue of this.databases.all) catalogue.label(column);
  }

  watch(column: Column): void {
    this.watched.add(column);
  }

  noteQuery(frame: Summarised): void {
    this.earlyReaders?.add(frame);
  }

  invalidateReaders(): void {
    for (const frame of this.earlyReaders ?? []) this.memo.invalidate(frame);
    this.earlyReaders = undefined;
  }

  /** Asked of every column that any query returns, and fixed once the schema is complete. */
  private isLabelled(column: Column, catalogue: Catalogue): boolean {
    if (this.earlyReaders || column.table.isOpen) return catalogue.isLabelled(column);
    const isLabelled = this.labelled.get(column) ?? catalogue.isLabelled(column);
    this.labelled.set(column, isLabelled);
    return isLabelled;
  }

  /** After an edit. Every source of the column holds this one location, so it is changed in place. */
  moveFilling(column: Column, site: Site): void {
    const at = this.inferred.get(column);
    if (at) Object.assign(at, locationOf(site));
  }

  /** Tells whether that is news. */
  infer(column: Column, filledAt: Location): boolean {
    if (this.inferred.has(column)) return false;
    this.inferred.set(column, filledAt);
    for (const reader of this.readers.get(column) ?? []) this.memo.invalidate(reader);
    return true;
  }
}

/** The columns of that name in each database. With no schema in sight, the name is trusted. */
export function columnsNamed(databases: Databases, name: string, where: string): Column[] {
  const split = name.lastIndexOf('.');
  const [tableName, columnName] = [name.slice(0, split), name.slice(split + 1)];
  const found = databases.all.flatMap((catalogue) => {
    const hasSchema = catalogue.tables().some(({ isOpen }) => !isOpen);
    const table = hasSchema ? catalogue.findTable(tableName) : catalogue.table(tableName);
    return (table && catalogue.column(table, columnName)) ?? [];
  });
  if (split > 0 && found.length > 0) return found;
  const names = databases.all
    .flatMap((it) => it.tables())
    .flatMap((table) => table.columns.map((it) => `${table.name}.${it.name}`));
  throw new UsageError(
    `${where} "${name}", but no table has that column.${didYouMean(name, names)}`,
  );
}
