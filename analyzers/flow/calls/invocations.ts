import { isUnknown } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { carriesText, TextState, withState } from '../../values/labels.js';
import { refsIn, refsOf, renameRefs } from '../../values/refs.js';
import { Revealer } from '../../values/reveal.js';
import { flatten, labelMapper } from '../../values/transform.js';
import type { FunctionAtom, Value } from '../../values/types.js';
import { atomsOf, hasShape, isNever, labelsIn, Slot } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { type Inputs, valuesOf } from '../effects.js';
import { describeByName } from '../libraries/actions-by-name.js';
import { settle } from '../operations/asynchrony.js';
import { applyMutation, writeBack } from '../operations/mutation.js';
import { State } from '../state.js';
import { inputsFor } from './arguments.js';
import type { Summarised, Summary } from './frames.js';
import type { Usage } from './usage.js';

const MAX_WALK_STEPS = 1_500;

/** Calls a function of the project. Undefined when it has used up its bound. */
export function invoke(
  run: Activation,
  atom: FunctionAtom,
  invocation: Invocation,
): Value | undefined {
  const usage = run.program.memo.usageOf(atom.def);
  if (usage.contexts === 0) {
    // Its checks must see whose text they read.
    usage.refusesStandIns ||= run.program.declarations.isAuthoriser(atom.def, atom.site.file);
  }
  const shown = usage.steps > MAX_WALK_STEPS ? withWalkedFlat(invocation, usage) : invocation;
  const result = invokeExactly(run, atom, shown);
  // The call may have just shown which argument is walked.
  const walked = walkedIn(invocation, usage);
  if (!walked || !result) return result;
  usage.isCopier ||= result.element !== undefined && hasShape(result, 'object');
  return usage.isCopier ? copyOf(walked, result, invocation) : result;
}

function walkedIn({ args }: Invocation, { walked }: Usage): Value | undefined {
  return walked === undefined ? undefined : args[walked];
}

/** A costly walk over a structure is shown only what is in it. */
function withWalkedFlat(invocation: Invocation, usage: Usage): Invocation {
  const walked = walkedIn(invocation, usage);
  if (!walked || walked.size <= 1) return invocation;
  return { ...invocation, args: invocation.args.map((it) => (it === walked ? flatten(it) : it)) };
}

/** A walk that builds objects under computed keys makes a copy, whose fields are still apart. */
function copyOf(walked: Value, result: Value, { args }: Invocation): Value {
  if (!(result.holds & Holds.tracked) && walked.holds & Holds.tracked) return result;
  const texts = labelsIn(result).filter(carriesText);
  const encodings = texts.reduce(
    (bits, { state }) => bits & state,
    texts.length > 0 ? TextState.encoded : 0,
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
  const inputs = inputsFor(run, atom, invocation);
  if (inputs.isDriven && run.program.declarations.has(atom.def, 'privileged')) {
    const named = inputs.args.map((it, index): [string, Value] => [
      atom.def.params[index]?.name ?? '',
      it,
    ]);
    run.emit(site, describeByName(atom.def.name, named, inputs.args));
  }
  const analysed = run.program.memo.frameFor(inputs, run.frame);
  if (!analysed) {
    const reason = 'This call is not followed, as its function is called in too many ways.';
    run.emit(site, { kind: 'gap', reason });
    return undefined;
  }
  const { frame, hasStandIns, isBlind } = analysed;
  if (isBlind) {
    const reason = "The model's choices are not followed this far from their handler.";
    run.emit(site, { kind: 'gap', reason });
  }
  const reveal =
    hasStandIns && holdsStandIns(frame)
      ? new Revealer(inputs.callee.site, valuesOf(inputs)).reveal
      : undefined;
  if (reveal && analysed.revealed?.from !== frame.summary) {
    analysed.revealed = { from: frame.summary, summary: revealed(frame.summary, reveal) };
  }
  const summary = reveal && analysed.revealed ? analysed.revealed.summary : frame.summary;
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
