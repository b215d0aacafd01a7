import { containmentRule } from './containment-rule.js';

export const noProposalRecipient = containmentRule({
  name: 'no-proposal-recipient',
  description: 'A destination must come from trusted state and not from the model.',
  severity: 'error',
  fault: 'recipient',
  explain: ({ what }, { choice, handler }) => ({
    problem: `The model chooses ${choice}, which ${handler} uses as a destination: it ${what}. A steered model can point it at the attacker.`,
    fix: 'Take the destination from a record, or check it against an allow-list.',
  }),
});
