import type { Frame } from '../flow/effects.js';
import { encloses, type Site } from '../values/site.js';
import type { CallGraph, Occurrence } from './call-graph.js';
import { isInput } from './carriers.js';

/** One way in which a value gets to an effect. */
export interface Handoff {
  /** The calls that pass it along, from the frame where it first appears, and then the effect. */
  readonly path: readonly [Occurrence, ...Occurrence[]];
  /** Where a fix belongs: the effect, or the call that hands the value to a shared wrapper. */
  readonly site: Site;
}

/** In characters. A longer function is no mere wrapper, so the fix belongs in it. */
const MAX_WRAPPER = 1200;

/** Climbs from an effect to each caller that brings the value with this id, going on from the given calls. */
export function handoffsOf(
  graph: CallGraph,
  end: Occurrence,
  id: number,
  calls: readonly Occurrence[] = [],
): Handoff[] {
  const known: Handoff['path'] = calls[0] ? [calls[0], ...calls.slice(1), end] : [end];
  const handoffs: Handoff[] = [];
  const seen = new Set<Frame>();
  const paths = [known];
  for (const path of paths) {
    const { frame } = path[0];
    const callers = isInput(frame, id) ? graph.callersOf(frame) : [];
    if (callers.length === 0) handoffs.push({ path, site: placeOf(graph, path) });
    if (seen.has(frame)) continue;
    seen.add(frame);
    for (const caller of callers) paths.push([caller, ...path]);
  }
  return handoffs.length > 0 ? handoffs : [{ path: known, site: end.effect.site }];
}

/** Climbs from the effect for as long as the code around it is a wrapper that others use too. */
function placeOf(graph: CallGraph, path: Handoff['path']): Site {
  const callers = withoutDetours(path);
  const end = callers.pop() ?? path[0];
  let place = end.effect.site;
  let home = end.frame.callee;
  for (const { frame, effect } of callers.reverse()) {
    const { site } = home;
    const isBesideEffect = site.file === end.effect.site.file;
    const isWrapper =
      graph.isShared(home.def) && (isBesideEffect || site.end - site.start <= MAX_WRAPPER);
    // A private helper may still be a part of a wrapper in its file.
    if (!isWrapper && effect.site.file !== site.file) break;
    if (isWrapper) place = effect.site;
    home = frame.callee;
  }
  return place;
}

/** A callback that is written in place is part of the function around it, whoever calls it. */
function withoutDetours(path: Handoff['path']): Occurrence[] {
  const kept: Occurrence[] = [];
  for (const step of path) {
    const { site } = step.frame.callee;
    const around = kept.findIndex(
      ({ frame: { callee } }) => encloses(callee.site, site) && callee.def.parent >= 0,
    );
    const outer = around < 0 ? undefined : kept.splice(around)[0];
    kept.push(outer ? { frame: outer.frame, effect: step.effect } : step);
  }
  return kept;
}
