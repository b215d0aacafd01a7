import type { Table } from '../../../schema/model.js';
import { entriesOf, fieldOf, isAbsent, isOpen } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { UNDEFINED } from '../../../values/value.js';
import {
  flatten,
  isObject,
  isSurelyOn,
  mayBeOn,
  mayBeUndefined,
  namesIn,
} from '../shared/calls.js';
import { Finder, someRelated, type Source } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import type { Printer } from '../shared/printer.js';
import { allOf, compare } from '../shared/syntax.js';
import { printWhere, relationOf } from './filter.js';

const AGGREGATES = ['count', 'sum', 'avg', 'min', 'max'];

/** Adds the arguments that pick and sort rows. */
export function addFilters(finder: Finder, args: Value): void {
  const { statement, printer } = finder;
  statement.where.and(printWhere(printer, finder, fieldOf(args, 'where')));
  statement.where.and(printer.optional(printWhere(printer, finder, listed(args, 'cursor'))));
  statement.orderBy.push(
    ...sortKeys(printer, finder, listed(args, 'orderBy')),
    ...namesIn([listed(args, 'distinct')]).map((field) => finder.column(field)),
  );
}

/** Rows may be sorted by a column of a related row. */
function sortKeys(printer: Printer, source: Source, order: Value): string[] {
  const { catalogue } = printer.host;
  return flatten([order])
    .flatMap(entriesOf)
    .flatMap(([field, direction]) => {
      const related = catalogue.relation(source.table, field)?.table;
      if (related) {
        return someRelated(source, related, field, (child) =>
          allOf(sortKeys(printer, child, direction).map((key) => compare(key, '!=', 'NULL'))),
        );
      }
      const isColumn = catalogue.findColumn(source.table, field) !== undefined;
      return isColumn ? printer.column(source.table, source.alias, field) : [];
    });
}

/** Adds `select`, `include` and `omit`. `omitted` is the client's own `omit`, by model. */
export function addSelection(finder: Finder, args: Value, omitted: Value): void {
  const select = fieldOf(args, 'select');
  if (isOpen(select)) finder.selectUnknown();
  else if (isAbsent(select) || mayBeUndefined(select)) {
    finder.selectAll(omittedFields(finder.table, listed(args, 'omit'), omitted));
  }
  for (const [field, choice] of entriesOf(select)) {
    if (mayBeOn(choice)) addField(finder, field, choice, omitted, isObject(choice));
  }
  for (const [field, choice] of entriesOf(listed(args, 'include'))) {
    if (mayBeOn(choice)) addField(finder, field, choice, omitted, true);
  }
}

/** Adds the results of `aggregate` and `groupBy`, named by their path in the row. */
export function addAggregates(finder: Finder, args: Value): void {
  for (const field of namesIn([listed(args, 'by')])) finder.select(field);
  for (const name of AGGREGATES) {
    const choice = listed(args, `_${name}`);
    if (isSurelyOn(choice)) finder.select(`_${name}`, 'count(*)');
    for (const [field] of entriesOf(choice)) {
      finder.select(
        `_${name}.${field}`,
        `${name}(${field === '_all' ? '*' : finder.column(field)})`,
      );
    }
  }
}

/** An argument that the program is seen to give. */
export function listed(args: Value, key: string): Value {
  return args.fields?.get(key) ?? UNDEFINED;
}

function addField(
  finder: Finder,
  field: string,
  choice: Value,
  omitted: Value,
  looksRelated: boolean,
): void {
  const { host } = finder.printer;
  if (field === '_count') {
    finder.select(field, 'count(*)');
    return;
  }
  const relation = looksRelated
    ? relationOf(finder.table, field, host)
    : host.catalogue.relation(finder.table, field);
  if (!relation) {
    finder.select(field);
    return;
  }
  const related = new Finder(new FragmentPrinter(host), relation.table);
  const args = isObject(choice) ? choice : UNDEFINED;
  addFilters(related, args);
  addSelection(related, args, omitted);
  finder.include(field, relation.isList, related);
}

function omittedFields(table: Table, omit: Value, byModel: Value): string[] {
  const names = [table.name, ...table.aliases].map((name) => name.toLowerCase());
  const byClient = entriesOf(byModel)
    .filter(([model]) => names.includes(model.toLowerCase()))
    .flatMap(([, fields]) => entriesOf(fields));
  const flags = new Map([...byClient, ...entriesOf(omit)]);
  return [...flags].filter(([, flag]) => isSurelyOn(flag)).map(([field]) => field);
}
