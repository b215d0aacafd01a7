import { functionAtom } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { mix } from '../../values/identity.js';
import { joinAll } from '../../values/join.js';
import type { FunctionAtom, Value } from '../../values/types.js';
import { listOf, tupleOf, UNDEFINED } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import type { Inputs } from '../effects.js';
import { holdsOf } from './frames.js';

/** What a frame is analysed with: the arguments as its parameters take them, and its receiver. */
export function inputsFor(run: Activation, atom: FunctionAtom, invocation: Invocation): Inputs {
  const { def, site, captures, bound } = atom;
  const isLexical = def.thisSlot === undefined || def.captures.includes(def.thisSlot);
  const self = isLexical ? undefined : (atom.self ?? invocation.self);
  const callee = atom.self || bound ? functionAtom(def, site, captures) : atom;
  const args = fit(atom, bound ? [...bound, ...invocation.args] : invocation.args, invocation);
  const inputs = { callee, args, self, isDriven: run.isDriven };
  inputs.isDriven ||= (holdsOf(inputs) & Holds.proposal) !== 0;
  return inputs;
}

/** One value for each parameter, and then the `arguments` object if the function uses it. */
function fit(
  atom: FunctionAtom,
  args: readonly Value[],
  { isOpenEnded, site }: Invocation,
): Value[] {
  const { def } = atom;
  const gather = (values: readonly Value[]): Value => {
    if (isOpenEnded) return listOf(joinAll(values), site.id);
    // In `listOf(a, listOf(b))` the two lists are not one object, and the outer one is deeper.
    const depth = Math.max(0, ...values.map((it) => it.depth));
    return tupleOf(values, mix(atom.site.id, depth + 1));
  };
  const restAt = def.params.findIndex(({ rest }) => rest);
  const positional = restAt < 0 ? def.params.length : restAt;
  const fitted = args.slice(0, positional);
  if (restAt < 0 && def.argumentsSlot === undefined) return fitted;
  while (fitted.length < positional) fitted.push(UNDEFINED);
  if (restAt >= 0) fitted.push(gather(args.slice(restAt)));
  return def.argumentsSlot === undefined ? fitted : [...fitted, gather(args)];
}
