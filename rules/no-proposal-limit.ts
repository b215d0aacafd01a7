import { containmentRule } from './containment-rule.js';

export const noProposalLimit = containmentRule({
  name: 'no-proposal-limit',
  description: 'A fact about a record must come from the store and not from the model.',
  severity: 'error',
  fault: 'limit',
  explain: ({ what, fact }, { choice, handler }) => ({
    problem: `The model states ${choice}, which ${fact ? 'decides a check' : 'sets the price'} before ${handler} ${what}. A steered model states whatever suits the attacker.`,
    fix: 'Read the fact from the record that the proposal points to.',
  }),
});
