import { groupBy } from '../../collections.js';
import { type Frame, valuesOfEffect } from '../../flow/effects.js';
import { memoise } from '../../memoise.js';
import { union } from '../../values/identity.js';
import { subjectsOf } from '../../values/labels.js';
import type { Facts } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import { sharedFacts } from '../checks.js';
import type { Fault } from '../faults.js';
import type { Delivery, Handler, Send, Visit } from '../handlers.js';

const SEPARATOR = '\0';

/** A worker runs after its sender's checks, however deep the helper that queues the job. */
export function addSendersChecks(handlers: readonly Handler[]): void {
  const sends = groupBy(
    handlers.flatMap(({ visits }) => visits).flatMap(sendsAt),
    ({ subject }) => subject,
  );
  if (sends.size === 0) return;
  const receivedIn = memoise(({ effects }: Frame) =>
    effects.flatMap((effect) => (effect.kind === 'receive' ? effect.channel : [])),
  );
  const deliveryOf = memoise((channels: string) =>
    memoise((subject: number): Delivery => {
      const wanted = new Set(channels.split(SEPARATOR));
      const ways = (sends.get(subject) ?? []).filter(({ channel }) => wanted.has(channel));
      return { subject, sends: ways, checks: checksOf(ways), isGated: areAllGated(ways) };
    }),
  );
  const informed = memoise((visit: Visit): Visit => {
    const channels = [...visit.calls, visit].flatMap(({ frame }) => receivedIn(frame));
    if (channels.length === 0) return visit;
    const deliveries = subjectsAt(visit).map(deliveryOf(channels.join(SEPARATOR)));
    const isGated = deliveries.length > 0 && deliveries.every((it) => it.isGated);
    const facts = deliveries.map(({ checks }) => checks).reduce(union, visit.facts);
    return { ...visit, facts, isGated: visit.isGated || isGated, deliveries };
  });
  for (const { visits } of handlers) {
    visits.forEach((visit, index) => (visits[index] = informed(visit)));
  }
}

/** Where a worker's fault begins: the places that send it the choice, with nobody's approval. */
export function sendersOf({ visit, proposal }: Fault): Visit[] {
  return (visit?.deliveries ?? [])
    .filter(({ subject }) => !proposal || subject === proposal.subject)
    .flatMap(({ sends }) => sends.map((send) => send.visit))
    .filter(({ isGated }) => !isGated);
}

function sendsAt(visit: Visit): Send[] {
  if (visit.effect.kind !== 'publish') return [];
  const { channel } = visit.effect;
  return subjectsAt(visit).map((subject) => ({ subject, channel, visit }));
}

function subjectsAt({ effect }: Visit): number[] {
  return [...new Set(labelsInAll(valuesOfEffect(effect)).flatMap(subjectsOf))];
}

function areAllGated(sends: readonly Send[]): boolean {
  return sends.length > 0 && sends.every(({ visit }) => visit.isGated);
}

/** What the sends know about their choice. */
function checksOf(sends: readonly Send[]): Facts {
  return sharedFacts(
    sends.map(({ subject, visit }) => visit.facts.filter((it) => it.subjects.includes(subject))),
  );
}
