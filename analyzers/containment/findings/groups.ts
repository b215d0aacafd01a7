import { distinct, groupBy } from '../../collections.js';
import { encloses, type Site } from '../../values/site.js';
import type { ProposalLabel } from '../../values/types.js';
import { namesPointer } from '../../vocabulary/identity.js';
import type { Assessment, Fault, FaultKind } from '../faults.js';
import { anchorOf, type Handler } from '../handlers.js';
import { fieldNameOf, isInside, pathOf } from '../proposals.js';

/** The faults that make one finding. The first is where it is reported. */
export type FaultGroup = readonly [Fault, ...Fault[]];

/** One group for each choice of each handler, and no more than one at any place. */
export function faultGroups(assessments: readonly Assessment[], kind: FaultKind): FaultGroup[] {
  const all = assessments.flatMap(({ faults }) => faults.filter((it) => it.kind === kind));
  const byCause = [...groupBy(withoutRelayed(all), causeOf).values()].sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  const byPlace = groupBy(byCause, ([first]) => placeOfFault(first).id);
  return [...byPlace.values()].map(([first, ...others]) => [...first, ...others.flat()]);
}

/** A misled check is reported in its own handler, and not again where the verdict is acted on. */
function withoutRelayed(faults: Fault[]): Fault[] {
  const isAtHome = (fault: Fault): boolean =>
    fault.fact !== undefined && encloses(homeOf(fault).site, fault.fact.site);
  const reported = new Set(faults.filter(isAtHome).map(({ fact }) => fact?.site.id));
  return faults.filter((it) => isAtHome(it) || !reported.has(it.fact?.site.id));
}

/** The handler that the fix goes in: an authoriser, if one is on the way. */
export function homeOf({ visit, handler }: Fault): Handler {
  return visit?.handler ?? handler;
}

/** Where the fix goes: at the check that is misled, or else where the handler starts the action. */
export function placeOfFault(fault: Fault): Site {
  const { visit, fact, selection } = fault;
  const { site, frames } = homeOf(fault);
  const checks = fact
    ? [fact.site, ...[...frames].map(({ reliances }) => reliances?.get(fact.id))]
    : [];
  const check = checks.find((it) => it && encloses(site, it));
  if (check) return check;
  if (visit) return anchorOf(visit);
  return selection && encloses(site, selection.site) ? selection.site : site;
}

/** The choices that a message can name in one breath, as they have the same effect. */
export function choicesOf(group: FaultGroup): ProposalLabel[] {
  const [{ table, what }] = group;
  const alike = group.filter((it) => it.table === table && it.what === what);
  const choices = distinct(
    alike.flatMap(({ proposal }) => proposal ?? []),
    pathOf,
  );
  return choices.filter((outer) => !choices.some((other) => isInside(other, outer)));
}

function causeOf(fault: Fault): string {
  const { kind, proposal, fact, authoriser } = fault;
  const cause =
    kind === 'bypass' ? authoriser?.site.id : ((proposal && pathOf(proposal)) ?? fact?.site.id);
  return `${homeOf(fault).site.id} ${cause ?? ''}`;
}

/** Of several choices at one place, an id makes the clearest message. */
function rankOf([{ proposal }]: FaultGroup): number {
  return proposal && namesPointer(fieldNameOf(proposal)) ? 0 : 1;
}
