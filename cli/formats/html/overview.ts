import type { Element } from 'hast';
import { type Child, h } from 'hastscript';
import { groupBy } from '../../../analyzers/collections.js';
import { version } from '../../../rules/package-info.js';
import { columnName } from '../../../rules/report-parts.js';
import { counted, visible } from '../text.js';
import { describeTotals, NO_AUTHORISERS, worstFirst } from '../wording.js';
import type { Context } from './context.js';
import { badge, code, empty } from './parts.js';
import { columnId, destinationBadges, mostExposedFirst, NO_COLUMNS } from './sections/columns.js';
import { handlerId, verdictBadge } from './sections/containment.js';
import { errorsFirst, findingId, severityBadge } from './sections/findings.js';

const MAX_ROWS = 6;
const SHORT_ID = 10;

interface Row {
  id: string;
  name: string;
  badges: Child;
}

/** The title, and the worst of each section at a glance. */
export function overview(context: Context): Element {
  const { report, checkout } = context;
  const byRule = groupBy(errorsFirst(report.findings), (it) => `${it.severity} ${it.rule}`);
  const rules = [...byRule.values()].map(([first, ...others]) => ({
    id: findingId(first),
    name: first.rule,
    badges: severityBadge(first.severity, counted(others.length + 1, first.severity)),
  }));
  const handlers = worstFirst(report.authorisers).map((handler, index) => ({
    id: handlerId(index),
    name: handler.name,
    badges: verdictBadge(handler.verdict),
  }));
  const hasRoom = report.columns.length <= MAX_ROWS / 3;
  const columns = mostExposedFirst(report.columns).map((column, index) => ({
    id: columnId(index),
    name: columnName(column),
    badges: hasRoom ? h('span.badges', destinationBadges(column)) : destinationBadges(column)[0],
  }));
  return h(
    'div#overview',
    h('h1', visible(checkout.name)),
    h('p.guide', provenance(context)),
    h(
      'p.totals',
      visible(describeTotals(report)),
      report.failures.length > 0
        ? badge(`${counted(report.failures.length, 'file')} not analysed`, 'danger')
        : undefined,
    ),
    h(
      'div.panels',
      panel('What to fix', 'findings', rules, 'No rule fired.'),
      panel('What a steered model can do', 'containment', handlers, NO_AUTHORISERS),
      panel('Where stored attacker text goes', 'columns', columns, NO_COLUMNS),
    ),
  );
}

function provenance({ checkout: { commit } }: Context): Child {
  const tool = `Prompt-injection review by trustlint ${version}`;
  if (!commit) return tool;
  const changes = commit.hasChanges ? ', with uncommitted changes' : '';
  return [`${tool} · commit `, code(commit.id.slice(0, SHORT_ID)), ` of ${commit.date}${changes}`];
}

function panel(title: string, section: string, rows: Row[], whenEmpty: string): Element {
  const shown = rows
    .slice(0, MAX_ROWS)
    .map(({ id, name, badges }) =>
      h('li', h('a', { href: `#${id}`, title: visible(name) }, code(name), badges)),
    );
  const more = rows.length - shown.length;
  return h(
    'div.panel',
    h('h2', title),
    rows.length > 0 ? h('ul', shown) : empty(whenEmpty),
    more > 0 ? h('a.more', { href: `#${section}` }, `and ${more} more`) : undefined,
  );
}
