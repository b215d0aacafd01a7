import { append } from '../../collections.js';
import {
  type Effect,
  type EffectOf,
  type Frame,
  valuesOf,
  valuesOfEffect,
} from '../../flow/effects.js';
import type { CallGraph, Occurrence } from '../../graph/call-graph.js';
import { isInput } from '../../graph/carriers.js';
import type { FunctionDef } from '../../lower/ir.js';
import { EMPTY, has, mix, union } from '../../values/identity.js';
import { encloses, type Site } from '../../values/site.js';
import type { Fact, Facts, Value } from '../../values/types.js';
import { labelsIn } from '../../values/value.js';
import { namesRole } from '../../vocabulary/identity.js';
import { valuesOfFact } from '../checks.js';
import { type Handler, type Visit, VISIT_KINDS, type VisitKind } from '../handlers.js';
import { choicesBehind, choicesIn, fieldNameOf } from '../proposals.js';
import { addSendersChecks } from './jobs.js';
import { isTaggedGated, nameOfFunction, nameOfTool } from './names.js';
import { innermostHandler } from './wrappers.js';

/** The way by which a frame is reached. */
interface Trail {
  readonly calls: readonly Occurrence<'call'>[];
  readonly facts: Facts;
  readonly tool: Handler | undefined;
  readonly authoriser: Handler | undefined;
  readonly isGated: boolean;
}

/** How many paths with different checks are followed from one place in a handler to one frame. */
const MAX_PATHS = 6;
const NOTABLE = [...VISIT_KINDS, 'tool', 'dispatch', 'authorises'] as const;

/** Follows every path that a model drives, and gathers what each handler reaches under which checks. */
export function findHandlers(graph: CallGraph): Handler[] {
  const walker = new Walker(graph);
  const start = startOf(undefined, false);
  for (const frame of graph.frames) if (!frame.isDriven) walker.walk(frame, start);
  const handlers = [...walker.handlers.values()];
  addSendersChecks(handlers);
  return handlers;
}

function startOf(tool: Handler | undefined, isGated: boolean): Trail {
  return { calls: [], facts: EMPTY, tool, authoriser: undefined, isGated };
}

class Walker {
  readonly handlers = new Map<number, Handler>();
  private readonly tools = new Map<Frame, Occurrence<'tool'>>();
  private readonly toolFrames = new Map<FunctionDef, Frame[]>();
  private readonly worthwhile: Set<Frame>;
  private readonly walked = new Map<Frame, Map<number, Facts[]>>();

  constructor(graph: CallGraph) {
    for (const tool of graph.all('tool')) {
      for (const frame of tool.effect.handlers) this.tools.set(frame, tool);
    }
    for (const frame of this.tools.keys()) append(this.toolFrames, frame.callee.def, frame);
    const holders = NOTABLE.flatMap((kind) => graph.all(kind).map(({ frame }) => frame));
    this.worthwhile = graph.reaching([...holders, ...this.tools.keys()]);
  }

  walk(frame: Frame, outer: Trail): void {
    if (!this.worthwhile.has(frame)) return;
    const entered = this.enter(frame, outer);
    if (this.isRepeat(frame, entered)) return;
    for (const effect of frame.effects) {
      const trail = this.follow(frame, effect, entered);
      if (effect.kind === 'call') this.walkInto({ frame, effect }, trail);
      else if (effect.kind === 'return') noteBranchReturn(trail, effect);
      else if (isVisited(effect)) this.visit({ frame, effect }, trail);
    }
  }

  private walkInto(call: Occurrence<'call'>, trail: Trail): void {
    const callee = call.effect.frame;
    const isRecursive = trail.calls.some(({ frame }) => frame === callee);
    if (callee.isDriven && !isRecursive) {
      this.walk(callee, { ...trail, calls: [...trail.calls, call] });
    }
  }

  private enter(frame: Frame, outer: Trail): Trail {
    const declared = this.tools.get(frame);
    let trail = declared ? this.enterTool(frame, declared) : outer;
    const claim = frame.effects.find((effect) => effect.kind === 'authorises');
    if (claim && !trail.authoriser) {
      const authoriser = this.handler('authoriser', frame, frame.callee.site, () => claim.name);
      authoriser.proposals.push(...claim.proposals);
      trail = { ...trail, authoriser };
    }
    return frame.callee.def.tags?.includes('humanGated') ? { ...trail, isGated: true } : trail;
  }

  private enterTool(frame: Frame, declared: Occurrence<'tool'>): Trail {
    const { name, isApproved, proposal, result, source, site } = declared.effect;
    const inner = innermostHandler(frame, source.id, this.toolFrames.get(frame.callee.def) ?? []);
    const { callee } = inner;
    const isWrapped = inner !== frame && !encloses(site, callee.site);
    const naming = (): string =>
      name || (isWrapped ? nameOfFunction(callee.def, callee.site.file) : nameOfTool(declared));
    const tool = this.handler('tool', inner, callee.site, naming);
    tool.tools.push(declared);
    tool.proposals.push(proposal);
    noteReturn(tool, result);
    return startOf(tool, isApproved || isTaggedGated(site));
  }

