import { MARKUP_METHODS } from '../../libraries/platform/dom.js';
import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { entriesOf, fieldOf, stringsOf } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { BOOLEAN, INPUT, objectOf, UNDEFINED, UNKNOWN } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import type { Cell } from '../calls/frames.js';
import { emitSink } from '../libraries/sinks.js';
import { type BuiltinFunction, tableOf } from './builtin.js';

/** Methods of the web platform whose names say what they are, on any receiver that is not seen. */
export function callPlatformMethod(
  run: Activation,
  name: string,
  call: Invocation,
): Value | undefined {
  if (name === 'addEventListener') return listen(run, call);
  if (name === 'dispatchEvent') return dispatch(run, call);
  const markupAt = MARKUP_METHODS.get(name);
  if (markupAt === undefined) return undefined;
  emitSink(run, 'html', call.args.slice(markupAt), call.site);
  return UNDEFINED;
}

/** Events bubble from one target to another, so only their types keep them apart. */
function channelsOf({ program }: Activation, type: Value): Cell[] {
  return stringsOf(type).map((name) => program.shared.channel(`event ${name}`));
}

function listen(
  run: Activation,
  { args: [type = UNKNOWN, listener = UNKNOWN], site }: Invocation,
): Value {
  const sent = joinAll(channelsOf(run, type).map((it) => run.read(it)));
  run.defer(listener, [join(INPUT, sent)], site);
  return UNDEFINED;
}

function dispatch(run: Activation, { args: [event = UNKNOWN] }: Invocation): Value {
  if (event.holds & Holds.text) {
    for (const cell of channelsOf(run, fieldOf(event, 'type'))) {
      run.program.shared.write(cell, event);
    }
  }
  return BOOLEAN;
}

export const PLATFORM_FUNCTIONS = tableOf<BuiltinFunction>({
  'CustomEvent MessageEvent': (_, { args: [type = UNKNOWN, options = UNDEFINED] }) =>
    objectOf([...entriesOf(options), ['type', type]]),
});
