import { distinct, groupBy } from '../collections.js';
import type { HeldTool } from '../flow/effects.js';
import type { CallGraph } from '../graph/call-graph.js';
import type { Verdict } from '../report.js';
import { EMPTY } from '../values/identity.js';
import { type Act, actOf } from './acts.js';
import { aggregateFaults } from './aggregates.js';
import { amountFaults, limitFaults } from './amounts.js';
import { withBypasses } from './bypasses.js';
import { decisionFaults } from './decisions.js';
import { Evidence } from './evidence.js';
import type { Acceptance, Case, Fault, FaultKind } from './faults.js';
import { gapAt, type Handler } from './handlers.js';
import { identityFaults } from './identity.js';
import { OwnershipModel } from './ownership-model.js';
import { ownershipFaults } from './ownership.js';
import { recipientFaults } from './recipients.js';
import { findHandlers } from './walk.js';

export interface Assessment {
  readonly handler: Handler;
  /** Human-gated ones too. */
  readonly acts: readonly Act[];
  readonly accepted: readonly Acceptance[];
  readonly isApproved: boolean;
  faults: readonly Fault[];
}

/** The places where one fault shows. The first is where it is reported. */
export type FaultGroup = readonly [Fault, ...Fault[]];

const QUESTIONS = [
  decisionFaults,
  identityFaults,
  limitFaults,
  recipientFaults,
  ownershipFaults,
  amountFaults,
  aggregateFaults,
];

/** Asks each containment question of each handler. */
export class Containment {
  readonly ownership: OwnershipModel;
  readonly assessments: readonly Assessment[];
  private readonly bySource = new Map<number, Assessment>();
  private readonly byName: Map<string, Assessment[]>;

  constructor(private readonly graph: CallGraph) {
    this.ownership = new OwnershipModel(graph);
    const held = graph.all('model').flatMap(({ effect }) => effect.tools);
    const holdings = groupBy(held, ({ tool }) =>
      typeof tool.handler === 'number' ? tool.handler : tool.name,
    );
    this.assessments = withBypasses(
      findHandlers(graph).map((handler) => this.assess(handler, holdings)),
    );
    for (const assessment of this.assessments) {
      for (const { effect } of assessment.handler.tools)
        this.bySource.set(effect.source.id, assessment);
    }
    this.byName = groupBy(
      this.assessments.filter(({ handler }) => handler.isBranch),
      ({ handler }) => handler.name,
    );
  }

  faults(kind: FaultKind): FaultGroup[] {
    const all = this.assessments.flatMap(({ faults }) => faults.filter((it) => it.kind === kind));
    const keyOf = ({ handler, visit, proposal, fact }: Fault): string =>
      `${(visit?.handler ?? handler).site.id} ${proposal?.path.join() ?? fact?.site.id ?? ''}`;
    return [...groupBy(all, keyOf).values()];
  }

  verdictOf({ handler, faults, acts, accepted, isApproved }: Assessment): Verdict {
    if (faults.some(({ kind }) => kind === 'decision')) return 'not-reducible';
    if (faults.length > 0) return 'uncontained';
    const hasGap = handler.visits.some((visit) => !visit.isGated && gapAt(visit) !== undefined);
    if (
      isApproved &&
      (acts.length > 0 || handler.visits.some(({ effect }) => effect.kind === 'gap'))
    )
      return 'human-gated';
    if (hasGap) return 'unknown';
    if (acts.length > 0)
      return acts.every(({ visit }) => visit.isGated) ? 'human-gated' : 'contained';
    const readsOwned = handler.visits.some(
      ({ effect }) =>
        effect.kind === 'query' && effect.query.tables.some((it) => this.ownership.isOwned(it)),
    );
    const queues = handler.visits.some(({ effect }) => effect.kind === 'publish');
    return readsOwned || queues || accepted.length > 0 ? 'contained' : 'not-privileged';
  }

  /** Whether a steered model could do harm with this tool. One that cannot be seen is assumed to. */
  acts({ tool, isApproved }: HeldTool): boolean {
    if (isApproved || tool.handler === 'reads') return false;
    const found =
      tool.handler === 'acts' ? this.byName.get(tool.name) : [this.bySource.get(tool.handler)];
    return (found ?? [undefined]).some(
      (it) => !it || ['uncontained', 'not-reducible', 'unknown'].includes(this.verdictOf(it)),
    );
  }

  nameOf({ tool }: HeldTool): string {
    const declared = typeof tool.handler === 'number' ? this.bySource.get(tool.handler) : undefined;
    return tool.name || (declared?.handler.name ?? 'a tool that cannot be seen');
  }

  private assess(handler: Handler, holdings: Map<number | string, HeldTool[]>): Assessment {
    const keys = handler.isBranch
      ? [handler.name]
      : handler.tools.map(({ effect }) => effect.source.id);
    const held = keys.flatMap((key) => holdings.get(key) ?? []);
    const isApproved =
      (held.length > 0 && held.every((it) => it.isApproved)) ||
      (handler.tools.length > 0 && handler.tools.every(({ effect }) => effect.isApproved));
    const visits = isApproved ? [] : handler.visits.filter(({ isGated }) => !isGated);
    const accepted: Acceptance[] = [];
    const subject: Case = {
      handler,
      visits,
      ownership: this.ownership,
      acts: visits.flatMap((visit) => actOf(visit) ?? []),
      evidenceAt: (visit) => new Evidence(this.ownership, visit?.facts ?? EMPTY),
      accept: (acceptance) => accepted.push(acceptance),
    };
    const faults = isApproved ? [] : withoutExplained(QUESTIONS.flatMap((ask) => ask(subject)));
    const acts = handler.visits.flatMap((visit) => actOf(visit) ?? []);
    return {
      handler,
      acts: distinct(acts, ({ visit }) => visit.effect),
      accepted,
      isApproved,
      faults,
    };
  }
}

/** One fault gives one finding: a missing check is not reported beside what explains it. */
function withoutExplained(faults: Fault[]): Fault[] {
  const any = (kind: FaultKind, test: (other: Fault) => boolean = () => true): boolean =>
    faults.some((other) => other.kind === kind && test(other));
  return faults.filter(({ kind, proposal, fact }) => {
    const isSame = (other: Fault): boolean => other.proposal?.subject === proposal?.subject;
    const isBound = (other: Fault): boolean =>
      other.fact?.kind !== 'test' &&
      (other.fact?.kind !== 'compare' || other.fact.operator.startsWith('<'));
    switch (kind) {
      case 'limit':
        return (
          !any('decision', (other) => other.fact?.id === fact?.id) &&
          (fact !== undefined ||
            !any('limit', (other) => other.fact !== undefined && isBound(other) && !isSame(other)))
        );
      case 'identity':
        return !any('recipient', isSame);
      case 'ownership':
        return !any('identity') && !any('recipient', isSame);
      case 'amount':
        return !any('limit', isBound);
      case 'aggregate':
        return !any('amount') && !any('limit', isBound);
      default:
        return true;
    }
  });
}
