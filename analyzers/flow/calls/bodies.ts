import type { FunctionDef, Param } from '../../lower/ir.js';
import { isUnknown } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { has, mix, setOf } from '../../values/identity.js';
import { CALLER, isChosen, OUTSIDE } from '../../values/labels.js';
import type { Value } from '../../values/types.js';
import {
  hasShape,
  isNever,
  labelsIn,
  NEVER,
  objectOf,
  promiseOf,
  remake,
  Slot,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { identifiesCaller } from '../../vocabulary/identity.js';
import type { Interpreter } from '../interpreter.js';
import { allocate } from '../operations/allocation.js';
import { visibleMutations } from '../operations/mutation.js';
import { isNamedProposal } from '../program/declarations.js';
import { State } from '../state.js';
import { generatorOf } from '../syntax/generators.js';
import { asProposal, declaredText, labelThroughout, withTags } from '../types/declared-labels.js';
import type { Summary } from './frames.js';

/** Binds a function's inputs, runs its body, and sums up what its caller will see. */
export function runFunction(run: Interpreter): Summary {
  const { def, site } = run.frame.callee;
  bindInputs(run);
  run.execute(def.body);
  run.exit(UNDEFINED, site);
  runDeferred(run);
  const result = resultOf(run, def);
  return {
    result,
    thrown: def.isAsync ? NEVER : thrownBy(run, result),
    mutations: visibleMutations(run.mutations, run.frame),
    parameterUpdates: run.parameterUpdates,
  };
}

export function makeBoxes(run: Interpreter): void {
  const { def, site } = run.frame.callee;
  for (const slot of def.boxes) {
    run.state.set(slot, objectOf([[Slot.box, UNDEFINED]], allocate(run, mix(site.id, slot))));
  }
}

function bindInputs(run: Interpreter): void {
  const { callee, args, self } = run.frame;
  const { def, captures } = callee;
  if (def.thisSlot !== undefined) run.state.set(def.thisSlot, self ?? UNKNOWN);
  def.captures.forEach((slot, index) => {
    run.state.set(slot, captures[index] ?? UNKNOWN);
    if (run.isDriven) run.frame.locals[slot] = captures[index];
  });
  makeBoxes(run);
  if (def.argumentsSlot !== undefined && !def.captures.includes(def.argumentsSlot)) {
    run.state.set(def.argumentsSlot, args.at(-1) ?? UNKNOWN);
  }

  const isAuthoriser = run.program.declarations.isAuthoriser(def, run.file);
  const values = def.params.map((param, index) =>
    declaredValue(run, param, args[index] ?? UNDEFINED, isAuthoriser),
  );
  const proposals = values.filter((it) => it.holds & Holds.proposal && labelsIn(it).some(isChosen));
  if (proposals.length > 0) run.isDriven = true;
  if (proposals.length > 0 && isAuthoriser) {
    const name = def.name || (run.file.module.functions[def.parent]?.name ?? '');
    run.emit(callee.site, { kind: 'authorises', name, proposals });
  }
  def.params.forEach((param, index) => {
    run.assign(param.target, values[index] ?? UNDEFINED, run.site(param));
  });
}

function declaredValue(run: Interpreter, param: Param, given: Value, isAuthoriser: boolean): Value {
  let value = run.conformToType(given, param.type);
  if (isAuthoriser && isNamedProposal(param)) value = asProposal(value, run.site(param));
  if (param.tags) value = withTags(value, param.tags, run.site(param), param.name || 'a parameter');
  const isCaller = value.depth === 0 && has(value.labels, OUTSIDE) && identifiesCaller(param.name);
  if (!isCaller || !value.atoms.some(isUnknown)) return value;
  return remake(value, { labels: setOf(value.labels.map((it) => (it === OUTSIDE ? CALLER : it))) });
}

function runDeferred(run: Interpreter): void {
  if (run.deferred.length === 0) return;
  run.state = run.exitState.isDead ? State.dead() : run.exitState.fork();
  for (const { slot, args, site } of run.deferred) {
    const callback = run.state.slots[slot];
    if (callback) run.callBack(callback, args, site);
  }
}

function resultOf(run: Interpreter, def: FunctionDef): Value {
  const { site } = run.frame.callee;
  const owner = def.owner === undefined ? undefined : run.file.module.classes[def.owner];
  const isConstructor = owner && run.file.module.functions[owner.constructorFunction] === def;
  if (isConstructor && def.thisSlot !== undefined && !hasShape(run.returned, 'object')) {
    return run.exitState.slots[def.thisSlot] ?? NEVER;
  }

  let result = run.returned;
  if (def.isGenerator) result = generatorOf(run.yielded, result, site);
  else if (def.isAsync) result = promiseOf(result);
  if (isNever(result)) return result;
  // The body may have ended, but declared types can still make instances.
  run.state = new State();
  result = run.conformToType(result, def.returns);
  if (run.program.declarations.has(def, 'untrusted')) {
    result = labelThroughout(result, declaredText(site, `the result of \`${def.name}\``));
  }
  if (def.tags?.includes('proposal')) result = asProposal(result, site);
  const rejection = def.isAsync ? trackedPart(run.thrown) : NEVER;
  return isNever(rejection) ? result : withField(result, Slot.rejected, rejection);
}

/** All that a function which only throws tells its caller is what it throws, and what it changed. */
function thrownBy(run: Interpreter, result: Value): Value {
  return isNever(result) ? run.thrown : trackedPart(run.thrown);
}

function trackedPart(thrown: Value): Value {
  return thrown.holds & (Holds.text | Holds.wrapper) ? thrown : NEVER;
}
