import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { toolId } from '../graph/carriers.js';
import { handoffsOf } from '../graph/handoffs.js';
import { stepAt, traceOf } from '../graph/traces.js';
import type { Step } from '../location.js';
import { quoted } from '../prose.js';
import { compareSites, distinctSites } from '../values/site.js';
import type { ProposalSource } from '../values/types.js';
import type { Exposure } from './model-contexts.js';

const MAX_HOLDERS = 3;

/** From the source to the model call, by way of the tool that returns the text if there is one. */
export function traceOfExposure(graph: CallGraph, exposure: Exposure): Step[] {
  const { label, handoff, way, tool, readers } = exposure;
  if (!tool) return traceOf(graph, label.source, handoff, 'read by a model that holds tools');
  const name = quoted(tool.handler.name);
  const ending =
    way === 'result' ? `returned to the model by ${name}` : `describes ${name} to the model`;
  const sources = tool.handler.tools.map(({ effect }) => effect.source);
  return [
    ...traceOf(graph, label.source, handoff, ending),
    ...holdingSteps(graph, readers, sources),
  ];
}

/** The calls that hold a tool, each where it is given the tool and not inside a shared wrapper. */
export function holdingSteps(
  graph: CallGraph,
  calls: readonly Occurrence<'model'>[],
  declarations: readonly ProposalSource[],
): Step[] {
  const handoffs = calls.flatMap((call) =>
    declarations
      .filter(({ id }) => call.effect.tools.some(({ tool }) => tool.handler === id))
      .flatMap(({ id }) => handoffsOf(graph, call, toolId(id))),
  );
  return distinctSites(handoffs.map(({ site }) => site))
    .sort(compareSites)
    .slice(0, MAX_HOLDERS)
    .map((site) => stepAt(site, 'this model call holds the tool'));
}
