import { HOLE, type Relation, type Table } from '../../../schema/model.js';
import type { DataHost } from '../../data-layer.js';
import { Finder, foreignKey } from '../shared/finder.js';
import { FragmentPrinter } from '../shared/fragments.js';
import { parseSelectList, type SelectItem } from './select-list.js';

/** An embedded table, which filters name by its key. */
export interface Embedded {
  finder: Finder;
  /** A row is left out when it has no match here. */
  isInner: boolean;
}

export function addSelection(finder: Finder, list: string): Map<string, Embedded> {
  const { host } = finder.printer;
  const embeds = new Map<string, Embedded>();
  for (const item of parseSelectList(list)) {
    const { name, key, aggregate, embedded } = item;
    if (name.includes(HOLE)) finder.selectUnknown();
    else if (embedded !== undefined) {
      const { table, isList } = relationOf(finder.table, item, host);
      const related = new Finder(new FragmentPrinter(host), table);
      addSelection(related, embedded);
      finder.include(key, isList, related);
      embeds.set(key || name, { finder: related, isInner: item.hints.includes('inner') });
    } else if (aggregate) finder.select(key, `${aggregate}(${finder.column(name)})`);
    else if (name === '*') finder.selectStar();
    else if (name === 'count' && !host.catalogue.findColumn(finder.table, name)) {
      finder.select(key, 'count(*)');
    } else finder.select(key, finder.column(name));
  }
  return embeds;
}

/** An embed is named by its table, by the column of its foreign key, or by that constraint. */
function relationOf(parent: Table, { name, key, hints }: SelectItem, host: DataHost): Relation {
  const { catalogue } = host;
  const pointer = (text: string): Table | undefined =>
    catalogue.findColumn(parent, text.replace(`${parent.name}_`, '').replace(/_fkey$/, ''))
      ?.references;
  const table = catalogue.findTable(name) ?? pointer(name) ?? catalogue.table(name);
  if ([name, ...hints].some((text) => pointer(text) === table)) return { table, isList: false };
  if (foreignKey(parent, table) && table !== parent) return { table, isList: false };
  if (foreignKey(table, parent)) return { table, isList: true };
  const hasKey = catalogue.findColumn(parent, `${name.replace(/s$/, '')}_id`) !== undefined;
  return { table, isList: !hasKey && key.endsWith('s') };
}
