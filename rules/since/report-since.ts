import { commitSource } from '../../analyzers/project/commit-source.js';
import { CONFIG_FILE, emptyConfig } from '../../analyzers/project/config.js';
import { type FileSource, recorded } from '../../analyzers/project/file-source.js';
import { mergeBaseOf } from '../../analyzers/project/git.js';
import { ignoreMatcher } from '../../analyzers/project/ignore-patterns.js';
import { lowerAnew, withLastResults } from '../../analyzers/project/lowerer.js';
import type { Project } from '../../analyzers/project/project.js';
import { readConfig } from '../../analyzers/project/read-config.js';
import type { Finding } from '../../analyzers/report.js';
import { UsageError } from '../../analyzers/usage-error.js';
import { loadVersion, type VersionOptions } from '../load-version.js';
import type { CheckReport, Comparison, Version } from './changes.js';
import { newConsumers } from './consumers.js';
import { introduced } from './introduced.js';
import { isWorthPrefetching, whilePrefetching } from './prefetch.js';
import { weakenings } from './weakenings.js';

/** Analyses the work tree and its merge base with `ref`, and keeps what is new. */
export async function reportSince(
  ref: string,
  options: VersionOptions,
): Promise<{ project: Project; report: CheckReport }> {
  const { root, cacheFolder } = options;
  const workTree = recorded(options.source);
  const mergeBase = mergeBaseOf(root, ref);
  const source = commitSource(root, mergeBase, workTree);
  const shared = { ...options, lower: withLastResults(options.lower ?? lowerAnew) };

  const { project, report } = await loadVersion({ ...shared, source: workTree });
  const before = await unlessMisconfigured(readConfig(source));
  // The branch that adds or mends the config did not cause the old faults that it reveals.
  const hadConfig = before !== undefined && source.read(CONFIG_FILE) !== undefined;
  const config = hadConfig ? before : project.config;
  const reporting =
    cacheFolder !== undefined && isWorthPrefetching(project)
      ? whilePrefetching({ root, mergeBase, config, cacheFolder }, report)
      : report();
  const head = { project, report: await reporting };
  const base =
    (await unlessMisconfigured(analyseBase({ ...shared, source, config }))) ??
    (await analyseBase({ ...shared, source, config: {} }));

  const comparison = { base, head, renames: source.renames };
  const findings = newFindings(comparison);
  const existingFindings = head.report.findings.length - findings.length;
  const since = {
    ref,
    mergeBase,
    existingFindings,
    goneFindings: base.report.findings.length - existingFindings,
    consumers: newConsumers(comparison),
    weakenings: weakenings(comparison, before ?? emptyConfig(), unreadFiles(comparison, workTree)),
  };
  return { project, report: { ...head.report, findings, since } };
}

async function analyseBase(options: VersionOptions): Promise<Version> {
  const { project, report } = await loadVersion({ ...options, name: 'merge base' });
  return { project, report: await report() };
}

/** A bad config at the merge base cannot be mended, so it must not stop the run. */
async function unlessMisconfigured<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

function newFindings(comparison: Comparison): Finding[] {
  return introduced(comparison, ({ report }) =>
    report.findings.map((finding) => ({
      value: finding,
      at: finding,
      kind: [finding.rule, finding.inferred].join(),
      gist: finding.message.replace(/\S+:\d+/g, ''),
    })),
  );
}

/** Files that are still there but now count as generated, git-ignored or tests. */
function unreadFiles({ base, head, renames }: Comparison, workTree: FileSource): string[] {
  const filesOf = ({ project }: Version): string[] => [
    ...project.modules.keys(),
    ...project.schemaFiles,
    ...project.failures.map(({ file }) => file),
  ];
  const read = new Set(filesOf(head));
  const isIgnored = ignoreMatcher(head.project.config.ignore);
  return filesOf(base)
    .map((file) => renames.get(file) ?? file)
    .filter((file) => !read.has(file) && !isIgnored(file) && workTree.read(file) !== undefined);
}
