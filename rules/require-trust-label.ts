import { capitalised, quoted } from '../analyzers/prose.js';
import { qualifiedName } from '../analyzers/schema/model.js';
import { type LostLabel, lostLabels, type Outlet } from '../analyzers/storage/lost-labels.js';
import type { Rule, Violation } from './rule.js';

const OUTLETS: Record<Outlet, string> = {
  index: 'a search index',
  queue: 'a queue',
  file: 'an export',
  request: 'another service',
};

export const requireTrustLabel: Rule = {
  name: 'require-trust-label',
  description: 'Untrusted text must keep its label when it is stored or sent on.',
  severity: 'error',
  check: ({ graph, stores, databases }) =>
    lostLabels(graph, stores, databases).map(({ at, text, loss, trace }) => ({
      at,
      trace,
      ...explain(capitalised(text), loss),
    })),
};

function explain(text: string, loss: LostLabel['loss']): Pick<Violation, 'problem' | 'fix'> {
  if (loss.kind === 'exported') {
    return {
      problem: `${text} goes to ${OUTLETS[loss.to]} without its label. Whatever reads it there will take an attacker's text for the application's own.`,
      fix: 'Send the value of its trust column with it, or use `forIndex()`.',
    };
  }
  const column = qualifiedName(loss.column);
  if (loss.kind === 'unlabelled') {
    return {
      problem: `${text} is stored in ${quoted(column)}, which has no trust label. Its readers will take an attacker's text for the application's own.`,
      fix: `Label the column with \`trustlint label ${column}\`, or store a pointer to the text.`,
    };
  }
  return {
    problem: `${text} is stored in ${quoted(column)} under the label ${quoted(loss.label)}. Readers that check the label will trust an attacker's text.`,
    fix: 'Label the row `untrusted`, whoever uploaded the text.',
  };
}
