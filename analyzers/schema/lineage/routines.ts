import type { Routine, RoutineStep } from '../ddl/objects.js';
import type { Condition, Query, Shape, Table } from '../model.js';
import {
  field,
  renamed,
  type Rows,
  rowShape,
  rowsOf,
  rowsOfShape,
  tableRows,
  unionOf,
} from './rows.js';
import type { Analysis, Scope } from './scope.js';
import { cell, either, flatten } from './shapes.js';
import { Usage } from './usage.js';

export type Arguments<Param> = (name: string, position: number) => Shape<Param>;

const MAX_CALL_DEPTH = 6;

/** The overloads that can take this many arguments. */
export function routinesFor<Param>(scope: Scope<Param>, name: string, count?: number): Routine[] {
  const all = scope.catalogue.objects.routinesNamed(name);
  const exact = all.filter(({ inputs }) => inputs.length === count);
  return exact.length > 0 ? exact : all;
}

/** Runs a routine's body in the caller's statement. A trigger's also has the row of `table`. */
export function invoke<Param>(
  scope: Scope<Param>,
  routine: Routine,
  args: Arguments<Param>,
  table?: Table,
): Rows<Param> {
  const values = routine.inputs.map((name, position) => args(name, position));
  if (scope.callers.includes(routine.name) || scope.callers.length >= MAX_CALL_DEPTH) {
    if (!scope.callers.includes(routine.name)) scope.usage.gap ??= 'SQL functions nest too deeply';
    return rowsOf([field(routine.name, either(values))]);
  }
  scope.usage.followsSchema = true;
  const run = new Invocation(scope, routine, values, table);
  for (const step of routine.steps()) run.take(step);
  return run.result();
}

class Invocation<Param> {
  private readonly variables = new Map<string, Shape<Param>>();
  private readonly results: Rows<Param>[] = [];
  /** What the checks that have been passed prove. */
  private readonly guards: Condition<Param>[] = [];

  constructor(
    private readonly caller: Scope<Param>,
    private readonly routine: Routine,
    private readonly values: Shape<Param>[],
    private readonly table: Table | undefined,
  ) {
    const { inputs, outputs, locals } = routine;
    for (const name of [...outputs, ...locals()]) this.variables.set(name.toLowerCase(), cell());
    inputs.forEach((name, index) =>
      this.variables.set(name.toLowerCase(), values[index] ?? cell()),
    );
    if (!table) return;
    for (const name of ['new', 'old']) this.variables.set(name, rowShape(tableRows(table)));
    caller.usage.tables.add(table);
  }

  take({ parsed, into, use }: RoutineStep): void {
    const { caller, routine, variables, values } = this;
    const analyses = caller.walk.analyseParsed({
      ...caller,
      parsed,
      argument: (at) => (typeof at === 'number' ? values[at] : undefined) ?? cell(),
      variables,
      bindings: undefined,
      callers: [...caller.callers, routine.name],
    });
    for (const analysis of analyses) {
      const { rows } = analysis;
      this.record(analysis, into.length > 0 || use === 'result');
      if (use === 'guard') this.guards.push(...rows.conditions);
      if (use === 'result') {
        this.results.push({ ...rows, conditions: [...this.guards, ...rows.conditions] });
      }
      into.forEach((name, index) => {
        const isRecord = into.length === 1 && rows.fields.length + 2 * rows.open.length > 1;
        this.assign(
          name.toLowerCase(),
          isRecord ? rowShape(rows) : (rows.fields[index]?.shape ?? cell()),
        );
      });
    }
  }

  result(): Rows<Param> {
    const { name, outputs, returnType } = this.routine;
    const declared = returnType ? this.caller.catalogue.findTable(returnType) : undefined;
    const names = outputs.length > 0 ? outputs : (declared?.columns.map((one) => one.name) ?? []);
    const results = this.results.map((rows) => {
      const [only, ...others] = rows.fields;
      const isRecord = only?.shape.kind === 'row' && others.length === 0 && names.length > 1;
      if (isRecord) return { ...rowsOfShape(only.shape, name), conditions: rows.conditions };
      if (rows.open.length > 0) return rows;
      return renamed(rows, names.length === 0 && others.length === 0 ? [name] : names);
    });
    const assigned = outputs.map((one) =>
      field(one, this.variables.get(one.toLowerCase()) ?? cell<Param>()),
    );
    if (results.length === 0 || assigned.some(({ shape }) => flatten(shape).origins.length > 0)) {
      results.push({ ...rowsOf(assigned), conditions: this.guards });
    }
    return results.reduce(unionOf);
  }

  private record({ usage, rows }: Analysis<Param>, isResultKept: boolean): void {
    const caller = this.caller.usage;
    caller.calls.push(...usage.calls);
    const conditions = [...this.guards, ...rows.conditions];
    // What is neither kept nor written leaves the routine another way, as through pg_notify.
    const isSent = !isResultKept && usage.operation === 'select';
    const query: Query<Param> = usage.toQuery(isSent ? rowShape(rows) : undefined, conditions);
    const isWrite = query.operation !== 'select' && query.operation !== 'other';
    if (isWrite) caller.calls.push(query);
    caller.include(query);
  }

  private assign(name: string, shape: Shape<Param>): void {
    const [variable = '', member] = name.split('.');
    if (variable === 'new' && member && this.table) {
      const usage = new Usage<Param>();
      usage.operation = 'update';
      usage.tables.add(this.table);
      usage.read(shape, false);
      const column = this.caller.catalogue.columnEvenIfUndeclared(this.table, member);
      usage.writes.push({ column, value: flatten(shape) });
      this.caller.usage.calls.push(usage.toQuery(undefined, []));
      return;
    }
    const value: Shape<Param> = member
      ? { kind: 'row', fields: new Map([[member, shape]]), open: [] }
      : shape;
    this.variables.set(variable, either([this.variables.get(variable) ?? cell(), value]));
  }
}
