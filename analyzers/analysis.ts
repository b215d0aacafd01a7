import { Containment } from './containment/containment.js';
import type { Frame } from './flow/effects.js';
import { Columns } from './flow/program/columns.js';
import { interpret, type Interpretation } from './flow/interpret.js';
import { CallGraph } from './graph/call-graph.js';
import type { Gap } from './location.js';
import type { Project } from './project/project.js';
import { Databases, loadDatabases } from './schema/databases.js';
import { inferColumns, type Store, storesIn } from './storage/stores.js';
import { ModelContexts } from './text/model-contexts.js';

/** All that the rules and reports ask their questions of. */
export interface Analysis {
  readonly project: Project;
  readonly databases: Databases;
  readonly columns: Columns;
  readonly graph: CallGraph;
  readonly containment: Containment;
  readonly contexts: ModelContexts;
  readonly stores: readonly Store[];
  /** What the interpreter could not finish. */
  readonly gaps: readonly Gap[];
}

export interface AnalysisOptions {
  /** `table.column` names to follow, without labelling them. */
  columns?: readonly string[];
}

/** The effects of a settled interpretation. */
export interface Settled extends Pick<Analysis, 'graph' | 'stores'> {
  readonly roots: readonly Frame[];
}

export async function analyse(project: Project, options: AnalysisOptions = {}): Promise<Analysis> {
  const interpretation = await interpretInFull(project, options);
  return analysisOf(project, interpretation, followStores(interpretation));
}

export async function interpretInFull(
  project: Project,
  options: AnalysisOptions = {},
): Promise<Interpretation> {
  const databases = await loadDatabases(project);
  const interpretation = interpret(project, databases, options.columns ?? []);
  // The sooner a column is inferred, the fewer of its readers have to be analysed twice.
  while (interpretation.advance()) followStores(interpretation);
  return interpretation;
}

/** Text that is stored makes its column a source, whose readers may store it again. */
export function followStores(interpretation: Interpretation, earlier?: Settled): Settled {
  const { columns } = interpretation;
  for (;;) {
    const roots = interpretation.settle();
    if (roots === earlier?.roots) return earlier;
    const graph = new CallGraph(roots);
    const stores = storesIn(graph, columns);
    if (!inferColumns(graph, stores, columns)) return { roots, graph, stores };
  }
}

export function analysisOf(
  project: Project,
  { columns, gaps }: Interpretation,
  { graph, stores }: Settled,
): Analysis {
  const { databases } = columns;
  const containment = new Containment(graph);
  const contexts = new ModelContexts(graph, containment);
  return { project, databases, columns, graph, containment, contexts, stores, gaps };
}
