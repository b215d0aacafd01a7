import type { Value } from '../../../values/types.js';
import { type Call, lastCall, longestChain } from './calls.js';

export type Decorator = Pick<Call, 'name' | 'args'>;

/** The library's decorator of that name. One that is written bare has no arguments. */
export function decoratorOf(
  { decorators }: { decorators: Value[] },
  name: RegExp,
): Decorator | undefined {
  return decorators
    .map((value) => longestChain(value) ?? [])
    .map((chain) => lastCall(chain) ?? { name: chain.at(-1)?.name ?? '', args: [] })
    .find((call) => name.test(call.name));
}
