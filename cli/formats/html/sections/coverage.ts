import type { Element } from 'hast';
import { h } from 'hastscript';
import { groupBy } from '../../../../analyzers/collections.js';
import { type Gap, locationKey } from '../../../../analyzers/location.js';
import { counted } from '../../text.js';
import { describeCoverage } from '../../wording.js';
import type { Context, Section } from '../context.js';
import { searchable } from '../items.js';
import { badge, cells, fewOf, folded, place, prose, table } from '../parts.js';

export function coverage(context: Context): Section {
  const { gaps, failures } = context.report;
  const failed = new Set(failures.map(locationKey));
  const unresolved = gaps.filter((gap) => !failed.has(locationKey(gap)));
  return {
    id: 'coverage',
    title: 'Coverage and gaps',
    guide: describeCoverage(context.report.coverage),
    count: gaps.length,
    body: [
      failures.length > 0
        ? h('div.failures', gapTable('Not analysed, because', failures, context))
        : undefined,
      unresolved.length > 0 ? gapList(unresolved, context) : undefined,
      gaps.length === 0
        ? h('p.note', badge('no gaps', 'safe'), ' Nothing was left unread or unresolved.')
        : undefined,
    ],
  };
}

function gapList(gaps: Gap[], context: Context): Element {
  return folded(
    [
      badge(counted(gaps.length, 'gap'), 'caution'),
      ' This code could not be read or resolved, so a fault in it may go unreported.',
    ],
    gapTable('Reason', gaps, context),
  );
}

/** A row for each reason, the commonest first. */
function gapTable(heading: string, gaps: Gap[], context: Context): Element {
  const rows = gapsByReason(gaps).map((group) => {
    const places = group.map((gap) => h('div', place(gap, context)));
    return h('tr', searchable(group), cells(prose(group[0].reason), fewOf(places)));
  });
  return table([heading, 'Where'], rows);
}

function gapsByReason(gaps: Gap[]): [Gap, ...Gap[]][] {
  return [...groupBy(gaps, ({ reason }) => reason).values()].sort((a, b) => b.length - a.length);
}
