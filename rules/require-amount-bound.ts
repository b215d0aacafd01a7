import { containmentRule } from './containment-rule.js';

export const requireAmountBound = containmentRule({
  name: 'require-amount-bound',
  description: 'An amount that the model proposes must have an upper bound from trusted state.',
  severity: 'error',
  fault: 'amount',
  explain: ({ what }, { choice, handler }) => ({
    problem: `The model chooses ${choice}, and ${handler} ${what} with no upper bound on it. A steered model can move any amount.`,
    fix: 'Compare it with a limit from the record first, or cap it.',
  }),
});
