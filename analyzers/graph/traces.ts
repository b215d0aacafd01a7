import { distinct, extended, flatMap } from '../collections.js';
import type { Effect, EffectOf, Frame } from '../flow/effects.js';
import { compareLocations, locationKey, type Step } from '../location.js';
import { locationOf, type Site } from '../values/site.js';
import type { TextSource } from '../values/types.js';
import type { CallGraph, Occurrence } from './call-graph.js';
import { carries, isInput } from './carriers.js';
import { type Handoff, handoffsOf } from './handoffs.js';

const MAX_DEPTH = 24;
/** What crossing a queue adds to the depth, so that a trace crosses only a few. */
const QUEUE_DEPTH = 6;

export function stepAt(site: Site, note: string): Step {
  return extended(locationOf(site), { note });
}

export function nameOf({ callee }: Frame): string {
  return callee.def.name === '' ? 'a callback' : `\`${callee.def.name}\``;
}

export function withoutRepeats(steps: readonly Step[]): Step[] {
  const last = steps.at(-1);
  if (!last) return [];
  const earlier = steps
    .slice(0, -1)
    .filter((step, index) => index === 0 || compareLocations(step, last) !== 0);
  return [...distinct(earlier, locationKey), last];
}

export function passingSteps(path: readonly Occurrence[]): Step[] {
  return flatMap(path, ({ effect }) =>
    effect.kind === 'call' ? stepAt(effect.site, `passed to ${nameOf(effect.frame)}`) : [],
  );
}

/** Where a value starts, if that is found, and the steps by which it comes to a frame. */
interface Approach {
  readonly start?: Site;
  readonly steps: Step[];
}

type Traced = Pick<TextSource, 'id' | 'site' | 'what' | 'filledAt'>;

/**
 * Values carry no history, which lets calls share their analysis. A trace is found afterwards, by
 * asking of each frame whether the text came in with its inputs or out of one of its calls.
 */
export function traceOf(
  graph: CallGraph,
  source: Traced,
  { path }: Handoff,
  ending: string,
): Step[] {
  const end = path.at(-1) ?? path[0];
  const { start = source.site, steps } = approachTo(graph, path[0], source.id, 0);
  return withoutRepeats([
    ...(source.filledAt
      ? [{ ...source.filledAt, note: `untrusted text is stored in ${source.what}` }]
      : []),
    stepAt(start, source.filledAt ? 'read back here' : `${source.what} starts here`),
    ...steps,
    ...passingSteps(path),
    stepAt(end.effect.site, ending),
  ]);
}

export function startOf(graph: CallGraph, source: Traced, { path }: Handoff): Site {
  return approachTo(graph, path[0], source.id, 0).start ?? source.site;
}

/** How a value that is not among a frame's inputs comes to be there before an effect. */
function approachTo(
  graph: CallGraph,
  { frame, effect }: Occurrence,
  id: number,
  depth: number,
): Approach {
  const position = frame.effects.indexOf(effect);
  const isProducer = (other: Effect): boolean => produces(other, id);
  const producer =
    frame.effects.slice(0, position).findLast(isProducer) ?? frame.effects.find(isProducer);
  if (!producer || depth > MAX_DEPTH) return { steps: [] };
  if (producer.kind === 'receive') {
    const { start, steps } = approachToQueue(graph, producer, id, depth);
    return { start, steps: [...steps, stepAt(producer.site, 'received from the queue')] };
  }
  if (producer.kind !== 'call') return { start: producer.site, steps: [] };
  const callee = producer.frame;
  const exit = callee.effects.find((it) => it.kind === 'return' && carries(it.value, id));
  const inner = approachTo(graph, { frame: callee, effect: exit ?? producer }, id, depth + 1);
  const steps = [
    ...inner.steps,
    ...(exit ? [stepAt(exit.site, `returned by ${nameOf(callee)}`)] : []),
    ...(depth === 0 ? [stepAt(producer.site, `received from ${nameOf(callee)}`)] : []),
  ];
  return { start: inner.start, steps };
}

function produces(effect: Effect, id: number): boolean {
  if (effect.kind === 'call') {
    return carries(effect.result, id) && !isInput(effect.given ?? effect.frame, id);
  }
  if (effect.kind === 'query' || effect.kind === 'source') return carries(effect.result, id);
  return effect.kind === 'receive' && carries(effect.payload, id);
}

function approachToQueue(
  graph: CallGraph,
  { channel }: EffectOf<'receive'>,
  id: number,
  depth: number,
): Approach {
  const sent = graph
    .all('publish')
    .find(({ effect }) => effect.channel === channel && carries(effect.payload, id));
  const [handoff] = sent ? handoffsOf(graph, sent, id) : [];
  if (!sent || !handoff) return { steps: [] };
  const { path } = handoff;
  const { start, steps } = approachTo(graph, path[0], id, depth + QUEUE_DEPTH);
  return {
    start,
    steps: [...steps, ...passingSteps(path), stepAt(sent.effect.site, 'put on a queue')],
  };
}
