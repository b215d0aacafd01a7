import type { Catalogue } from '../catalogue.js';
import { rowsOf, type Rows } from '../lineage/rows.js';
import { flatten, mapOrigins } from '../lineage/shapes.js';
import { Usage } from '../lineage/usage.js';
import type { Location } from '../../location.js';
import type { Column, Query, Shape, Table } from '../model.js';

export interface ViewBody {
  rows: Rows<never>;
  query: Query<never>;
  /** The views that it selects from. */
  views: Table[];
  /** The columns that decide which rows it has. */
  filtered: ReadonlySet<Column>;
  followsSchema: boolean;
}

export interface ViewDefinition {
  at: Location;
  analyse: () => ViewBody;
  /** Where the statement makes a column. */
  locate: (location: number | undefined) => Location;
}

/** Keeps a view's columns and lineage up to date with its query. */
export class View {
  private body: ViewBody = {
    rows: rowsOf(),
    query: new Usage<never>().toQuery(undefined, []),
    views: [],
    filtered: new Set(),
    followsSchema: true,
  };
  private revision: number | undefined;
  private isRefreshing = false;

  /** A column may be renamed, while the query's output keeps its name. */
  private readonly byOutputName = new Map<string, Column>();
  private columns: Column[] = [];

  constructor(
    private readonly catalogue: Catalogue,
    readonly table: Table,
    readonly definition: ViewDefinition,
  ) {}

  query(): Query<never> {
    return this.current().query;
  }

  /** Its rows as a query sees them, and what it reads in order to choose them. */
  asSource(): { rows: Rows<never>; filters: Query<never>; followsSchema: boolean } {
    const { rows, query, filtered, followsSchema } = this.current();
    const through = <Step extends { via: string[] }>(step: Step): Step => ({
      ...step,
      via: [...step.via, this.table.name],
    });
    const fields = rows.fields.map((field, index) => {
      const column = this.columns[index];
      const { name, aliases } = column ?? field;
      return { ...field, name, aliases, column, shape: mapOrigins(field.shape, through) };
    });
    const reads = query.reads
      .filter(({ column }) => filtered.has(column))
      .map((read) => through({ ...read, implicit: true, filterOnly: true }));
    return { rows: { ...rows, fields }, filters: { ...query, reads }, followsSchema };
  }

  current(): ViewBody {
    const isFixed = !this.body.followsSchema;
    const isFresh =
      this.revision !== undefined && (isFixed || this.revision === this.catalogue.revision);
    if (isFresh || this.isRefreshing) return this.body;
    this.isRefreshing = true;
    this.body = this.definition.analyse();

    this.updateColumns();
    this.isRefreshing = false;
    this.revision = this.catalogue.revision;
    return this.body;
  }

  private updateColumns(): void {
    const { table, catalogue, definition, body, byOutputName } = this;
    this.columns = body.rows.fields.map(({ name, shape, location }) => {
      const column =
        byOutputName.get(name) ??
        table.columns.find((one) => one.name === name) ??
        catalogue.addColumn(table, name);
      byOutputName.set(name, column);
      column.definedAt = definition.locate(location);
      inherit(column, shape);
      return column;
    });
    table.columns = [...new Set(this.columns)];
    table.isOpen = body.rows.open.length > 0;
  }
}

/** Gives a column the lineage of the expression that fills it, and a plain copy its source's type. */
export function inherit(column: Column, shape: Shape<never>): void {
  const { origins } = flatten(shape);
  const values = origins
    .filter(({ carries }) => carries === 'value')
    .map((origin) => origin.column);
  const [source, ...others] = values;
  column.lineage = origins;
  if (shape.kind !== 'cell') column.type = 'json';
  else if (source && others.length === 0) {
    column.type = source.type;
    column.references = source.references;
  }
}
