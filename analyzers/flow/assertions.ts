import { UNDEFINED } from '../values/value.js';
import type { Activation, Invocation } from './activation.js';
import { namesInCallee } from './call-expressions.js';
import { compare } from './comparisons.js';
import { truthOf } from './conditions.js';

const TRUTH = /^(?:assert(?:\.strict)?(?:\.ok)?|invariant|ok)$/;
const EQUALITY = /^(?:assert\.(?:strict\.)?equal|(?:assert\.)?strictEqual)$/;

/** Takes an unseen call that is named as an assertion to throw when it fails. False for any other. */
export function assumeAsserted(run: Activation, { node, args, site }: Invocation): boolean {
  const [first, second = UNDEFINED] = args;
  if (!first || !node?.isDiscarded) return false;
  const name = namesInCallee(run, node.callee).join('.');
  const isEquality = EQUALITY.test(name);
  if (!isEquality && !TRUTH.test(name)) return false;
  const [facts] = truthOf(run, isEquality ? compare(run, '===', first, second, site) : first, site);
  if (facts) run.assume(facts);
  return true;
}
