import type { Frame } from '../flow/effects.js';
import { encloses, type Site } from '../values/site.js';
import type { CallGraph, Occurrence } from './call-graph.js';
import { isCaptured, isGiven } from './carriers.js';

/** One way in which a value gets to an effect. */
export interface Handoff {
  /** The calls that pass it along, from the frame where it first appears, and then the effect. */
  readonly path: readonly [Occurrence, ...Occurrence[]];
  /** Where a fix belongs: the effect, or the call that hands the value to a shared wrapper. */
  readonly site: Site;
}

interface Arrival {
  isGiven(frame: Frame): boolean;
  isCaptured(frame: Frame): boolean;
}

export function arrivalOf(id: number): Arrival {
  return { isGiven: (frame) => isGiven(frame, id), isCaptured: (frame) => isCaptured(frame, id) };
}

/** Climbs from an effect to each caller that brings the value, going on from the given calls. */
export function handoffsOf(
  graph: CallGraph,
  end: Occurrence,
  arrival: Arrival,
  calls: readonly Occurrence[] = [],
): Handoff[] {
  const [first = end, ...rest] = [...calls, end];
  const handoffs: Handoff[] = [];
  const seen = new Set<Frame>();
  const paths: Handoff['path'][] = [[first, ...rest]];
  for (const path of paths) {
    const { frame } = path[0];
    const isBrought = arrival.isGiven(frame) || arrival.isCaptured(frame);
    const callers = isBrought ? graph.callersOf(frame) : [];
    if (callers.length === 0) handoffs.push({ path, site: placeOf(graph, path, arrival) });
    if (seen.has(frame)) continue;
    seen.add(frame);
    for (const caller of callers) paths.push([caller, ...path]);
  }
  return handoffs.length > 0 ? handoffs : [{ path: [first, ...rest], site: end.effect.site }];
}

function placeOf(graph: CallGraph, path: Handoff['path'], arrival: Arrival): Site {
  let place = path[0].effect.site;
  let home = path[0].frame;
  let isSettled = false;
  for (const { frame, effect } of path.slice(1)) {
    // A callback that is written in place is part of the function around it.
    const isInline = encloses(home.callee.site, frame.callee.site) && !arrival.isGiven(frame);
    isSettled = !isInline && (isSettled || graph.isShared(frame.callee.def));
    if (isSettled) continue;
    place = effect.site;
    home = frame;
  }
  return place;
}
