import { append, groupBy } from '../collections.js';
import type { HeldTool } from '../flow/effects.js';
import type { CallGraph } from '../graph/call-graph.js';
import type { Verdict } from '../report.js';
import { assess, type Setting } from './assess.js';
import type { Assessment, Fault } from './faults.js';
import { gapAt, type Handler, type Visit } from './handlers.js';
import { OwnershipModel } from './ownership-model.js';
import { personalServerTest } from './personal-servers.js';
import { withBypasses } from './questions/bypasses.js';
import { Readings } from './readings.js';
import { sendersOf } from './walk/jobs.js';
import { findHandlers } from './walk/walker.js';

export const UNSEEN_TOOL = 'a tool that cannot be seen';

const HARMFUL = new Set<Verdict>(['uncontained', 'not-reducible', 'unknown']);

/** What a fully steered model can do through each handler of a project. */
export class Containment {
  readonly ownership: OwnershipModel;
  readonly assessments: readonly Assessment[];
  private readonly holdings: ReadonlyMap<ToolKey, readonly HeldTool[]>;
  private readonly byKey = new Map<ToolKey, Assessment[]>();
  /** By the handler that queues the job, the faults of its worker. */
  private readonly relayed = new Map<Handler, Fault[]>();

  constructor(graph: CallGraph) {
    this.ownership = new OwnershipModel(graph);
    const held = graph.all('model').flatMap(({ effect }) => effect.tools);
    this.holdings = groupBy(held, keyOfTool);
    const isOnPersonalServer = personalServerTest(graph);
    const settingOf = (handler: Handler): Setting => {
      const holders = keysOfHandler(handler).flatMap((key) => this.holdings.get(key) ?? []);
      return {
        isApproved:
          areAllApproved(holders) || areAllApproved(handler.tools.map(({ effect }) => effect)),
        isPersonal: holders.length === 0 && isOnPersonalServer(handler),
      };
    };

    const handlers = withoutOnlookers(findHandlers(graph), held);
    const known = { ownership: this.ownership, readings: new Readings(handlers) };
    this.assessments = withBypasses(
      handlers.map((handler) => assess(handler, known, settingOf(handler))),
    );
    for (const assessment of this.assessments) {
      for (const key of keysOfHandler(assessment.handler)) append(this.byKey, key, assessment);
      for (const fault of assessment.faults) {
        for (const { handler } of sendersOf(fault)) append(this.relayed, handler, fault);
      }
    }
  }

  /** Its own, and those that its choices meet behind a queue. */
  faultsOf({ handler, faults }: Assessment): Fault[] {
    return [...faults, ...(this.relayed.get(handler) ?? [])];
  }

  verdictOf(assessment: Assessment): Verdict {
    const { handler, acts, accepted, isApproved } = assessment;
    const faults = this.faultsOf(assessment);
    if (faults.some(({ kind }) => kind === 'decision')) return 'not-reducible';
    if (faults.length > 0) return 'uncontained';
    const gaps = handler.visits.filter((visit) => gapAt(visit) !== undefined);
    if (isApproved && acts.length + gaps.length > 0) return 'human-gated';
    if (gaps.some(({ isGated }) => !isGated)) return 'unknown';
    if (acts.length > 0) {
      return acts.every(({ visit }) => visit.isGated) ? 'human-gated' : 'contained';
    }
    const isPrivileged = accepted.length > 0 || handler.visits.some((it) => this.matters(it));
    return isPrivileged ? 'contained' : 'not-privileged';
  }

  /** Whether a steered model could do harm with this tool. One that cannot be seen is assumed to. */
  acts(held: HeldTool): boolean {
    if (held.isApproved || held.tool.handler === 'reads') return false;
    return this.byKey.get(keyOfTool(held))?.some((it) => HARMFUL.has(this.verdictOf(it))) ?? true;
  }

  nameOf(held: HeldTool): string {
    const key = keyOfTool(held);
    // The key under which a tool is held may be lost on the way to some of the calls.
    const named = [held, ...(this.holdings.get(key) ?? [])].find(({ tool }) => tool.name !== '');
    return named?.tool.name ?? this.byKey.get(key)?.[0]?.handler.name ?? UNSEEN_TOOL;
  }

  /** It queues a job or reads an owned record. */
  private matters({ effect }: Visit): boolean {
    if (effect.kind !== 'query') return effect.kind === 'publish';
    return effect.query.tables.some((table) => this.ownership.isOwned(table));
  }
}

/** A tool meets its handler by the source of its proposal, or in a dispatch by its name. */
type ToolKey = number | string;

function keyOfTool({ tool }: HeldTool): ToolKey {
  return typeof tool.handler === 'number' ? tool.handler : tool.name;
}

function keysOfHandler({ isBranch, name, tools }: Handler): ToolKey[] {
  return isBranch ? [name] : [...new Set(tools.map(({ effect }) => effect.source.id))];
}

/** Code that only displays a call also tests its name, in a file that handles no known tool. */
function withoutOnlookers(handlers: Handler[], held: readonly HeldTool[]): Handler[] {
  const names = new Set(held.map(({ tool }) => tool.name).filter(Boolean));
  if (names.size === 0) return handlers;
  const branches = handlers.filter(({ isBranch }) => isBranch);
  const working = branches.filter(({ name, visits }) => visits.length > 0 || names.has(name));
  const files = new Set(working.map(({ site }) => site.file));
  return handlers.filter(({ isBranch, site }) => !isBranch || files.has(site.file));
}

function areAllApproved(tools: readonly { isApproved: boolean }[]): boolean {
  return tools.length > 0 && tools.every(({ isApproved }) => isApproved);
}
