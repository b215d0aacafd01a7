import type { Element } from 'hast';
import { type Child, h } from 'hastscript';
import { groupBy } from '../../../../analyzers/collections.js';
import type { ModelCallReport } from '../../../../analyzers/report.js';
import { counted, visible } from '../../text.js';
import type { Context, Section, Tone } from '../context.js';
import { type Facets, filtersFor, searchable } from '../items.js';
import { badge, cells, code, empty, fewOf, folded, place, placed, table } from '../parts.js';

/** The worst first. */
const EXPOSURES = {
  'attacker text, tools act': 'danger',
  'attacker text, limited tools': 'caution',
  'attacker text, no tools': 'accent',
  'no attacker text seen': 'neutral',
} satisfies Record<string, Tone>;
const FACETS: Facets<ModelCallReport> = { exposure: exposureOf };

export function modelCalls(context: Context): Section {
  const rankOf = (call: ModelCallReport): number =>
    Object.keys(EXPOSURES).indexOf(exposureOf(call));
  const items = context.report.modelCalls.toSorted((a, b) => rankOf(a) - rankOf(b));
  const rows = items.map((call) => row(call, context));
  return {
    id: 'model-calls',
    title: 'Model calls',
    guide:
      'Whoever writes a source can steer the call and use its tools. ' +
      'A tool whose body cannot be seen is taken to act.',
    count: items.length,
    filters: filtersFor(items, FACETS),
    body:
      items.length > 0
        ? table(['Call', 'Untrusted sources', 'Tools held'], rows)
        : empty('No model call was found.'),
  };
}

function exposureOf({ sources, holdsTools, tools }: ModelCallReport): keyof typeof EXPOSURES {
  if (sources.length === 0) return 'no attacker text seen';
  if (!holdsTools) return 'attacker text, no tools';
  const mayAct = tools.length === 0 || tools.some(({ acts }) => acts);
  return mayAct ? 'attacker text, tools act' : 'attacker text, limited tools';
}

function row(call: ModelCallReport, context: Context): Element {
  const exposure = exposureOf(call);
  const identity = [
    h('div', badge(exposure, EXPOSURES[exposure]), ' ', h('span.aside', visible(call.library))),
    place(call, context),
  ];
  return h('tr', searchable(call, FACETS), cells(identity, sources(call, context), tools(call)));
}

function sources(call: ModelCallReport, context: Context): Child {
  if (call.sources.length === 0) return h('span.aside', 'none seen');
  const kinds = [...groupBy(call.sources, ({ note }) => note).values()].map(
    ([first, ...others]) => {
      const places = others.map((at) => h('div', place(at, context)));
      const more =
        places.length > 0 ? folded(counted(places.length, 'more place'), places) : undefined;
      return h('div', placed(first, context), more);
    },
  );
  return h('div.steps', fewOf(kinds));
}

function tools(call: ModelCallReport): Child {
  if (!call.holdsTools) return h('span.aside', 'none');
  if (call.tools.length === 0) return badge('cannot be seen', 'danger');
  const group = (title: string, acts: boolean): Element | undefined => {
    const names = call.tools.filter((tool) => tool.acts === acts).map(({ name }) => code(name));
    if (names.length === 0) return undefined;
    return h('div.tools', { class: acts ? 'danger' : 'neutral' }, h('strong', title), names);
  };
  return [group('Act unapproved', true), group('Read-only, contained or approved', false)];
}
