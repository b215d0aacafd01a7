import { containmentRule } from './containment-rule.js';

export const requireAggregateBound = containmentRule({
  name: 'require-aggregate-bound',
  description: 'A payout or stock movement must be bounded over any number of calls.',
  severity: 'warning',
  fault: 'aggregate',
  explain: ({ what }, { handler }) => ({
    problem: `Each call of ${handler} ${what}, and none of its checks reads what earlier calls did. A steered model can repeat it without end.`,
    fix: 'Check earlier payouts, a running balance or a done-flag, or make an idempotency key from the record.',
  }),
});
