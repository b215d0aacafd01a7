import type { Column, Condition, Query, Read, Shape, Table, Write } from '../model.js';
import { combine, flatten } from './shapes.js';

/** What one statement touches, gathered while it is walked. */
export class Usage<Param> {
  operation: Query<Param>['operation'] = 'select';
  target?: Table;
  gap?: string;
  /** A later change to the schema can change what it touches, even inside a view. */
  followsSchema = false;
  hasUnseenJoins = false;
  readonly tables = new Set<Table>();
  readonly views = new Set<Table>();
  readonly writes: Write<Param>[] = [];
  readonly opaqueWrites: Param[] = [];
  /** The filters of writes, which hold even if the write is in a `WITH`. */
  readonly conditions: Condition<Param>[] = [];
  /** The writes of the functions that it calls. */
  readonly calls: Query<Param>[] = [];
  /** The columns that choose, join, group or sort rows. */
  readonly filtered = new Set<Column>();
  private readonly reads = new Map<Column, Read>();

  read(shape: Shape<Param>, implicit: boolean, isFilter = false): void {
    for (const { column, via, isPossible } of flatten(shape).origins) {
      const certainty = isPossible ? 'possible' : 'certain';
      this.addRead({ column, via, implicit, certainty, filterOnly: true });
      if (isFilter) this.filtered.add(column);
    }
  }

  addRead(read: Read): void {
    const known = this.reads.get(read.column);
    const isStronger = known?.certainty === 'possible' && read.certainty === 'certain';
    if (!known || isStronger) this.reads.set(read.column, { ...read });
    else if (known.certainty === read.certainty) {
      known.implicit &&= read.implicit;
      known.filterOnly &&= read.filterOnly;
      if (read.via.length < known.via.length) known.via = read.via;
    }
  }

  /** Takes in what a view or function touches. Its result is dealt with by whoever uses it. */
  include(query: Query<Param>): void {
    for (const table of query.tables) this.tables.add(table);
    for (const read of query.reads) {
      this.addRead(read);
      this.filtered.add(read.column);
    }
    this.gap ??= query.gap;
    this.hasUnseenJoins = true;
  }

  toQuery(row: Shape<Param> | undefined, conditions: Condition<Param>[]): Query<Param> {
    const stored = this.writes.map(({ value }): Shape<Param> => ({ kind: 'cell', value }));
    const { origins } = combine(row ? [row, ...stored] : stored);
    const carried = new Set(
      origins.filter(({ carries }) => carries === 'value').map(({ column }) => column),
    );
    return {
      operation: this.operation,
      table: this.target ?? [...this.tables][0],
      tables: [...this.tables],
      row,
      reads: [...this.reads.values()].map((read) => ({
        ...read,
        filterOnly: read.filterOnly && !carried.has(read.column),
      })),
      conditions: [...new Set([...this.conditions, ...conditions])],
      hasUnseenJoins: this.hasUnseenJoins,
      writes: this.writes,
      opaqueWrites: this.opaqueWrites,
      gap: this.gap,
    };
  }
}
