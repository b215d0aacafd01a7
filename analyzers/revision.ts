import {
  type Analysis,
  analysisOf,
  followStores,
  interpretInFull,
  type Settled,
} from './analysis.js';
import { FarReachingEdit } from './flow/edits/far-reaching.js';
import type { Interpretation } from './flow/interpret.js';
import type { Project } from './project/project.js';
import type { Column } from './schema/model.js';
import { groundsOfColumns } from './storage/grounds.js';
import { locationOf, type Site } from './values/site.js';

/** An analysis that follows edits to its project's scripts, at the cost of the work they affect. */
export class RevisableAnalysis {
  current: Analysis;
  /** How many expressions the first analysis evaluated, and all revisions together. */
  readonly steps: { first: number; revisions: number };
  private settled: Settled;
  private grounds?: Map<Column, Site>;

  static async of(project: Project): Promise<RevisableAnalysis> {
    return new RevisableAnalysis(project, await interpretInFull(project));
  }

  private constructor(
    project: Project,
    private readonly interpretation: Interpretation,
  ) {
    this.settled = followStores(interpretation);
    this.current = analysisOf(project, interpretation, this.settled);
    this.steps = { first: interpretation.steps, revisions: 0 };
  }

  /** `project` has the same files. After a `FarReachingEdit`, this analysis is of no more use. */
  revise(project: Project): void {
    const { interpretation, settled: before } = this;
    const { columns } = interpretation;
    const grounds = this.grounds ?? groundsOfColumns(before.graph, before.stores, columns);
    interpretation.revise(project);
    this.settled = followStores(interpretation, before);
    const { graph, stores } = this.settled;
    this.grounds = this.settled === before ? grounds : groundsOfColumns(graph, stores, columns);
    for (const column of grounds.keys()) {
      const site = this.grounds.get(column);
      if (!site) throw new FarReachingEdit('A column no longer holds untrusted text.');
      this.relocate(column, site, project);
    }
    this.current = analysisOf(project, interpretation, this.settled);
    this.steps.revisions += interpretation.steps - this.steps.first;
  }

  /** Every source of a column holds the one location at which it is filled. */
  private relocate(column: Column, site: Site, project: Project): void {
    const at = this.current.columns.inferred.get(column);
    if (at && this.current.project.textOf(at.file) !== project.textOf(at.file)) {
      Object.assign(at, locationOf(site));
    }
  }
}
