import { distinct } from '../collections.js';
import type { Handler } from '../containment/handlers.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { toolId } from '../graph/carriers.js';
import { handoffsOf } from '../graph/handoffs.js';
import { stepAt, traceOf } from '../graph/traces.js';
import { locationKey, type Step } from '../location.js';
import type { Exposure } from './model-contexts.js';

const MAX_READERS = 3;

/** From the source to the model call, by way of the tool that returns the text if there is one. */
export function traceOfExposure(graph: CallGraph, exposure: Exposure): Step[] {
  const { label, handoff, way, tool, readers } = exposure;
  if (!tool) return traceOf(graph, label.source, handoff, 'read by a model that holds tools');
  const name = `\`${tool.handler.name}\``;
  const ending =
    way === 'result' ? `returned to the model by ${name}` : `describes ${name} to the model`;
  const holdings = readers.flatMap((reader) => holdingSteps(graph, reader, tool.handler));
  return [
    ...traceOf(graph, label.source, handoff, ending),
    ...distinct(holdings, locationKey).slice(0, MAX_READERS),
  ];
}

/** The calls that hold a tool, each where it is given the tool and not inside a shared wrapper. */
export function holdingSteps(
  graph: CallGraph,
  call: Occurrence<'model'>,
  handler: Handler,
): Step[] {
  const held = handler.tools.find(({ effect }) =>
    call.effect.tools.some(({ tool }) => tool.handler === effect.source.id),
  );
  const handoffs = held ? handoffsOf(graph, call, toolId(held.effect.source.id)) : [];
  return handoffs.map(({ site }) => stepAt(site, 'this model call holds the tool'));
}
