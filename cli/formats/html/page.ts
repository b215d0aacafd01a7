import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';
import { memoise } from '../../../analyzers/memoise.js';
import type { Format } from '../format.js';
import { visible } from '../text.js';
import { assets } from './assets.js';
import { checkoutOf } from './checkout.js';
import type { Context, Section } from './context.js';
import { overview } from './overview.js';
import { changes } from './sections/changes.js';
import { columns } from './sections/columns.js';
import { containment } from './sections/containment.js';
import { coverage } from './sections/coverage.js';
import { exceptions } from './sections/exceptions.js';
import { findings } from './sections/findings.js';
import { modelCalls } from './sections/model-calls.js';
import { sidebar } from './sidebar.js';

const SECTIONS = [coverage, changes, findings, columns, containment, modelCalls, exceptions];

/** The reviewer's report on the project at `root`: one page that needs no other file. */
export function htmlReport(root: string): Format {
  return (report, view) => {
    const linesOf = memoise((file: string) => view.textOf(file).split('\n'));
    const html = page({ report, checkout: checkoutOf(root), linesOf });
    return `<!doctype html>\n${toHtml(html)}\n`;
  };
}

function page(context: Context): Element {
  const sections = SECTIONS.flatMap((section) => section(context) ?? []);
  return h(
    'html',
    { lang: 'en' },
    h(
      'head',
      h('meta', { charSet: 'utf-8' }),
      h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
      h('title', `${visible(context.checkout.name)} · trustlint report`),
      assets(),
    ),
    h(
      'body',
      sidebar(sections),
      h(
        'main',
        h(
          'div#filtered',
          { hidden: true },
          h('span', { role: 'status' }),
          h('button#show-all', 'Show all'),
        ),
        overview(context),
        sections.map(sectionElement),
      ),
    ),
  );
}

function sectionElement({ id, title, guide, filters = [], body }: Section): Element {
  return h(
    'section',
    { id, ariaLabel: title },
    h('h2', title),
    h('p.guide', guide),
    filters.length > 0 ? h('div.filters.needs-script', filters) : undefined,
    body,
    h('p.empty.no-match', { hidden: true }, 'Nothing here matches.'),
  );
}
