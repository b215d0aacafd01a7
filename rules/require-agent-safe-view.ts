import type { Analysis } from '../analyzers/analysis.js';
import { anchorOf, type Visit } from '../analyzers/containment/handlers.js';
import { passingSteps, stepAt } from '../analyzers/graph/traces.js';
import { quoted } from '../analyzers/prose.js';
import { qualifiedName } from '../analyzers/schema/model.js';
import { detoursAroundViews, leakingViews } from '../analyzers/storage/agent-views.js';
import { isUntrusted } from '../analyzers/values/labels.js';
import { locationOf } from '../analyzers/values/site.js';
import { labelsIn } from '../analyzers/values/value.js';
import type { Rule, Violation } from './rule.js';

export const requireAgentSafeView: Rule = {
  name: 'require-agent-safe-view',
  description:
    'A tool must read a table through its agent-safe view, and that view must hide labelled columns.',
  severity: 'warning',
  check: (analysis) => [...detours(analysis), ...leaks(analysis)],
};

function detours({ containment, contexts, databases }: Analysis): Violation[] {
  // Text that reaches the model is reported as that.
  const exposed = new Set(contexts.exposures.flat().map(({ label }) => label.source.id));
  return detoursAroundViews(containment, databases)
    .filter(({ visit }) => !sourcesReadBy(visit).some((id) => exposed.has(id)))
    .map(({ visit, column, view }) => {
      const name = quoted(qualifiedName(column));
      return {
        at: locationOf(anchorOf(visit)),
        problem: `A tool reads ${name} from the base table, so one small edit would hand an attacker's text to the model.`,
        fix: `Read ${quoted(view.name)}, or select only constrained columns.`,
        trace: [...passingSteps(visit.calls), stepAt(visit.effect.site, `reads ${name}`)],
      };
    });
}

function leaks({ databases }: Analysis): Violation[] {
  return leakingViews(databases).map(({ at, column, view }) => ({
    at,
    problem: `The view ${quoted(view)} exposes ${quoted(qualifiedName(column))}, so every tool that relies on it gets an attacker's text.`,
    fix: 'Take the column out of the view.',
    trace: [],
  }));
}

function sourcesReadBy({ effect }: Visit): number[] {
  const labels = effect.kind === 'query' ? labelsIn(effect.result) : [];
  return labels.filter(isUntrusted).map(({ source }) => source.id);
}
