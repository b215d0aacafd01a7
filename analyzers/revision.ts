import {
  type Analysis,
  analysisOf,
  followStores,
  interpretInFull,
  type Settled,
} from './analysis.js';
import { FarReachingEdit } from './flow/edits/far-reaching.js';
import type { Interpretation } from './flow/interpret.js';
import type { CallGraph } from './graph/call-graph.js';
import type { Project } from './project/project.js';
import type { Column } from './schema/model.js';
import { groundsOfColumns } from './storage/grounds.js';
import type { Site } from './values/site.js';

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
    const isEdited = (file: string): boolean =>
      this.current.project.textOf(file) !== project.textOf(file);
    const grounds = this.grounds ?? groundsOfColumns(before.graph, before.stores, columns);
    interpretation.revise(project);
    this.settled = followStores(interpretation, before);
    const { graph, stores } = this.settled;
    this.grounds = this.settled === before ? grounds : groundsOfColumns(graph, stores, columns);
    for (const [column, old] of grounds) {
      const site = this.grounds.get(column);
      if (!site) throw new FarReachingEdit('A column no longer holds untrusted text.');
      const at = columns.inferred.get(column);
      if (at && (site.id !== old.id || isEdited(at.file))) columns.moveFilling(column, site);
    }
    if (graph !== before.graph && losesGuessedColumn(before.graph, graph)) {
      throw new FarReachingEdit('No query names a column any more that only queries had shown.');
    }
    this.current = analysisOf(project, interpretation, this.settled);
    this.steps.revisions += interpretation.steps - this.steps.first;
  }
}

function losesGuessedColumn(before: CallGraph, now: CallGraph): boolean {
  const kept = guessedColumns(now);
  return [...guessedColumns(before)].some((column) => !kept.has(column));
}

/** A table with no schema gains the columns that queries name, and never loses one. */
function guessedColumns(graph: CallGraph): Set<Column> {
  const guessed = new Set<Column>();
  for (const { effect } of graph.all('query')) {
    const { tables, reads, writes } = effect.query;
    if (!tables.some(({ isOpen }) => isOpen)) continue;
    for (const { column } of [...reads.filter(({ implicit }) => !implicit), ...writes]) {
      if (column.table.isOpen) guessed.add(column);
    }
  }
  return guessed;
}
