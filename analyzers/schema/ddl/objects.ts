import type { Gap, Location } from '../../location.js';
import type { Column, Query, Statement, Table } from '../model.js';
import { withoutDefaultSchema } from '../names.js';
import type { Parsed } from '../sql/parse.js';
import type { BodyStep } from '../sql/routine-body.js';
import type { View } from './view.js';

export interface RoutineStep extends Omit<BodyStep, 'statement'> {
  parsed: Parsed;
}

/** A function, a procedure or a trigger's body. Most are replaced, so bodies are parsed late. */
export interface Routine {
  name: string;
  /** '' for a parameter with no name. */
  inputs: string[];
  outputs: string[];
  returnType?: string;
  locals: () => string[];
  steps: () => RoutineStep[];
  at: Location;
}

/** Anything but a view or a routine that reads columns: a trigger, a policy, an index, a job. */
export interface StoredStatement {
  kind: Statement['kind'];
  name?: string;
  at: Location;
  /** It goes when this table does. */
  owner?: Table;
  queries: () => Query<never>[];
}

export type UserType = Pick<Column, 'type' | 'values'>;

/** What a database holds besides its tables. */
export class DatabaseObjects {
  readonly views = new Map<Table, View>();
  /** The views that select from a table or view. */
  readonly dependants = new Map<Table, Set<Table>>();
  /** By name, then by the types of their parameters. */
  readonly routines = new Map<string, Map<string, Routine>>();
  /** Enums and domains, by name without a schema. */
  readonly types = new Map<string, UserType>();
  /** By kind and name, so that DDL can replace or drop them. */
  readonly stored = new Map<string, StoredStatement>();
  /** How to undo each named constraint of a table. */
  readonly constraints = new Map<Table, Map<string, () => void>>();
  readonly uniqueIndexes = new Map<string, () => void>();
  readonly unparsed: { parsed: Parsed; gap: Gap }[] = [];
  private unnamed = 0;

  routinesNamed(name: string): Routine[] {
    return [...(this.routines.get(routineKey(name))?.values() ?? [])];
  }

  /** The columns of an enum type share its list of values. */
  isEnumType(values: string[] | undefined): boolean {
    return [...this.types.values()].some((type) => type.values === values);
  }

  store(statement: StoredStatement, key = String(this.unnamed++)): void {
    this.stored.set(key, statement);
  }
}

export function routineKey(name: string): string {
  return withoutDefaultSchema(name).toLowerCase();
}
