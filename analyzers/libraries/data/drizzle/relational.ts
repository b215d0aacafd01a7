import type { Table } from '../../../schema/model.js';
import { withoutSchema } from '../../../schema/names.js';
import { chainsOf, entriesOf, fieldOf, isAbsent, isOpen } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { UNDEFINED } from '../../../values/value.js';
import type { DataHost } from '../../data-layer.js';
import { flatten, isFunction, isObject, mayBeOn } from '../shared/calls.js';
import { Finder, type Source } from '../shared/finder.js';
import { COMPARISONS, ObjectFilter } from '../shared/object-filter.js';
import { fieldsOf } from './fields.js';
import { DrizzlePrinter } from './printer.js';

/** Reads the options of `db.query.table.findMany`, or of one relation in its `with`. */
export function relationalFinder(table: Table, options: Value, host: DataHost): Finder {
  const alias = withoutSchema(table.name);
  const printer = new DrizzlePrinter(host, { table, alias });
  const finder = new Finder(printer, table, 'select', alias);
  const option = (key: string): Value => resolve(fieldOf(options, key), host);

  addColumns(finder, option('columns'));
  for (const [field, extra] of entriesOf(option('extras'))) {
    finder.select(field, printer.expression(resolve(extra, host)));
  }
  addWhere(finder, option('where'));
  const order = option('orderBy');
  finder.statement.orderBy = isObject(order)
    ? entriesOf(order).map(([field]) => finder.column(field))
    : flatten([order])
        .filter((each) => !isAbsent(each))
        .map((each) => printer.expression(each));

  for (const [field, choice] of entriesOf(option('with'))) {
    if (!mayBeOn(choice)) continue;
    const relation = host.catalogue.relation(table, field);
    const target = relation?.table ?? host.catalogue.table(field);
    const related = relationalFinder(target, isObject(choice) ? choice : UNDEFINED, host);
    finder.include(field, relation?.isList ?? true, related);
  }
  return finder;
}

function resolve(option: Value, host: DataHost): Value {
  if (!isFunction(option)) return option;
  return host.invoke(option, [host.valueAt('$fields'), host.valueAt('')]);
}

/** One column that is asked for leaves out all others; otherwise `false` leaves out its own. */
function addColumns(finder: Finder, columns: Value): void {
  const flags = entriesOf(columns);
  const chosen = flags.filter(([, flag]) => mayBeOn(flag));
  for (const [field] of chosen) finder.select(field);
  if (isOpen(columns)) finder.selectUnknown();
  else if (chosen.length === 0 && (flags.length > 0 || !isObject(columns))) {
    const left = flags.map(([field]) => field);
    finder.selectAll(left, [...fieldsOf(finder.table).keys()]);
  }
}

function addWhere(finder: Finder, where: Value): void {
  const { printer, statement } = finder;
  if (chainsOf(where).length > 0) statement.where.and(printer.condition(where));
  else {
    statement.where.and(
      new ObjectFilter(printer, { operators: COMPARISONS, special }).print(finder, where),
    );
  }
}

function special(filter: ObjectFilter, _: Source, key: string, value: Value): string | undefined {
  const { printer } = filter;
  return key === 'RAW' ? printer.condition(resolve(value, printer.host)) : undefined;
}
