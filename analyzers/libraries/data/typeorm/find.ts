import type { Table } from '../../../schema/model.js';
import { entriesOf, fieldOf, isAbsent, isList, isOpen } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { objectOf, TRUE, UNDEFINED } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import { isObject, mayBeOn, mayBeUndefined, namesIn } from '../shared/calls.js';
import { Finder } from '../shared/finder.js';
import { defaultsOf } from './entities.js';
import { TypeOrmPrinter } from './printer.js';

/** Loads what `select` and `relations` ask for. `path` holds the tables on the way here. */
export function addSelection(finder: Finder, options: Value, path: Table[] = []): void {
  const { table, printer } = finder;
  const { host } = printer;
  const given = fieldOf(options, 'select');
  const select = asObject(given);
  const chosen = entriesOf(select).filter(
    ([field, flag]) => mayBeOn(flag) && !host.catalogue.relation(table, field),
  );
  if (isOpen(select)) finder.selectUnknown();
  else if (isAbsent(given) || mayBeUndefined(given) || chosen.length === 0) {
    finder.selectAll([], defaultsOf(table).fields);
  }
  for (const [field] of chosen) finder.select(field);

  const loadsEager =
    mayBeOn(options.fields?.get('loadEagerRelations') ?? TRUE) && !path.includes(table);
  const eager = loadsEager ? defaultsOf(table).eagerRelations : [];
  const asked = entriesOf(asObject(options.fields?.get('relations') ?? UNDEFINED));
  for (const [field, nested] of new Map([
    ...eager.map((name) => [name, TRUE] as const),
    ...asked,
  ])) {
    const relation = host.catalogue.relation(table, field);
    if (!relation || !mayBeOn(nested)) continue;
    const related = finderOf(relation.table, host);
    const inner = objectOf([
      ['select', select.fields?.get(field) ?? UNDEFINED],
      ['relations', nested],
    ]);
    addSelection(related, inner, [...path, table]);
    finder.include(field, relation.isList, related);
  }
}

export function addOrder(finder: Finder, options: Value): void {
  const columns = entriesOf(fieldOf(options, 'order')).filter(
    ([, direction]) => !isObject(direction),
  );
  finder.statement.orderBy = columns.map(([field]) => finder.column(field));
}

function finderOf(table: Table, host: DataHost): Finder {
  return new Finder(new TypeOrmPrinter(host), table);
}

/** Before 1.0, `['a', 'b.c']` may stand for `{ a: true, b: { c: true } }`. */
function asObject(value: Value): Value {
  return isList(value) ? objectOfPaths(namesIn([value]).map((path) => path.split('.'))) : value;
}

function objectOfPaths(paths: string[][]): Value {
  return objectOf(
    paths.map(([head = '']) => {
      const tails = paths.filter((path) => path[0] === head && path.length > 1);
      return [head, tails.length > 0 ? objectOfPaths(tails.map((path) => path.slice(1))) : TRUE];
    }),
  );
}
