import type { Element } from 'hast';
import { type Child, h, type Properties } from 'hastscript';
import { groupBy } from '../../../analyzers/collections.js';
import type { Tone } from './context.js';

/** With more cards than this, a section starts as a list of closed ones. */
const MAX_OPEN_CARDS = 3;

/** The ways to filter a section's items: a name for each, and how to get an item's value. */
export type Facets<Item> = Record<string, (item: Item) => string>;

export interface Card {
  id: string;
  tone: Tone;
  heading: Child[];
  /** Shown while the card is closed too. */
  gist: Child;
  body: Child[];
}

/** Marks an element as something that the search and the filters can hide. */
export function searchable<Item>(item: Item, facets: Facets<Item> = {}): Properties {
  const values = Object.entries(facets).map(([name, valueOf]) => [`data-${name}`, valueOf(item)]);
  return { dataItem: true, ...(Object.fromEntries(values) as Properties) };
}

/** A row of toggles for each facet in which the items differ. */
export function filtersFor<Item>(items: Item[], facets: Facets<Item>): Element[] {
  return Object.entries(facets).flatMap(([name, valueOf]) => {
    const toggles = [...groupBy(items, valueOf)].map(([value, { length }]) =>
      h('button', { ariaPressed: 'false', value }, value, h('span.count', length)),
    );
    const properties = { role: 'group', ariaLabel: `Filter by ${name}`, dataFacet: name };
    return toggles.length > 1
      ? [h('div.facet', properties, h('span.facet-name', name), h('div', toggles))]
      : [];
  });
}

export function cards<Item>(
  items: Item[],
  facets: Facets<Item>,
  cardOf: (item: Item, index: number) => Card,
): Element[] {
  return items.map((item, index) => {
    const { id, tone, heading, gist, body } = cardOf(item, index);
    const open = index === 0 || items.length <= MAX_OPEN_CARDS;
    return h(
      'details.card',
      { id, class: tone, open, ...searchable(item, facets) },
      h('summary', h('h3', ...heading), h('span.gist', [gist].flat())),
      h('div.body', ...body),
    );
  });
}
