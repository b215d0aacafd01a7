import { quoted } from '../analyzers/prose.js';
import { containmentRule } from './containment-rule.js';

export const requireOwnershipCheck = containmentRule({
  name: 'require-ownership-check',
  description: 'A record that the model points to must be tied to the session before it is used.',
  severity: 'error',
  fault: 'ownership',
  explain: ({ what, table }, { choice, handler }) => ({
    problem: `The model picks ${table ? `a row of ${quoted(table.name)}` : 'a record'} with ${choice}, and ${handler} ${what} without checking whose it is. A steered model can reach anybody's.`,
    fix: "Filter the query by the session's identity, or compare the record's owner with it first.",
  }),
});
