import type { FunctionDef } from '../../lower/ir.js';
import { functionAtom, isUnknown } from '../../values/atoms.js';
import { mix } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { carriesText, TextState, withState } from '../../values/labels.js';
import { Revealer } from '../../values/reveal.js';
import { flatten, labelMapper, refsIn, refsOf, renameRefs } from '../../values/transform.js';
import type { FunctionAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  hasShape,
  Holds,
  isNever,
  labelsIn,
  listOf,
  Slot,
  tupleOf,
  UNDEFINED,
} from '../../values/value.js';
import { describeByName } from '../libraries/actions-by-name.js';
import type { Activation, Invocation } from '../activation.js';
import { settle } from '../operations/asynchrony.js';
import { type Inputs, valuesOf } from '../effects.js';
import { holdsOf, type Summarised, type Summary } from './frames.js';
import { applyMutation, writeBack } from '../operations/mutation.js';
import { State } from '../state.js';

const MAX_WALK_STEPS = 1_500;
const ENCODINGS = TextState.safeForHtml | TextState.safeForMarkdown;

/** Calls a function of the project. Undefined when it has used up its bound. */
export function invoke(
  run: Activation,
  atom: FunctionAtom,
  invocation: Invocation,
): Value | undefined {
  const usage = run.program.memo.usageOf(atom.def);
  const walkedIn = ({ args }: Invocation): Value | undefined => args[usage.walked ?? -1];
  const before = walkedIn(invocation);
  // A costly walk over a structure is shown only what is in it.
  const isCostly = before !== undefined && before.size > 1 && usage.steps > MAX_WALK_STEPS;
  const args = isCostly
    ? invocation.args.map((it) => (it === before ? flatten(it) : it))
    : invocation.args;
  const result = invokeExactly(run, atom, isCostly ? { ...invocation, args } : invocation);
  const walked = walkedIn(invocation);
  if (!walked || !result) return result;
  usage.isCopier ||= result.element !== undefined && hasShape(result, 'object');
  return usage.isCopier ? copyOf(walked, result, invocation) : result;
}

/** A walk that builds objects under computed keys makes a copy, whose fields are still apart. */
function copyOf(walked: Value, result: Value, { args }: Invocation): Value {
  if (!(result.holds & Holds.tracked) && walked.holds & Holds.tracked) return result;
  const texts = labelsIn(result).filter(carriesText);
  const encodings = texts.reduce(
    (bits, { state }) => bits & state,
    texts.length > 0 ? ENCODINGS : 0,
  );
  const encode = labelMapper(encodings && Holds.text, (it) =>
    it.kind === 'text' ? withState(it, encodings) : it,
  );
  const copy = encode(joinAll(args.filter((it) => it === walked || it.size > 1)));
  // A leaf may come back changed.
  return copy.depth === 0 && !copy.atoms.some(isUnknown) ? result : copy;
}

function invokeExactly(
  run: Activation,
  atom: FunctionAtom,
  invocation: Invocation,
): Value | undefined {
  const { site } = invocation;
  const inputs = inputsOf(run, atom, invocation);
  if (inputs.isDriven && run.program.declarations.has(atom.def, 'privileged')) {
    const named = inputs.args.map((it, index): [string, Value] => [
      atom.def.params[index]?.name ?? '',
      it,
    ]);
    run.emit(site, describeByName(atom.def.name, named, inputs.args));
  }
  const analysed = run.program.memo.frameFor(inputs, run.frame);
  if (!analysed) {
    const reason = `\`${atom.def.name}\` has cost too much to be followed at this call.`;
    run.emit(site, { kind: 'gap', reason });
    return undefined;
  }
  const { frame, hasStandIns } = analysed;
  const reveal =
    hasStandIns && holdsStandIns(frame)
      ? new Revealer(inputs.callee.site, valuesOf(inputs)).reveal
      : undefined;
  const summary = reveal ? revealed(frame.summary, reveal) : frame.summary;
  for (const [cell, value] of frame.writes ?? []) {
    run.program.shared.write(cell, reveal?.(value) ?? value);
  }
  run.emit(site, {
    kind: 'call',
    frame,
    result: summary.result,
    given: hasStandIns ? inputs : undefined,
  });
  applySideEffects(run, summary, invocation);
  if (isNever(summary.result)) {
    run.state = State.dead();
    return summary.result;
  }
  return distinguish(run, settle(run, summary.result), inputs, invocation);
}

