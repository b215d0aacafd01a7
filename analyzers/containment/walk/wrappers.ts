import type { Frame } from '../../flow/effects.js';
import { carries, isGiven, isInput } from '../../graph/carriers.js';
import { HANDLER_FIELDS } from '../../libraries/agents/own-tools.js';
import type { FunctionDef } from '../../lower/ir.js';
import { nodesOf } from '../../lower/walk.js';
import { isChosen } from '../../values/labels.js';
import type { Site } from '../../values/site.js';
import { visitAll } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { atomsOf } from '../../values/value.js';
import { namesReshaping } from '../../vocabulary/actions.js';

/**
 * A project's own wrapper hands the proposal to the function that it was given, which is then the
 * handler. `peers` are all the frames in which the same code handles a tool.
 */
export function innermostHandler(frame: Frame, source: number, peers: readonly Frame[]): Frame {
  const given = functionsGivenTo(frame);
  const others = peers.filter((peer) => peer !== frame).map(functionsGivenTo);
  const isOwn = (def: FunctionDef): boolean =>
    given.has(def) && others.some((other) => !other.has(def));
  const isHandler = (called: Frame): boolean =>
    !isPreparation(called) &&
    // A function that gets only a part of it may be a mere dependency, unless each tool has its own.
    called.args.some((arg) => carries(arg, source) && (isOwn(called.callee.def) || isWhole(arg)));
  const takesNoInput = (def: FunctionDef): boolean =>
    def.params.length === 0 || !isGiven(frame, source);
  const direct = calledBy(frame, given);
  const held = handlersHeldBy(frame).filter(isOwn);
  const indirect = (): Frame[] => (held.length > 0 ? calledThroughHelpers(frame, source) : []);
  const inner =
    direct.find(isHandler) ??
    indirect().find((it) => held.includes(it.callee.def) && isHandler(it)) ??
    direct.find(({ callee: { def } }) => held.includes(def) && takesNoInput(def));
  return inner ? innermostHandler(inner, source, []) : frame;
}

function calledBy(frame: Frame, given: ReadonlySet<FunctionDef>): Frame[] {
  return frame.effects.flatMap((effect) =>
    effect.kind === 'call' && given.has(effect.frame.callee.def) && !isNotice(frame, effect.site)
      ? effect.frame
      : [],
  );
}

/** `withUser((user) => handler(input, user))`: the calls made by code that carries the proposal on. */
function calledThroughHelpers(frame: Frame, source: number): Frame[] {
  const reached = new Set([frame]);
  for (const caller of reached) {
    for (const effect of caller.effects) {
      if (effect.kind === 'call' && isInput(effect.frame, source)) reached.add(effect.frame);
    }
  }
  return [...reached].slice(1);
}

/** `onProgress(input);` only tells somebody: the tool neither waits for it nor uses its result. */
function isNotice({ callee }: Frame, { start, end }: Site): boolean {
  return nodesOf(callee.def).some(
    (node) =>
      node.kind === 'expression' &&
      node.value.kind === 'call' &&
      node.value.start === start &&
      node.value.end === end,
  );
}

/** `normaliseInput` gives the proposal back, for the handler around it to act on. */
function isPreparation({ callee, effects }: Frame): boolean {
  return namesReshaping(callee.def.name) && effects.every(({ kind }) => kind === 'return');
}

function functionsGivenTo({ callee, self }: Frame): Set<FunctionDef> {
  const given = new Set<FunctionDef>();
  const note = (value: Value): void => {
    for (const { def } of atomsOf(value, 'function')) given.add(def);
  };
  for (const value of self ? [...callee.captures, self] : callee.captures) {
    const isNear = (it: Value): boolean =>
      it === value || it.atoms.every(({ kind }) => kind === 'function');
    visitAll([value], isNear, note);
  }
  return given;
}

/** `handler` or `tool.handler`, and not the methods of a client that the wrapper also holds. */
function handlersHeldBy({ callee }: Frame): FunctionDef[] {
  return callee.captures
    .flatMap((value) => [value, ...HANDLER_FIELDS.flatMap((name) => value.fields?.get(name) ?? [])])
    .flatMap((value) => atomsOf(value, 'function').map(({ def }) => def));
}

function isWhole({ fields, labels }: Value): boolean {
  return fields !== undefined || labels.some((it) => isChosen(it) && it.path.length === 0);
}
