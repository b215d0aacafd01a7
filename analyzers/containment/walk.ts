import type { Effect, Frame } from '../flow/effects.js';
import type { CallGraph, Occurrence } from '../graph/call-graph.js';
import { isInput } from '../graph/carriers.js';
import { nodesOf } from '../lower/walk.js';
import { EMPTY, has, mix, union } from '../values/identity.js';
import { isChosen } from '../values/labels.js';
import { encloses, type Site } from '../values/site.js';
import { visitAll } from '../values/transform.js';
import type { Fact, Facts, ProposalLabel, Value } from '../values/types.js';
import { atomsOf, Holds, labelsIn } from '../values/value.js';
import { valuesOfEffect } from './acts.js';
import type { Handler, Visit } from './handlers.js';
import { proposalsBehind } from './proposals.js';

interface Trail {
  readonly calls: readonly Occurrence<'call'>[];
  readonly facts: Facts;
  readonly tool?: Handler;
  readonly authoriser?: Handler;
  readonly isGated: boolean;
}

/** How many paths with different checks are followed from one place in a handler to one frame. */
const MAX_PATHS = 6;
const VISITED = [
  'query',
  'action',
  'model',
  'gap',
  'publish',
  'tool',
  'dispatch',
  'authorises',
] as const;

/** Follows every path that a model drives, and gathers what each handler reaches under which checks. */
export function findHandlers(graph: CallGraph): Handler[] {
  const walker = new Walker(graph);
  const start = { calls: [], facts: EMPTY, isGated: false };
  for (const frame of graph.frames) if (!frame.isDriven) walker.walk(frame, start);
  return [...walker.handlers.values()];
}

class Walker {
  readonly handlers = new Map<number, Handler>();
  private readonly tools = new Map<Frame, Occurrence<'tool'>>();
  private readonly worthwhile: Set<Frame>;
  private readonly walked = new Map<Frame, Map<number, Facts[]>>();

  constructor(graph: CallGraph) {
    for (const tool of graph.all('tool'))
      for (const frame of tool.effect.handlers) this.tools.set(frame, tool);
    const holders = VISITED.flatMap((kind) => graph.all(kind).map(({ frame }) => frame));
    this.worthwhile = graph.reaching([...holders, ...this.tools.keys()]);
  }

  walk(frame: Frame, outer: Trail): void {
    if (!this.worthwhile.has(frame)) return;
    const entered = this.enter(frame, outer);
    if (this.isRepeat(frame, entered)) return;
    for (const effect of frame.effects) {
      const trail = this.follow(frame, effect, entered);
      if (effect.kind === 'call') {
        const isNew = effect.frame.isDriven && !trail.calls.some((it) => it.frame === effect.frame);
        if (isNew)
          this.walk(effect.frame, { ...trail, calls: [...trail.calls, { frame, effect }] });
      } else if (effect.kind === 'return') {
        if (trail.tool?.isBranch && encloses(trail.tool.site, effect.site))
          noteReturn(trail.tool, effect.value);
      } else {
        this.visit(frame, effect, trail);
      }
    }
  }

  private enter(frame: Frame, outer: Trail): Trail {
    let trail = outer;
    const declared = this.tools.get(frame);
    if (declared) {
      const { name, isApproved, proposal, result } = declared.effect;
      const { def, site } = innermostHandler(frame, declared.effect.source.id).callee;
      const tool = this.handler('tool', site, name || enclosingName(declared) || def.name);
      tool.tools.push(declared);
      tool.proposals.push(proposal);
      tool.frames.add(frame);
      noteReturn(tool, result);
      trail = {
        calls: [],
        facts: EMPTY,
        tool,
        isGated: isApproved || isTaggedGated(declared.effect.site),
      };
    }
    const claim = frame.effects.find((effect) => effect.kind === 'authorises');
    if (claim && !trail.authoriser) {
      const authoriser = this.handler('authoriser', frame.callee.site, claim.name);
      authoriser.proposals.push(...claim.proposals);
      authoriser.frames.add(frame);
      trail = { ...trail, authoriser };
    }
    return frame.callee.def.tags?.includes('humanGated') ? { ...trail, isGated: true } : trail;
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
    const tool = this.handler('tool', branch.site, branch.name, true);
    tool.frames.add(frame);
    return { ...trail, facts, isGated, tool };
  }

