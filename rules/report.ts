import { analyse, type Analysis, type AnalysisOptions } from '../analyzers/analysis.js';
import { distinct } from '../analyzers/collections.js';
import { compareLocations, type Gap, locationKey } from '../analyzers/location.js';
import type { Config } from '../analyzers/project/config.js';
import type { Project } from '../analyzers/project/project.js';
import type { Finding, Report } from '../analyzers/report.js';
import { summarise } from '../analyzers/summary.js';
import { didYouMean, UsageError } from '../analyzers/usage-error.js';
import { allRules } from './all-rules.js';
import { fingerprinter } from './fingerprint.js';
import { rules } from './index.js';
import { locationOf } from './report-parts.js';
import type { Violation } from './rule.js';
import { checkSuppression, type RuleInfo, unusedSuppression } from './suppression-findings.js';
import { directivesOf, silences, type Directive } from './suppressions.js';

interface Hit {
  rule: RuleInfo;
  violation: Violation;
}

export async function buildReport(project: Project, options?: AnalysisOptions): Promise<Report> {
  return reportOn(await analyse(project, options));
}

/** ESLint applies its own comments, and would call them unused if they were applied here. */
export function findingsForEslint(analysis: Analysis): Finding[] {
  const directives = directivesOf(analysis.project).filter(({ tool }) => tool !== 'eslint');
  return judge(analysis, directives).findings;
}

export function reportOn(analysis: Analysis): Report {
  const { project } = analysis;
  const { findings, suppressions } = judge(analysis, directivesOf(project));
  const summary = summarise(analysis, (kind) =>
    rules.filter(({ fault }) => fault === kind).map(({ name }) => name),
  );
  return {
    version: 1,
    findings,
    ...summary,
    suppressions,
    gaps: distinctGaps([...project.failures, ...project.gaps, ...summary.gaps]),
    failures: [...project.failures],
  };
}

/** Runs the rules, and applies the comments that silence them. */
function judge(
  analysis: Analysis,
  directives: Directive[],
): Pick<Report, 'findings' | 'suppressions'> {
  const { project } = analysis;
  checkRuleNames(project.config);
  const hits = rules.flatMap((rule) =>
    rule.check(analysis).map((violation) => ({ rule, violation })),
  );
  const found = findingsOf(hits, project);

  const uses = directives.map((directive) => ({
    directive,
    silenced: found.filter((it) => silences(directive, it)),
  }));
  const silenced = new Set(uses.flatMap((use) => use.silenced));
  const ruleNames = rules.map(({ name }) => name);
  const unused = uses
    .flatMap((use) => checkSuppression(use.directive, use.silenced.length, ruleNames))
    .map((violation) => ({ rule: unusedSuppression, violation }));

  return {
    findings: [...found, ...findingsOf(unused, project)]
      .filter((finding) => !silenced.has(finding) && project.config.rules[finding.rule] !== 'off')
      .sort(compareLocations),
    suppressions: uses
      .map(({ directive: { at, rules, reason }, silenced }) => ({
        ...at,
        rules,
        reason,
        silenced: silenced.length,
      }))
      .sort(compareLocations),
  };
}

function checkRuleNames(config: Config): void {
  const names = allRules.map(({ name }) => name);
  const unknown = Object.keys(config.rules).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new UsageError(
    `The config names an unknown rule "${unknown}".${didYouMean(unknown, names)}`,
  );
}

function findingsOf(hits: Hit[], project: Project): Finding[] {
  const fingerprintOf = fingerprinter(project);
  return hits
    .toSorted((a, b) => compareLocations(a.violation.at, b.violation.at))
    .map(({ rule, violation }) => {
      const setting = project.config.rules[rule.name] ?? rule.severity;
      return {
        rule: rule.name,
        severity: setting === 'error' && !violation.inferred ? 'error' : 'warning',
        ...locationOf(violation.at),
        message: `${violation.problem} ${violation.fix}`,
        fix: violation.fix,
        fingerprint: fingerprintOf(rule.name, violation.at),
        trace: violation.trace,
        related: violation.related ?? [],
        suggestions: violation.suggestions ?? [],
        ...(violation.inferred && { inferred: true }),
      };
    });
}

function distinctGaps(gaps: Gap[]): Gap[] {
  return distinct(gaps, (gap) => `${locationKey(gap)}:${gap.reason}`).sort(compareLocations);
}
