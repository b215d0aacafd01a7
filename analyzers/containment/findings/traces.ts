import { distinct } from '../../collections.js';
import type { Frame } from '../../flow/effects.js';
import { carries } from '../../graph/carriers.js';
import { passingSteps, stepAt, withoutRepeats } from '../../graph/traces.js';
import { locationKey, type Step } from '../../location.js';
import { encloses, type Site, siteOf } from '../../values/site.js';
import type { RecordLabel, Selection } from '../../values/types.js';
import type { Fault } from '../faults.js';
import type { Visit } from '../handlers.js';
import { describeChoice, recordsIn } from '../proposals.js';
import { sendersOf } from '../walk/jobs.js';
import { type FaultGroup, homeOf, placeOfFault } from './groups.js';
import { readsOf } from './reads.js';

const MAX_FURTHER_PLACES = 6;

/** Something that happens on the way to the deed, other than a call. */
interface Stop {
  readonly site: Site;
  readonly note: string;
}

/** From the model's choice, through the calls and the check, to what is done with it. */
export function traceOfFaults([first, ...others]: FaultGroup): Step[] {
  const main = withoutRepeats([...firstSteps(first), ...stepsOnTheWay(first), ...lastSteps(first)]);
  const further = others
    .filter(({ handler, visit }) => visit && handler === first.handler)
    .map((other) => stepAt(placeOfFault(other), `also ${other.what}`));
  const known = new Set(main.map(locationKey));
  const fresh = distinct(further, locationKey).filter((step) => !known.has(locationKey(step)));
  return [...main, ...fresh.slice(0, MAX_FURTHER_PLACES)];
}

/** Behind a queue, they are in the handler that sends the job. */
function firstSteps(fault: Fault): Step[] {
  const [sender] = sendersOf(fault);
  if (!sender) return sourceSteps(fault);
  const { handler, calls, effect } = sender;
  return [
    ...sourceSteps({ ...fault, handler }),
    ...passingSteps(calls),
    stepAt(effect.site, 'sent on from here'),
  ];
}

function sourceSteps({ proposal, handler, kind }: Fault): Step[] {
  if (!proposal) return kind === 'bypass' ? [stepAt(handler.site, 'the model calls this')] : [];
  const { source } = proposal;
  const parameters = source.kind === 'tool' ? [...handler.frames] : [];
  const [site = source.site] = parameters.flatMap((frame) => parameterHolding(frame, source.id));
  return [stepAt(site, `the model chooses ${describeChoice(proposal)}`)];
}

/** What a query reads ends where the handler returns it. */
function lastSteps(fault: Fault): Step[] {
  const { visit, what, selection } = fault;
  const site = visit?.effect.site ?? placeOfFault(fault);
  const exit = exitWith(visit ? selectionReadAt(visit) : selection, fault);
  if (!exit || encloses(exit, site)) return [stepAt(site, what)];
  const note = fault.kind === 'ownership' ? 'picks the record' : what;
  return [stepAt(site, note), stepAt(exit, 'returned to the model')];
}

function selectionReadAt({ effect }: Visit): Selection | undefined {
  return effect.kind === 'query' && effect.query.operation === 'select'
    ? effect.selection
    : undefined;
}

function exitWith(read: Selection | undefined, { handler }: Fault): Site | undefined {
  const isFromSelection = ({ selection }: RecordLabel): boolean => selection.id === read?.id;
  if (!handler.returned.some(isFromSelection)) return undefined;
  return [...handler.frames]
    .flatMap(({ effects }) => effects)
    .filter(({ site }) => encloses(handler.site, site))
    .find((it) => it.kind === 'return' && recordsIn([it.value]).some(isFromSelection))?.site;
}

function parameterHolding({ callee: { def, site }, args }: Frame, source: number): Site[] {
  const param = def.params[args.findIndex((arg) => carries(arg, source))];
  return param ? [siteOf(site.file, param)] : [];
}

/** The calls, each after the stops in the function that makes it. */
function stepsOnTheWay(fault: Fault): Step[] {
  const calls = fault.visit?.calls ?? [];
  const depthOf = (site: Site): number =>
    calls.findLastIndex(({ effect }) => encloses(effect.frame.callee.site, site)) + 1;
  const home = depthOf(homeOf(fault).site);
  const stops = stopsOf(fault);
  const stopsAt = (depth: number): Step[] =>
    stops
      .filter(({ site }) => Math.max(home, depthOf(site)) === depth)
      .map(({ site, note }) => stepAt(site, note));
  return [
    ...calls.flatMap((call, depth) => [...stopsAt(depth), ...passingSteps([call])]),
    ...stopsAt(calls.length),
  ];
}

function stopsOf(fault: Fault): Stop[] {
  const { selection, fact, visit } = fault;
  const later = [
    selection && { site: selection.site, note: 'picks the record' },
    fact && { site: fact.site, note: 'decides this check' },
  ].filter((stop) => stop !== undefined);
  const read = readsOf(fault)[0];
  const sites = [...later.map(({ site }) => site), placeOfFault(fault), visit?.effect.site];
  const isShown = !read || sites.some((site) => site && encloses(site, read));
  return isShown ? later : [{ site: read, note: 'read here' }, ...later];
}
