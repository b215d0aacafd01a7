import { containmentRule } from './containment-rule.js';

export const noProposalIdentity = containmentRule({
  name: 'no-proposal-identity',
  description:
    'Who is acting, or who owns a record, must come from the session and not from the model.',
  severity: 'error',
  fault: 'identity',
  explain: ({ what }, { choice, handler }) => ({
    problem: `The model chooses ${choice}, and ${handler} takes it for the caller's identity when it ${what}. A steered model can act as anybody.`,
    fix: 'Read it from the session, and drop it from the proposal.',
  }),
});
