import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Section } from './context.js';

const KEYS: [string[], string][] = [
  [['/'], 'search'],
  [['j', 'k'], 'next, previous'],
  [['Enter'], 'open or close'],
  [['Esc'], 'show all'],
];

export function sidebar(sections: Section[]): Element {
  const links = sections.map(({ id, title, count }) =>
    h('a', { href: `#${id}` }, title, h('span.count', count)),
  );
  const keys = KEYS.map(([names, action]) =>
    h('li', ...names.map((name) => h('kbd', name)), action),
  );
  return h(
    'header.sidebar',
    h('p.brand', 'trust', h('span', 'lint')),
    h('input#search.needs-script', { type: 'search', placeholder: 'Search', ariaLabel: 'Search' }),
    h('nav', { ariaLabel: 'Sections' }, h('a', { href: '#overview' }, 'Overview'), links),
    h(
      'div.controls.needs-script',
      h('button#open-all', 'Open all'),
      h('button#close-all', 'Close all'),
      h('button#theme', 'Theme'),
    ),
    h('ul.keys.needs-script', { ariaLabel: 'Keys' }, keys),
  );
}
