import { append } from '../collections.js';
import { valuesOf } from '../flow/effects.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { distinctSites, type Site } from '../values/site.js';
import type { Value } from '../values/types.js';
import { childrenOf } from '../values/value.js';

/** Where a query is written: at the call that runs it, or at each call that brings its SQL there. */
export function sitesOfQuery(graph: CallGraph, { frame, effect }: Occurrence<'query'>): Site[] {
  const { text, site } = effect;
  if (text === undefined) return [site];
  const isText = (value: Value): boolean => value.atoms.some(({ id }) => id === text);
  const holdsText = (value: Value): boolean => isText(value) || childrenOf(value).some(isText);
  const sites: Site[] = [];
  const places = new Map([[frame, [site]]]);
  for (const [current, own] of places) {
    const callers = valuesOf(current).some(holdsText) ? graph.callersOf(current) : [];
    if (callers.length === 0) sites.push(...own);
    for (const caller of callers) append(places, caller.frame, caller.effect.site);
  }
  return distinctSites(sites);
}
