import { HOLE } from '../../../schema/model.js';
import { entriesOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import { constant, labelled, STRING } from '../../../values/value.js';
import { argument, stringArgument, stringField, type Call } from '../shared/calls.js';
import { someRelated, type Finder } from '../shared/finder.js';
import { COMPARISONS } from '../shared/object-filter.js';
import { allOf, anyOf, compare, not } from '../shared/syntax.js';
import { splitList } from './select-list.js';
import type { Embedded } from './selection.js';

const OTHER_TESTS = /^(?:is|i?likeA..Of|regex|contain|range[A-Z]|overlaps|textSearch)/;

/** The filters and sorting of one request. */
export class Filters {
  constructor(
    private readonly finder: Finder,
    private readonly embeds: Map<string, Embedded>,
  ) {}

  apply(call: Call): void {
    const { statement } = this.finder;
    const column = stringArgument(call) ?? HOLE;
    const options = argument(call, -1);
    const table = stringField(options, 'referencedTable') ?? stringField(options, 'foreignTable');
    const prefix = table === undefined ? '' : `${table}.`;
    if (call.name !== 'order') statement.where.and(this.conditionOf(call, column, prefix));
    else if (prefix === '' && !column.includes('(')) {
      statement.orderBy.push(this.finder.column(column));
    }
  }

  private conditionOf(call: Call, column: string, prefix: string): string {
    const operator = stringArgument(call, 1) ?? '';
    switch (call.name) {
      case 'match':
        return allOf([
          ...entriesOf(argument(call)).map(([name, value]) => this.test(name, 'eq', value)),
          this.finder.printer.unlistedFilter(argument(call), this.finder.column('id')),
        ]);
      case 'filter':
        return this.test(column, operator, argument(call, 2));
      case 'not':
        return not(this.test(column, operator, argument(call, 2)));
      case 'or':
        return anyOf(this.parse(column, argument(call), prefix));
      default:
        return COMPARISONS.has(call.name) || OTHER_TESTS.test(call.name)
          ? this.test(column, call.name, argument(call, 1))
          : '';
    }
  }

  /** Reads `name.eq.value,and(…)`. The text's labels go to the values that are spliced into it. */
  private parse(list: string, text: Value, prefix: string): string[] {
    return splitList(list).map((untrimmed) => {
      const item = untrimmed.trim();
      const [, negation, logic, inner] = /^(not\.)?(and|or)\((.*)\)$/s.exec(item) ?? [];
      if (inner !== undefined) {
        const group = (logic === 'and' ? allOf : anyOf)(this.parse(inner, text, prefix));
        return negation ? not(group) : group;
      }
      const [, name, negated, operator = '', operand = ''] =
        /^([^.]+)\.(not\.)?([^.]+)\.(.*)$/s.exec(item) ?? [];
      if (name === undefined) return HOLE;
      const value = operand.includes(HOLE)
        ? labelled(STRING, text.labels)
        : constant(operand === 'null' ? null : operand);
      const test = this.test(prefix + name, operator, value);
      return negated ? not(test) : test;
    });
  }

  private test(path: string, name: string, value: Value): string {
    const { printer } = this.finder;
    const [field = '', table] = (path.split('->')[0] ?? '').split('.').reverse();
    const operator = path.includes('->') ? '@@' : (COMPARISONS.get(name) ?? name);
    const test = (column: string): string => compare(column, operator, printer.bind(value));
    if (table === undefined) return this.embeds.has(field) ? '' : test(this.finder.column(field));
    const embed = this.embeds.get(table);
    const related = embed?.finder.table ?? printer.host.catalogue.table(table);
    const exists = someRelated(this.finder, related, table, (child) =>
      test(printer.column(related, child.alias, field)),
    );
    return embed?.isInner ? exists : `${exists} OR TRUE`;
  }
}