function holdsStandIns({ summary, writes }: Summarised): boolean {
  const { result, thrown, mutations, parameterUpdates } = summary;
  const changes = mutations.length + parameterUpdates.size + (writes?.size ?? 0);
  return changes > 0 || ((result.holds | thrown.holds) & Holds.standIn) !== 0;
}

function revealed(
  { result, thrown, mutations, parameterUpdates }: Summary,
  reveal: (value: Value) => Value,
): Summary {
  return {
    result: reveal(result),
    thrown: reveal(thrown),
    mutations: mutations.map((it) => ({
      ...it,
      change: { ...it.change, value: reveal(it.change.value) },
    })),
    parameterUpdates:
      parameterUpdates.size === 0
        ? parameterUpdates
        : new Map([...parameterUpdates].map(([index, it]) => [index, reveal(it)])),
  };
}

function inputsOf(run: Activation, atom: FunctionAtom, invocation: Invocation): Inputs {
  const { def, site, captures, bound } = atom;
  const isLexical = def.thisSlot === undefined || def.captures.includes(def.thisSlot);
  const self = isLexical ? undefined : (atom.self ?? invocation.self);
  const callee = atom.self || bound ? functionAtom(def, site, captures) : atom;
  const args = fit(def, bound ? [...bound, ...invocation.args] : invocation.args, invocation);
  const inputs = { callee, args, self, isDriven: run.isDriven };
  inputs.isDriven ||= (holdsOf(inputs) & Holds.proposal) !== 0;
  return inputs;
}

/** One value for each parameter, and then the `arguments` object if the function uses it. */
function fit(def: FunctionDef, args: readonly Value[], { isOpenEnded, site }: Invocation): Value[] {
  const gather = (values: readonly Value[]): Value => {
    if (isOpenEnded) return listOf(joinAll(values), site.id);
    // In `listOf(a, listOf(b))` the two lists are not one object, and the outer one is deeper.
    const depth = Math.max(0, ...values.map((it) => it.depth));
    return tupleOf(values, mix(def.start, depth + 1));
  };
  const restAt = def.params.findIndex(({ rest }) => rest);
  const fitted = args.slice(0, restAt < 0 ? def.params.length : restAt);
  if (restAt < 0 && def.argumentsSlot === undefined) return fitted;
  while (fitted.length < (restAt < 0 ? def.params.length : restAt)) fitted.push(UNDEFINED);
  if (restAt >= 0) fitted.push(gather(args.slice(restAt)));
  return def.argumentsSlot === undefined ? fitted : [...fitted, gather(args)];
}

function applySideEffects(run: Activation, summary: Summary, { node }: Invocation): void {
  for (const mutation of summary.mutations) applyMutation(run, mutation);
  for (const [index, value] of summary.parameterUpdates) {
    const place = node?.args[index];
    if (place && place.kind !== 'spread' && place.kind !== 'call') {
      writeBack(run, place, join(run.evaluate(place), value));
    }
  }
  if (!isNever(summary.thrown)) run.raise(summary.thrown);
}

/** Two calls of one factory share a summary, but must not share the objects that it makes. */
function distinguish(run: Activation, result: Value, inputs: Inputs, { site }: Invocation): Value {
  if (result.refs === 0) return result;
  const made = result.fields?.get(Slot.awaited) ?? result;
  const [closure] = atomsOf(made, 'function');
  const holder = refsOf(made).length > 0 ? made : closure?.captures.find(({ refs }) => refs !== 0);
  const [ref] = holder ? refsOf(holder) : [];
  if (ref === undefined || !run.isRepeated(ref, site)) return result;
  const given = refsIn(valuesOf(inputs));
  return renameRefs(result, site.id, (it) => !given.has(it) && !run.program.shared.isShared(it));
}
