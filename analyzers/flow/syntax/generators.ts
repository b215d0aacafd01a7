import type { Expression } from '../../lower/ir.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { stringsOf } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { constant, NEVER, remake, Slot, UNKNOWN } from '../../values/value.js';
import type { Activation } from '../activation.js';

/** Names the channel that takes what `next()` is given to the generator's `yield`s. */
const INBOX = '\0inbox';

export function generatorOf(yielded: Value, returned: Value, site: Site): Value {
  return remake(yielded, {
    fields: new Map([
      [Slot.awaited, returned],
      [INBOX, constant(inboxOf(site))],
    ]),
  });
}

export function evaluateYield(
  run: Activation,
  node: Extract<Expression, { kind: 'yield' }>,
): Value {
  const { def, site } = run.frame.callee;
  const value = run.evaluate(node.value);
  if (node.delegates) {
    run.produce(joinAll(run.iterate(value, run.site(node))), false);
    return value.fields?.get(Slot.awaited) ?? UNKNOWN;
  }
  run.produce(def.isAsync ? run.awaited(value, run.site(node)) : value, true);
  return join(UNKNOWN, run.read(run.program.shared.channel(inboxOf(site))));
}

export function sendTo(run: Activation, generator: Value, value: Value): void {
  if (!(value.holds & Holds.text)) return;
  const { shared } = run.program;
  for (const name of stringsOf(generator.fields?.get(INBOX) ?? NEVER)) {
    shared.write(shared.channel(name), value);
  }
}

function inboxOf({ id }: Site): string {
  return `generator ${id}`;
}
