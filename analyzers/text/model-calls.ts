import { distinct, groupBy } from '../collections.js';
import { Containment } from '../containment/containment.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { toolId } from '../graph/carriers.js';
import { handoffsOf } from '../graph/handoffs.js';
import { stepAt } from '../graph/traces.js';
import { compareLocations } from '../location.js';
import type { ModelCallReport } from '../report.js';
import { distinctSites, locationOf, type Site } from '../values/site.js';
import { textsHeardBy } from './authors.js';
import { flowsTo } from './flows.js';

interface Use {
  readonly call: Occurrence<'model'>;
  readonly site: Site;
}

/** Each model call. A shared wrapper's is listed where it is given untrusted text or tools. */
export function modelCallReports(graph: CallGraph, containment: Containment): ModelCallReport[] {
  const uses = graph
    .all('model')
    .flatMap((call) => sitesOf(graph, call).map((site): Use => ({ call, site })));
  return [...groupBy(uses, ({ site }) => site.id).values()]
    .map((same) => reportOn(graph, containment, same))
    .sort(compareLocations);
}

function reportOn(
  graph: CallGraph,
  containment: Containment,
  uses: [Use, ...Use[]],
): ModelCallReport {
  const [{ call, site }] = uses;
  const tools = uses
    .flatMap((use) => use.call.effect.tools)
    .map((it) => ({ name: containment.nameOf(it), acts: containment.acts(it) }));
  // Of two tools with one name, the one that acts is listed.
  const actingFirst = tools.toSorted((a, b) => Number(b.acts) - Number(a.acts));
  const sources = uses.flatMap((use) => textsHeardBy(graph, use.call)).map(({ source }) => source);
  return {
    ...locationOf(site),
    library: call.effect.library,
    holdsTools: tools.length > 0,
    tools: distinct(actingFirst, ({ name }) => name).sort((a, b) => (a.name < b.name ? -1 : 1)),
    sources: distinct(sources, ({ id }) => id)
      .map((it) => stepAt(it.site, it.what))
      .sort(compareLocations),
  };
}

function sitesOf(graph: CallGraph, call: Occurrence<'model'>): Site[] {
  const { texts, tools, site } = call.effect;
  const [declared] = tools.flatMap(({ tool }) =>
    typeof tool.handler === 'number' ? toolId(tool.handler) : [],
  );
  const handoffs =
    declared === undefined
      ? flowsTo(graph, call, texts).map(({ handoff }) => handoff)
      : handoffsOf(graph, call, declared);
  return handoffs.length > 0 ? distinctSites(handoffs.map((it) => it.site)) : [site];
}
