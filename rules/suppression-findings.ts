import { didYouMean } from '../analyzers/usage-error.js';
import type { Rule, Violation } from './rule.js';
import { type Directive, INFERRED_RULE } from './suppressions.js';

export type RuleInfo = Pick<Rule, 'name' | 'description' | 'severity'>;

/** It is about comments and not the analysis, so it runs after the other rules. */
export const unusedSuppression: RuleInfo = {
  name: 'no-unused-suppression',
  description: 'A suppression must name a rule, give a reason and silence a finding.',
  severity: 'warning',
};

export function checkSuppression(
  directive: Directive,
  silenced: number,
  ruleNames: string[],
): Violation[] {
  const violation = (problem: string, fix: string): Violation[] => [
    { at: directive.at, problem, fix, trace: [] },
  ];
  if (directive.fault !== undefined) {
    return violation(
      `${directive.fault}, so it silences nothing.`,
      'Write `trustlint-disable-next-line <rule> -- <reason>`.',
    );
  }
  const known = [...ruleNames, INFERRED_RULE];
  const unknown = directive.rules.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    return violation(
      `This suppression names "${unknown}", which is not a rule.${didYouMean(unknown, known)}`,
      'Correct the name or remove it.',
    );
  }
  if (silenced > 0) return [];
  return violation(
    `This suppression of ${directive.rules.join(', ')} silences nothing, and would hide a later fault.`,
    'Remove it.',
  );
}
