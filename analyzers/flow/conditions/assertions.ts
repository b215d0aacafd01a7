import type { Value } from '../../values/types.js';
import { UNDEFINED } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { clamp } from '../builtins/conversions.js';
import { namesInCallee } from '../syntax/callee-names.js';
import { compare } from './comparisons.js';
import { truthOf } from './conditions.js';

const TRUTH = /^(?:assert(?:\.strict)?(?:\.ok)?|invariant|ok)$/;
const EQUALITY = /^(?:assert\.(?:strict\.)?equal|(?:assert\.)?strictEqual)$/;

/** An unseen function that is named as an assertion or a clamp is one. Undefined for any other. */
export function callCheck(run: Activation, invocation: Invocation): Value | undefined {
  const {
    node,
    args: [first, second = UNDEFINED],
    site,
  } = invocation;
  if (!first || !node) return undefined;
  const names = namesInCallee(run, node.callee);
  if (names.at(-1) === 'clamp' && node.args.length === 3) return clamp(invocation);
  const name = names.join('.');
  const isEquality = EQUALITY.test(name);
  if (!node.isDiscarded || (!isEquality && !TRUTH.test(name))) return undefined;
  const [facts] = truthOf(run, isEquality ? compare(run, '===', first, second, site) : first, site);
  if (facts) run.assume(facts);
  return UNDEFINED;
}
