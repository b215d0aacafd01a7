import type { Element } from 'hast';
import { h } from 'hastscript';
import { type Gap, locationKey } from '../../../../analyzers/location.js';
import { counted } from '../../text.js';
import { describeCoverage } from '../../wording.js';
import type { Context, Section } from '../context.js';
import { searchable } from '../items.js';
import { badge, cells, folded, place, prose, table } from '../parts.js';

export function coverage(context: Context): Section {
  const { gaps, failures } = context.report;
  const failed = new Set(failures.map(locationKey));
  const unresolved = gaps.filter((gap) => !failed.has(locationKey(gap)));
  const failureRows = failures.map((failure) => gapRow(failure, context));
  return {
    id: 'coverage',
    title: 'Coverage and gaps',
    guide: describeCoverage(context.report.coverage),
    count: gaps.length,
    body: [
      failures.length > 0
        ? h('div.failures', table(['Not analysed, because', 'File'], failureRows))
        : undefined,
      unresolved.length > 0 ? gapList(unresolved, context) : undefined,
      gaps.length === 0
        ? h('p.note', badge('no gaps', 'safe'), ' Nothing was left unread or unresolved.')
        : undefined,
    ],
  };
}

function gapList(gaps: Gap[], context: Context): Element {
  const rows = gaps
    .toSorted((a, b) => a.reason.localeCompare(b.reason, 'en'))
    .map((gap) => gapRow(gap, context));
  return folded(
    [
      badge(counted(gaps.length, 'gap'), 'caution'),
      ' This code could not be read or resolved, so a fault in it may go unreported.',
    ],
    table(['Reason', 'Where'], rows),
  );
}

function gapRow(gap: Gap, context: Context): Element {
  return h('tr', searchable(gap), cells(prose(gap.reason), place(gap, context)));
}
