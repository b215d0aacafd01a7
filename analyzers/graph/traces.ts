import { distinct } from '../collections.js';
import type { Effect, EffectOf, Frame } from '../flow/effects.js';
import { locationKey, type Step } from '../location.js';
import { locationOf, type Site } from '../values/site.js';
import type { TextSource } from '../values/types.js';
import type { CallGraph, Occurrence } from './call-graph.js';
import { carries, isInput } from './carriers.js';
import { arrivalOf, type Handoff, handoffsOf } from './handoffs.js';

const MAX_DEPTH = 24;

export function stepAt(site: Site, note: string): Step {
  return { ...locationOf(site), note };
}

export function nameOf({ callee }: Frame): string {
  return callee.def.name === '' ? 'a callback' : `\`${callee.def.name}\``;
}

export function withoutRepeats(steps: readonly Step[]): Step[] {
  const last = steps.at(-1);
  const earlier = steps
    .slice(0, -1)
    .filter((step, index) => index === 0 || !last || locationKey(step) !== locationKey(last));
  return [...distinct(earlier, locationKey), ...(last ? [last] : [])];
}

export function passingSteps(path: readonly Occurrence[]): Step[] {
  return path.flatMap(({ effect }) =>
    effect.kind === 'call' ? stepAt(effect.site, `passed to ${nameOf(effect.frame)}`) : [],
  );
}

/**
 * Values carry no history, which lets calls share their analysis. A trace is found afterwards, by
 * asking of each frame whether the text came in with its inputs or out of one of its calls.
 */
export function traceOf(
  graph: CallGraph,
  source: Pick<TextSource, 'id' | 'site' | 'what'>,
  { path }: Handoff,
  ending: string,
): Step[] {
  const end = path.at(-1) ?? path[0];
  return withoutRepeats([
    stepAt(source.site, `${source.what} starts here`),
    ...stepsInto(graph, path[0].frame, source.id, 0),
    ...passingSteps(path),
    stepAt(end.effect.site, ending),
  ]);
}

/** How a value that is not among a frame's inputs comes to be in it. */
export function stepsInto(graph: CallGraph, frame: Frame, id: number, depth: number): Step[] {
  if (depth > MAX_DEPTH) return [];
  const producer = frame.effects.find((effect) => produces(effect, id));
  if (producer?.kind === 'receive')
    return [
      ...publishedSteps(graph, producer, id, depth),
      stepAt(producer.site, 'received from the queue'),
    ];
  if (producer?.kind !== 'call') return [];
  const callee = producer.frame;
  const exit = callee.effects.find(
    (effect) => effect.kind === 'return' && carries(effect.value, id),
  );
  return [
    ...stepsInto(graph, callee, id, depth + 1),
    ...(exit ? [stepAt(exit.site, `returned by ${nameOf(callee)}`)] : []),
    ...(depth === 0 ? [stepAt(producer.site, `received from ${nameOf(callee)}`)] : []),
  ];
}

function produces(effect: Effect, id: number): boolean {
  if (effect.kind === 'call') return carries(effect.result, id) && !isInput(effect.frame, id);
  if (effect.kind === 'query') return carries(effect.result, id);
  return effect.kind === 'receive' && carries(effect.payload, id);
}

function publishedSteps(
  graph: CallGraph,
  { channel }: EffectOf<'receive'>,
  id: number,
  depth: number,
): Step[] {
  const sent = graph
    .all('publish')
    .find(({ effect }) => effect.channel === channel && carries(effect.payload, id));
  const [handoff] = sent ? handoffsOf(graph, sent, arrivalOf(id)) : [];
  if (!sent || !handoff) return [];
  const { path } = handoff;
  return [
    ...stepsInto(graph, path[0].frame, id, depth + MAX_DEPTH / 4),
    ...passingSteps(path),
    stepAt(sent.effect.site, 'put on a queue'),
  ];
}
