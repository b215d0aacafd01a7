import { traceOf } from '../analyzers/graph/traces.js';
import { capitalised } from '../analyzers/prose.js';
import { describeText } from '../analyzers/text/flows.js';
import { unsafeRenderings } from '../analyzers/text/markup.js';
import { locationOf } from '../analyzers/values/site.js';
import type { Rule } from './rule.js';

const LANGUAGES = {
  html: {
    name: 'HTML',
    gain: 'add scripts, links, or images that carry data away',
    fix: 'Show it as plain text, or encode it with `forDisplay()` or an HTML sanitiser.',
  },
  markdown: {
    name: 'markdown',
    gain: 'add links, or images that carry data away',
    fix: 'Show it as plain text, or encode it with `forDisplay()`. Escaping HTML is not enough.',
  },
};

export const noUntrustedMarkup: Rule = {
  name: 'no-untrusted-markup',
  description: 'Untrusted text must be encoded before it is rendered as HTML or markdown.',
  severity: 'error',
  check: ({ graph }) =>
    unsafeRenderings(graph).map(([{ label, handoff, language }]) => {
      const { name, gain, fix } = LANGUAGES[language];
      return {
        at: locationOf(handoff.site),
        problem: `${capitalised(describeText(label))} is rendered as ${name}. Whoever wrote it can ${gain}.`,
        fix,
        trace: traceOf(graph, label.source, handoff, `rendered as ${name}`),
      };
    }),
};
