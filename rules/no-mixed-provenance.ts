import { traceOf } from '../analyzers/graph/traces.js';
import { capitalised, quoted } from '../analyzers/prose.js';
import { qualifiedName } from '../analyzers/schema/model.js';
import { mixtures } from '../analyzers/storage/mixtures.js';
import { describeText } from '../analyzers/text/flows.js';
import { locationOf } from '../analyzers/values/site.js';
import type { Rule } from './rule.js';

export const noMixedProvenance: Rule = {
  name: 'no-mixed-provenance',
  description: "Untrusted text must not share a column with somebody else's text.",
  severity: 'error',
  check: ({ graph, stores }) =>
    mixtures(graph, stores).map(([{ label, handoff, column }]) => {
      const target = quoted(qualifiedName(column));
      const text =
        label.source.column === column ? `the untrusted text in ${target}` : describeText(label);
      const place = label.source.column === column ? 'there again' : `in ${target}`;
      return {
        at: locationOf(handoff.site),
        problem: `${capitalised(text)} is joined with somebody else's text and stored ${place}. No label fits the result, and an attacker can pose as the other author.`,
        fix: 'Keep each author in a column or row of their own.',
        trace: traceOf(graph, label.source, handoff, `stored in ${target} with other text`),
      };
    }),
};
