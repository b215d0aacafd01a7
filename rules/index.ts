import { noAuthoriserBypass } from './no-authoriser-bypass.js';
import { noMixedProvenance } from './no-mixed-provenance.js';
import { noProposalIdentity } from './no-proposal-identity.js';
import { noProposalLimit } from './no-proposal-limit.js';
import { noProposalRecipient } from './no-proposal-recipient.js';
import { noUntrustedDecision } from './no-untrusted-decision.js';
import { noUntrustedMarkup } from './no-untrusted-markup.js';
import { noUntrustedModelContext } from './no-untrusted-model-context.js';
import { noUntrustedString } from './no-untrusted-string.js';
import { requireAgentSafeView } from './require-agent-safe-view.js';
import { requireAggregateBound } from './require-aggregate-bound.js';
import { requireAmountBound } from './require-amount-bound.js';
import { requireOwnershipCheck } from './require-ownership-check.js';
import { requireTrustLabel } from './require-trust-label.js';
import type { Rule } from './rule.js';

export const rules: Rule[] = [
  noProposalIdentity,
  noProposalLimit,
  noProposalRecipient,
  requireOwnershipCheck,
  requireAmountBound,
  requireAggregateBound,
  noUntrustedDecision,
  noAuthoriserBypass,
  noUntrustedString,
  noUntrustedModelContext,
  noUntrustedMarkup,
  requireTrustLabel,
  noMixedProvenance,
  requireAgentSafeView,
];
