import type { Linter, Rule } from 'eslint';
import { allRules } from './all-rules.js';
import { createRule } from './eslint/create-rule.js';
import { version } from './package-info.js';
import type { RuleInfo } from './suppression-findings.js';
import { INFERRED_RULE, PLUGIN_PREFIX } from './suppressions.js';

export interface Plugin {
  meta: { name: string; version: string };
  rules: Record<string, Rule.RuleModule>;
  configs: { readonly recommended: Linter.Config };
}

const inferredContext: RuleInfo = {
  name: INFERRED_RULE,
  description: 'Text from a document, mail or web reader must not reach a model whose tools act.',
  severity: 'warning',
};

const recommended: Linter.Config = {
  name: 'trustlint/recommended',
  rules: Object.fromEntries(
    [...allRules, inferredContext].map(({ name, severity }) => [
      PLUGIN_PREFIX + name,
      severity === 'error' ? 'error' : 'warn',
    ]),
  ),
};

const plugin: Plugin = {
  meta: { name: 'trustlint', version },
  rules: {
    ...Object.fromEntries(allRules.map((rule) => [rule.name, createRule(rule)])),
    [INFERRED_RULE]: createRule(inferredContext, 'no-untrusted-model-context'),
  },
  configs: { recommended },
};
recommended.plugins = { trustlint: plugin };

// The second name is what `require()` returns, for configs written in CommonJS.
export { plugin as default, plugin as 'module.exports' };
