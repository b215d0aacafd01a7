import type { Frame } from '../../flow/effects.js';
import { carries } from '../../graph/carriers.js';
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
  const inner = frame.effects
    .filter((effect) => effect.kind === 'call')
    .filter(({ frame: called, site }) => given.has(called.callee.def) && !isNotice(frame, site))
    .map((effect) => effect.frame)
    .find((called) => {
      const { def } = called.callee;
      if (isPreparation(called)) return false;
      // A function that gets only a part of it may be a mere dependency, unless each tool has its own.
      const isOwn = others.some((other) => !other.has(def));
      return called.args.some((arg) => carries(arg, source) && (isOwn || isWhole(arg)));
    });
  return inner ? innermostHandler(inner, source, []) : frame;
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

function isWhole({ fields, labels }: Value): boolean {
  return fields !== undefined || labels.some((it) => isChosen(it) && it.path.length === 0);
}
