import { isDeepStrictEqual } from 'node:util';
import { FarReachingEdit } from '../../analyzers/flow/edits/far-reaching.js';
import type { Project } from '../../analyzers/project/project.js';
import type { Finding } from '../../analyzers/report.js';
import { RevisableAnalysis } from '../../analyzers/revision.js';
import { findingsForEslint } from '../report.js';

/** A shorter analysis takes about a tenth of a second, and is simply done again. */
const STEPS_WORTH_KEEPING = 10_000;
/** Revisions leave frames behind, which a new analysis clears. */
const MIN_STEPS_BEFORE_CLEARING = 500_000;

/** Keeps a large project's analysis from one lint to the next. */
export class Analyser {
  /** Whether the last findings came from a new analysis. */
  isFresh = true;
  private kept?: RevisableAnalysis;

  /** `changed` lists the files that differ from last time, and is absent if any came or went. */
  async findingsFor(project: Project, changed?: readonly string[]): Promise<Finding[]> {
    const revised = this.revised(project, changed);
    const analysis = revised ?? (await RevisableAnalysis.of(project));
    this.isFresh = !revised;
    if (isWorthKeeping(analysis)) this.kept = analysis;
    return findingsForEslint(analysis.current);
  }

  private revised(project: Project, changed?: readonly string[]): RevisableAnalysis | undefined {
    const { kept } = this;
    this.kept = undefined;
    if (!kept || !changed?.every((file) => project.modules.has(file))) return undefined;
    const [before, now] = [kept.current.project, project].map(({ modules }) => [...modules.keys()]);
    if (!isDeepStrictEqual(before, now)) return undefined;
    try {
      kept.revise(project);
      return kept;
    } catch (error) {
      if (error instanceof FarReachingEdit || error instanceof RangeError) return undefined;
      throw error;
    }
  }
}

function isWorthKeeping({ steps, current }: RevisableAnalysis): boolean {
  return (
    steps.first >= STEPS_WORTH_KEEPING &&
    steps.revisions < Math.max(steps.first, MIN_STEPS_BEFORE_CLEARING) &&
    current.gaps.length === 0
  );
}
