import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Step } from '../../../../analyzers/location.js';
import type { AuthoriserReport, Choice, Verdict } from '../../../../analyzers/report.js';
import { counted } from '../../text.js';
import { containmentLists, NO_AUTHORISERS, worstFirst } from '../../wording.js';
import type { Context, Section, Tone } from '../context.js';
import { codeStep } from '../excerpt.js';
import { type Card, cards, type Facets, filtersFor } from '../items.js';
import {
  badge,
  cells,
  code,
  empty,
  fewOf,
  place,
  placeName,
  prose,
  table,
  titled,
} from '../parts.js';
import { findingId } from './findings.js';

const VERDICTS: Record<Verdict, { tone: Tone; meaning: string }> = {
  'not-reducible': {
    tone: 'danger',
    meaning: 'A check reads attacker text or asks a model, so the attacker decides it.',
  },
  uncontained: { tone: 'danger', meaning: 'A containment rule fires.' },
  unknown: { tone: 'caution', meaning: 'A gap lies on the way, so review it by hand.' },
  'human-gated': { tone: 'safe', meaning: 'Every action waits for a person.' },
  contained: { tone: 'safe', meaning: 'No containment rule fires.' },
  'not-privileged': { tone: 'neutral', meaning: 'It takes no action and reads no owned record.' },
};
const FACETS: Facets<AuthoriserReport> = { verdict: (it) => it.verdict, kind: (it) => it.kind };

export function containment(context: Context): Section {
  const items = worstFirst(context.report.authorisers);
  return {
    id: 'containment',
    title: 'Containment',
    guide:
      'What each tool and authoriser allows when an attacker chooses every argument. ' +
      'Suppressing a finding does not change a verdict.',
    count: items.length,
    filters: filtersFor(items, FACETS),
    body:
      items.length > 0
        ? cards(items, FACETS, (handler, index) => card(handler, index, context))
        : empty(NO_AUTHORISERS),
  };
}

export function handlerId(rank: number): string {
  return `handler-${rank + 1}`;
}

export function verdictBadge(verdict: Verdict): Element {
  return badge(verdict, VERDICTS[verdict].tone);
}

function card(handler: AuthoriserReport, rank: number, context: Context): Card {
  const { tone, meaning } = VERDICTS[handler.verdict];
  const notes = handler.notes.map((note) => h('p', prose(note)));
  const lists = containmentLists(handler, context.report).map(([heading, steps]) => {
    const all = steps.map((step) => evidence(step, context));
    return titled(heading, h('div.steps', fewOf(all)));
  });
  return {
    id: handlerId(rank),
    tone,
    heading: [
      verdictBadge(handler.verdict),
      code(handler.name),
      h('span.aside', handler.kind),
      h('span.place', placeName(handler)),
    ],
    gist: [h('span.aside', 'One call: '), prose(handler.reach.oneCall)],
    body: [
      h(
        'div.halves',
        h(
          'div',
          titled('Verdict', h('div.placed', meaning, place(handler, context))),
          titled('Unlimited calls', prose(handler.reach.unlimitedCalls)),
          notes.length > 0 ? titled('Notes', notes) : undefined,
        ),
        fieldTable(handler),
      ),
      lists.length > 0 ? h('div.halves', lists) : undefined,
    ],
  };
}

/** The attacker's choices are the product of the last column. */
function fieldTable({ fields, choices }: AuthoriserReport): Element | undefined {
  const names = new Set([...fields.map(({ name }) => name), ...choices.map(({ field }) => field)]);
  const rows = [...names].map((name) => {
    const role = fields.find((field) => field.name === name)?.role;
    const ranges = choices.filter(({ field }) => field === name).map(describeRange);
    return h('tr', cells(code(name), role, prose(ranges.join(' × '))));
  });
  if (rows.length === 0) return undefined;
  return h('div.fields', table(['Proposal field', 'Role', 'The attacker can choose'], rows));
}

function describeRange({ range, bits }: Choice): string {
  return bits === undefined ? range : `${range} (${counted(Number(bits.toFixed(1)), 'bit')})`;
}

/** A finding has a card of its own, so it is linked to and not shown again. */
function evidence(step: Step & { fingerprint?: string }, context: Context): Element {
  const { fingerprint, note } = step;
  if (fingerprint === undefined) return codeStep(step, context);
  const link = h('a', { href: `#${findingId({ fingerprint })}` }, code(note));
  return h('div.placed', link, place(step, context));
}
