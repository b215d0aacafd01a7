import type { Analysis } from './analysis.js';
import { distinct } from './collections.js';
import { columnReports } from './consumers/column-reports.js';
import { sitesOfQuery } from './consumers/query-sites.js';
import { authoriserReports, type RulesFor } from './containment/report/authorisers.js';
import { CallGraph } from './graph/call-graph.js';
import { compareLocations, type Gap } from './location.js';
import type { AuthoriserReport, Report } from './report.js';
import { unwrapsIn } from './text/coercions.js';
import { modelCallReports } from './text/model-calls.js';
import { distinctSites, locationOf } from './values/site.js';

export type Summary = Pick<
  Report,
  'columns' | 'authorisers' | 'modelCalls' | 'escapeHatches' | 'gaps' | 'coverage'
>;

/** The parts of a report that are not findings. */
export function summarise(analysis: Analysis, rulesFor: RulesFor): Summary {
  const { project, graph, containment, columns, databases } = analysis;
  const authorisers = authoriserReports(containment, rulesFor);
  const modelCalls = modelCallReports(graph, containment);
  const count = (kind: AuthoriserReport['kind']): number =>
    authorisers.filter((it) => it.kind === kind).length;
  const querySites = graph.all('query').flatMap((query) => sitesOfQuery(graph, query));
  const tables = databases.all
    .flatMap((catalogue) => catalogue.tables())
    .filter(({ kind }) => kind === 'table');
  return {
    columns: columnReports(graph, columns),
    authorisers,
    modelCalls,
    escapeHatches: unwrapsIn(graph)
      .map(({ site, method }) => ({ ...locationOf(site), method }))
      .sort(compareLocations),
    gaps: [...analysis.gaps, ...databases.gaps, ...gapsIn(graph)],
    coverage: {
      files: project.modules.size + project.schemaFiles.length,
      skippedFiles: project.skippedFiles.length,
      tools: count('tool'),
      authorisers: count('authoriser'),
      modelCalls: modelCalls.length,
      queries: distinctSites(querySites).length,
      labelledColumns: tables
        .flatMap((table) => table.columns)
        .filter((it) => databases.isLabelled(it)).length,
    },
  };
}

function gapsIn(graph: CallGraph): Gap[] {
  const unresolved = graph
    .all('query')
    .flatMap(({ effect: { site, query } }) => (query.gap ? { site, reason: query.gap } : []));
  const all = [...graph.all('gap').map(({ effect }) => effect), ...unresolved];
  return distinct(all, ({ site }) => site.id).map(({ site, reason }) => ({
    ...locationOf(site),
    reason,
  }));
}
