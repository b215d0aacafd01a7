import { capitalised, quoted } from '../analyzers/prose.js';
import { containmentRule } from './containment-rule.js';

export const noAuthoriserBypass = containmentRule({
  name: 'no-authoriser-bypass',
  description:
    'An action that an authoriser guards must not be reachable by a model around that authoriser.',
  severity: 'error',
  fault: 'bypass',
  explain: ({ what, authoriser }, { handler }) => ({
    problem: `${capitalised(handler)} ${what} without going through ${quoted(authoriser?.name ?? '')}, which guards that action elsewhere. A steered model takes the unguarded way.`,
    fix: `Call ${quoted(authoriser?.name ?? '')} instead.`,
  }),
});