  private visit(
    frame: Frame,
    effect: Effect,
    { calls, facts, isGated, tool, authoriser }: Trail,
  ): void {
    const { kind } = effect;
    if (
      kind !== 'query' &&
      kind !== 'action' &&
      kind !== 'model' &&
      kind !== 'gap' &&
      kind !== 'publish'
    )
      return;
    const handler = authoriser ?? tool ?? this.outputHandler(frame, calls, valuesOfEffect(effect));
    if (!handler) return;
    const visit: Visit = { frame, effect, calls, facts, isGated, handler };
    for (const owner of new Set([handler, tool])) owner?.visits.push(visit);
  }

  /** The innermost function in which a model's choice appears without having been passed in. */
  private outputHandler(frame: Frame, calls: Trail['calls'], values: Value[]): Handler | undefined {
    const chosen = values
      .filter(({ holds }) => holds & Holds.proposal)
      .flatMap((it) => labelsIn(it).flatMap(proposalsBehind));
    if (chosen.length === 0) return undefined;
    const frames = [...calls.map((call) => call.frame), frame].filter(
      ({ callee }) => callee.def.parent >= 0,
    );
    const isBornIn = (candidate: Frame): boolean =>
      !chosen.some(({ source }: ProposalLabel) => isInput(candidate, source.id));
    const home = frames.findLast(isBornIn) ?? frames[0] ?? frame;
    const handler = this.handler('structured-output', home.callee.site, home.callee.def.name);
    handler.frames.add(home);
    return handler;
  }

  private handler(kind: Handler['kind'], site: Site, name: string, isBranch = false): Handler {
    const blank = {
      name,
      kind,
      site,
      isBranch,
      tools: [],
      frames: new Set<Frame>(),
      proposals: [],
      visits: [],
      returned: [],
    };
    const key = mix(site.id, kind === 'structured-output' ? 1 : 0);
    const handler = this.handlers.get(key) ?? blank;
    this.handlers.set(key, handler);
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
    if (earlier.length >= MAX_PATHS || earlier.some((known) => known.every((it) => has(facts, it))))
      return true;
    byKey.set(key, [...earlier, facts]);
    return false;
  }
}

function lengthOf({ site }: Fact): number {
  return site.end - site.start;
}

function noteReturn(handler: Handler, value: Value): void {
  handler.returned.push(...labelsIn(value).filter((label) => label.kind === 'record'));
}

/** A project's own wrapper hands the proposal to the function that it was given. */
function innermostHandler(frame: Frame, source: number): Frame {
  const given = new Set<unknown>();
  const note = (value: Value): void => {
    for (const { def } of atomsOf(value, 'function')) given.add(def);
  };
  const direct = [...frame.callee.captures, ...(frame.self ? [frame.self] : [])];
  for (const value of direct)
    visitAll(
      [value],
      (it) => it === value || it.atoms.every(({ kind }) => kind === 'function'),
      note,
    );
  const isWhole = (value: Value): boolean =>
    value.fields !== undefined || value.labels.some((it) => isChosen(it) && it.path.length === 0);
  const inner = frame.effects.find(
    (effect) =>
      effect.kind === 'call' &&
      given.has(effect.frame.callee.def) &&
      effect.frame.args.some(
        (arg) =>
          isWhole(arg) && labelsIn(arg).some((it) => isChosen(it) && it.source.id === source),
      ),
  );
  return inner?.kind === 'call' ? innermostHandler(inner.frame, source) : frame;
}

/** The variable, field or factory that holds a tool with no name of its own. */
function enclosingName({ frame, effect: { site } }: Occurrence<'tool'>): string {
  const { def } = frame.callee;
  for (const node of nodesOf(def).toReversed()) {
    if (node.start > site.start || node.end < site.end) continue;
    if ('key' in node && 'value' in node && typeof node.key === 'string') return node.key;
    if (node.kind === 'declare' && 'slot' in node.target) return def.slots[node.target.slot] ?? '';
  }
  return def.name;
}

function isTaggedGated({ file, start, end }: Site): boolean {
  const { tags, functions } = file.module;
  if (!tags.includes('humanGated')) return false;
  const around = functions.filter((def) => def.start <= start && end <= def.end);
  return [...around, ...around.flatMap(nodesOf)].some(
    (node) =>
      node.start <= start && end <= node.end && 'tags' in node && node.tags?.includes('humanGated'),
  );
}