  private follow(frame: Frame, effect: Effect, trail: Trail): Trail {
    if (effect.facts.length === 0) return trail;
    const facts = union(trail.facts, effect.facts);
    const isGated = trail.isGated || effect.facts.some(({ kind }) => kind === 'approved');
    const [branch] = effect.facts
      .filter((it) => it.kind === 'dispatch')
      .sort((a, b) => lengthOf(a) - lengthOf(b));
    // Inside a handler, a test of the name only picks among its own ways.
    const isOwn =
      branch &&
      (encloses(frame.callee.site, branch.site) ||
        effect.kind === 'call' ||
        effect.kind === 'dispatch');
    if (!branch || !isOwn) return { ...trail, facts, isGated };
    const tool = this.handler('tool', frame, branch.site, () => branch.name, true);
    return { ...trail, facts, isGated, tool };
  }

  private visit(occurrence: Occurrence<VisitKind>, trail: Trail): void {
    const { frame, effect } = occurrence;
    const { calls, facts, isGated, tool, authoriser } = trail;
    const handler =
      authoriser ??
      tool ??
      this.outputHandler(frame, calls, [...valuesOfEffect(effect), ...rolesIn(facts)]);
    if (!handler) return;
    const visit: Visit = { frame, effect, calls, facts, isGated, handler };
    for (const owner of new Set([handler, tool])) owner?.visits.push(visit);
  }

  /** The innermost function in which a model's choice appears without having been passed in. */
  private outputHandler(frame: Frame, calls: Trail['calls'], values: Value[]): Handler | undefined {
    const chosen = choicesBehind(values);
    if (chosen.length === 0) return undefined;
    const frames = [...calls.map((call) => call.frame), frame].filter(
      ({ callee }) => callee.def.parent >= 0,
    );
    const sources = new Set(chosen.map(({ source }) => source.id));
    const isBornIn = (candidate: Frame): boolean =>
      ![...sources].some((id) => isInput(candidate, id)) &&
      !choicesBehind(valuesOf(candidate)).some(({ source }) => sources.has(source.id));
    const home = frames.findLast(isBornIn) ?? frames[0] ?? frame;
    const { def, site } = home.callee;
    return this.handler('structured-output', home, site, () => nameOfFunction(def, site.file));
  }

  /** The handler at a site, made when it is first met, and now known to run in this frame too. */
  private handler(
    kind: Handler['kind'],
    frame: Frame,
    site: Site,
    naming: () => string,
    isBranch = false,
  ): Handler {
    const key = mix(site.id, Number(kind === 'structured-output'));
    const handler = this.handlers.get(key) ?? {
      name: naming(),
      kind,
      site,
      isBranch,
      tools: [],
      frames: new Set<Frame>(),
      proposals: [],
      visits: [],
      returned: [],
    };
    this.handlers.set(key, handler);
    handler.frames.add(frame);
    return handler;
  }

  /** A path that knows all that an earlier one knew can show no new fault. */
  private isRepeat(frame: Frame, { tool, authoriser, calls, facts, isGated }: Trail): boolean {
    const owner = authoriser ?? tool;
    const anchor = owner
      ? calls.findLast(({ effect }) => encloses(owner.site, effect.site))
      : calls[0];
    const key = [tool?.site.id, authoriser?.site.id, anchor?.effect.site.id].reduce<number>(
      (hash, id) => mix(hash, id ?? 0),
      Number(isGated),
    );
    const byKey = this.walked.get(frame) ?? new Map<number, Facts[]>();
    this.walked.set(frame, byKey);
    const earlier = byKey.get(key) ?? [];
    const isCovered = earlier.some((known) => known.every((it) => has(facts, it)));
    if (isCovered || earlier.length >= MAX_PATHS) return true;
    byKey.set(key, [...earlier, facts]);
    return false;
  }
}

/** A role that a model states drives an action even when none of its choices goes into it. */
function rolesIn(facts: Facts): Value[] {
  const values = facts.filter(({ subjects }) => subjects.length > 0).flatMap(valuesOfFact);
  return values.filter((value) => choicesIn([value]).some((it) => namesRole(fieldNameOf(it))));
}

function isVisited(effect: Effect): effect is EffectOf<VisitKind> {
  return VISIT_KINDS.some((kind) => kind === effect.kind);
}

function lengthOf({ site }: Fact): number {
  return site.end - site.start;
}

function noteReturn(handler: Handler, value: Value): void {
  handler.returned.push(...labelsIn(value).filter((label) => label.kind === 'record'));
}

function noteBranchReturn({ tool }: Trail, { site, value }: EffectOf<'return'>): void {
  if (tool?.isBranch && encloses(tool.site, site)) noteReturn(tool, value);
}
