import type { Constraint, Node } from 'libpg-query';
import { addUniqueKey } from '../define.js';
import { conditionsOf } from '../lineage/conditions.js';
import { tableRows } from '../lineage/rows.js';
import { fromSources, within, type Scope } from '../lineage/scope.js';
import { newScope } from '../lineage/statement.js';
import type { Column, Condition, Table } from '../model.js';
import { withoutSchema } from '../names.js';
import { nameOf, stringsOf } from '../sql/nodes.js';
import { locateNode, type Replay } from './context.js';

type Undo = () => void;

/** The scope of an expression about one row of a table. */
export function rowScope({ catalogue, parsed }: Replay, table: Table): Scope<never> {
  const scope = newScope<never>(catalogue, parsed);
  scope.usage.tables.add(table);
  return within(
    scope,
    fromSources([{ name: withoutSchema(table.name), rows: tableRows(table), table }]),
  );
}

/** `column` is the one that the constraint is written on, if any. */
export function addConstraint(
  replay: Replay,
  table: Table,
  constraint: Constraint,
  column?: Column,
): void {
  const { catalogue } = replay;
  const names = column ? [column.name] : stringsOf(constraint.keys ?? constraint.fk_attrs);
  const remember = (parts: string[], undo: Undo): void => {
    const name = constraint.conname ?? [withoutSchema(table.name), ...parts].join('_');
    const { constraints } = catalogue.objects;
    constraints.set(table, (constraints.get(table) ?? new Map<string, Undo>()).set(name, undo));
  };
  if (constraint.contype === 'CONSTR_PRIMARY') remember(['pkey'], addKey(replay, table, names));
  if (constraint.contype === 'CONSTR_UNIQUE') {
    remember([...names, 'key'], addKey(replay, table, names));
  }
  if (constraint.contype === 'CONSTR_FOREIGN') {
    const target = catalogue.table(nameOf(constraint.pktable));
    const columns = names.flatMap((name) => catalogue.column(table, name) ?? []);
    // In a compound key, a column's own key says more.
    for (const one of columns) {
      one.references = names.length > 1 ? (one.references ?? target) : target;
    }
  }
  if (constraint.contype === 'CONSTR_CHECK') {
    const scope = rowScope(replay, table);
    const conditions = conditionsOf(scope, constraint.raw_expr).map(withoutNullCase).flat();
    const undos = conditions.flatMap((condition) => applyCheck(replay, constraint, condition));
    const checked = [...scope.usage.filtered].map(({ name }) => name);
    remember([...(checked.length === 1 ? checked : []), 'check'], () => {
      for (const undo of undos) undo();
    });
  }
}

export function addKey({ catalogue }: Replay, table: Table, names: string[]): Undo {
  const key = addUniqueKey(catalogue, table, names);
  return () => {
    table.uniqueKeys = table.uniqueKeys.filter((other) => other !== key);
  };
}

/** The values that a domain's check allows. */
export function allowedByCheck(replay: Replay, check: Node | undefined): string[] | undefined {
  const standIn: Table = {
    name: '',
    aliases: [],
    kind: 'table',
    columns: [],
    isOpen: true,
    uniqueKeys: [],
    language: 'sql',
  };
  const [condition] = conditionsOf(rowScope(replay, standIn), check);
  return condition && allowedValues(condition)?.values;
}

/** `x IS NULL OR …` allows nothing more than the rest does. */
function withoutNullCase(condition: Condition<never>): Condition<never>[] {
  if (condition.kind !== 'any') return [condition];
  const alternatives = condition.alternatives.filter(
    ([first, ...rest]) =>
      rest.length > 0 ||
      first?.kind !== 'compare' ||
      first.operator !== '=' ||
      first.right.literal !== null,
  );
  return alternatives.length === 1 ? alternatives.flat() : [{ kind: 'any', alternatives }];
}

function applyCheck(replay: Replay, constraint: Constraint, condition: Condition<never>): Undo[] {
  const allowed = allowedValues(condition);
  if (allowed) {
    const { column } = allowed;
    const { type, values } = column;
    column.type = 'enum';
    column.values = allowed.values;
    return [(): void => void Object.assign(column, { type, values })];
  }
  if (condition.kind !== 'compare' || !/^[<>]/.test(condition.operator)) return [];
  const at = locateNode(replay, constraint.location);
  const [smaller, larger] = condition.operator.startsWith('<')
    ? [condition.left, condition.right]
    : [condition.right, condition.left];
  const limited = [
    ...smaller.origins.map(({ column }) => [column, 'upper'] as const),
    ...larger.origins.map(({ column }) => [column, 'lower'] as const),
  ];
  // A limit on the length of a text is not one on its value.
  return limited
    .filter(([column]) => column.type !== 'text')
    .map(([{ bounds }, side]) => {
      const before = bounds[side];
      bounds[side] = at;
      return (): void => {
        bounds[side] = before;
      };
    });
}

function allowedValues(
  condition: Condition<never>,
): { column: Column; values: string[] } | undefined {
  if (condition.kind === 'compare') {
    const { operator, left, right } = condition;
    const [origin, ...others] = left.origins;
    const isPlain = origin?.carries === 'value' && others.length === 0 && left.isColumn;
    if (operator !== '=' || !isPlain || typeof right.literal !== 'string') return undefined;
    return { column: origin.column, values: [right.literal] };
  }
  const parts = condition.alternatives.map(([only, ...rest]) =>
    only && rest.length === 0 ? allowedValues(only) : undefined,
  );
  const column = parts[0]?.column;
  if (!column || parts.some((part) => part?.column !== column)) return undefined;
  return { column, values: parts.flatMap((part) => part?.values ?? []) };
}
