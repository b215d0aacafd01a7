import { rules } from './index.js';
import { type RuleInfo, unusedSuppression } from './suppression-findings.js';

/** Every rule that a finding or the config can name. */
export const allRules: RuleInfo[] = [...rules, unusedSuppression];
