import { HOLE } from '../../../schema/model.js';
import { allOf, anyOf, quote } from './syntax.js';

export type Operation = 'select' | 'insert' | 'update' | 'delete';

/** By column name: the expression that is stored. */
export type Assignments = Map<string, string>;

/** The clauses of one statement, gathered in any order and printed as Postgres. */
export class Statement {
  readonly ctes: string[] = [];
  isRecursive = false;
  /** The first is the table that a write changes. */
  readonly from: string[] = [];
  readonly joins: { kind: string; source: string; on: string }[] = [];
  readonly rawJoins: string[] = [];
  /** What is selected, or what a write returns. */
  outputs: string[] = [];
  readonly where = new Filter();
  readonly having = new Filter();
  readonly groupBy: string[] = [];
  orderBy: string[] = [];
  readonly unions: string[] = [];
  readonly assignments: Assignments = new Map();
  /** What an insert stores in a row that is there already. */
  readonly onConflict: Assignments = new Map();
  insertSelect: { columns: string[]; query: string } | undefined;

  constructor(public operation: Operation = 'select') {}

  /** `method` is a builder's name for the join, such as `leftJoinLateral`. */
  join(method: string, source: string, on: string): void {
    const side = /left|right|full/i.exec(method)?.[0] ?? 'inner';
    const lateral = /lateral|apply/i.test(method) ? ' LATERAL' : '';
    this.joins.push({ kind: `${side.toUpperCase()} JOIN${lateral}`, source, on });
  }

  print(): string {
    return clause(this.isRecursive ? 'WITH RECURSIVE' : 'WITH', this.ctes) + this.printBody();
  }

  private printBody(): string {
    if (this.operation === 'select') return this.printSelect();
    const body = this.operation === 'insert' ? this.printInsert() : this.printChange();
    return body + clause('RETURNING', this.outputs);
  }

  private printSelect(): string {
    const joins = this.joins.map(({ kind, source, on }) => `${kind} ${source} ON ${on || 'TRUE'} `);
    const select = [
      clause('SELECT', this.outputs.length > 0 ? this.outputs : ['1']),
      clause('FROM', this.from),
      ...joins,
      ...this.rawJoins.map((join) => `${join} `),
      clause('WHERE', [this.where.print()]),
      clause('GROUP BY', this.groupBy),
      clause('HAVING', [this.having.print()]),
      clause('ORDER BY', this.orderBy.map(withoutDirection)),
    ].join('');
    if (this.unions.length === 0) return select;
    return [...(this.from.length > 0 ? [`(${select})`] : []), ...this.unions].join(' UNION ALL ');
  }

  private printInsert(): string {
    const columns = this.insertSelect?.columns ?? [...this.assignments.keys()];
    const names = columns.length > 0 ? `(${columns.map(quote).join(', ')})` : '';
    const values = names ? `VALUES (${[...this.assignments.values()].join(', ')})` : undefined;
    const source = this.insertSelect?.query ?? values ?? 'DEFAULT VALUES';
    const conflict = clause('ON CONFLICT DO UPDATE SET', printAssignments(this.onConflict));
    return `INSERT INTO ${this.from[0] ?? HOLE} ${names} ${source} ${conflict}`;
  }

  /** An update that names no column is not SQL, so it is printed as a delete of the same rows. */
  private printChange(): string {
    const [target = HOLE, ...others] = [...this.from, ...this.joins.map(({ source }) => source)];
    const where = allOf([...this.joins.map(({ on }) => on), this.where.print()]);
    const set = clause('SET', printAssignments(this.assignments));
    const head = set
      ? `UPDATE ${target} ${set}${clause('FROM', others)}`
      : `DELETE FROM ${target} ${clause('USING', others)}`;
    return head + clause('WHERE', [where]);
  }
}

/** Conditions that are added one by one, where `AND` binds tighter than `OR`. */
export class Filter {
  private alternatives: string[][] = [[]];

  and(condition: string): void {
    this.alternatives.at(-1)?.push(condition);
  }

  or(condition: string): void {
    this.alternatives.push([condition]);
  }

  clear(): void {
    this.alternatives = [[]];
  }

  print(): string {
    return anyOf(this.alternatives.map(allOf));
  }
}

function clause(keyword: string, items: string[]): string {
  const given = items.filter(Boolean);
  return given.length > 0 ? `${keyword} ${given.join(', ')} ` : '';
}

function printAssignments(assignments: Assignments): string[] {
  return [...assignments].map(([column, value]) => `${quote(column)} = ${value}`);
}

/** A fragment may bring its direction into an expression, where it does not parse. */
function withoutDirection(key: string): string {
  return key.replace(/\s+(?:asc|desc|nulls\s+(?:first|last))\b/gi, '');
}
