import { type Child, h } from 'hastscript';
import type { Location } from '../../../../analyzers/location.js';
import { counted } from '../../text.js';
import type { Context, Section, Tone } from '../context.js';
import { excerpt, type Extent } from '../excerpt.js';
import { type Facets, filtersFor, searchable } from '../items.js';
import { badge, cells, code, empty, place, prose, table } from '../parts.js';

interface Exception {
  kind: 'suppression' | 'escape hatch';
  at: Location;
  names: string[];
  reason: Child;
}

const TONES: Record<Exception['kind'], Tone> = { suppression: 'caution', 'escape hatch': 'accent' };
const FACETS: Facets<Exception> = { kind: (it) => it.kind };
/** Shows the code below a suppression, and any comment above an escape hatch. */
const EXTENT: Extent = { lines: 3, around: 1 };

export function exceptions(context: Context): Section {
  const items = exceptionsIn(context);
  const rows = items.map((item) => {
    const what = [
      badge(item.kind, TONES[item.kind]),
      ...item.names.map((it) => h('div', code(it))),
    ];
    const where = [place(item.at, context), excerpt(item.at, context, EXTENT)];
    return h('tr', searchable(item, FACETS), cells(what, item.reason, where));
  });
  return {
    id: 'exceptions',
    title: 'Exceptions',
    guide: 'Where developers silenced a rule, or took raw text out of an Untrusted wrapper.',
    count: items.length,
    filters: filtersFor(items, FACETS),
    body:
      items.length > 0
        ? table(['What', 'Reason', 'Where'], rows)
        : empty('There are no suppressions and no escape hatches.'),
  };
}

function exceptionsIn({ report }: Context): Exception[] {
  const suppressions = report.suppressions.map((at): Exception => {
    const reason = at.reason === '' ? badge('no reason given', 'danger') : prose(at.reason);
    const effect = h('div.aside', `Silences ${counted(at.silenced, 'finding')}.`);
    return { kind: 'suppression', at, names: at.rules, reason: [reason, effect] };
  });
  const hatches = report.escapeHatches.map((at): Exception => {
    const reason = h('span.aside', 'Gives the raw text.');
    return { kind: 'escape hatch', at, names: [at.method], reason };
  });
  return [...suppressions, ...hatches];
}
