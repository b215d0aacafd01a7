import { TOOL_EVENT, TOOL_REQUEST } from '../../libraries/agents/own-tools.js';
import type { Expression } from '../../lower/ir.js';
import { Holds } from '../../values/holds.js';
import { proposalLabel, proposalSource } from '../../values/labels.js';
import type { ProposalSource, Value } from '../../values/types.js';
import { INPUT, labelled, UNKNOWN, withField } from '../../values/value.js';
import type { Activation } from '../activation.js';
import type { State } from '../state.js';

/**
 * Where `message.method` is found to be MCP's `tools/call`, or `message.type` to be the event of a
 * tool call, a model chose the name and arguments in that message.
 */
export function assumeToolRequest(
  run: Activation,
  subject: Expression,
  tested: Expression,
  state: State,
): void {
  if (tested.kind !== 'literal' || state.isDead) return;
  if (tested.value !== TOOL_REQUEST && tested.value !== TOOL_EVENT) return;
  const site = run.site(tested);
  const chosen = (kind: ProposalSource['kind']): Value =>
    labelled(UNKNOWN, [proposalLabel(proposalSource(site, kind))]);
  const asCall = (value: Value): Value =>
    withField(withField(value, 'name', chosen('toolName')), 'arguments', chosen('toolCall'));
  // An SDK's event already says which model made it.
  const update = (slot: number, change: (value: Value) => Value): void => {
    const value = state.slots[slot];
    if (value && !(value.holds & Holds.proposal)) state.set(slot, change(value));
  };

  const isRequest = tested.value === TOOL_REQUEST;
  if (subject.kind === 'member' && subject.object.kind === 'local') {
    update(subject.object.slot, (it) =>
      isRequest ? withField(it, 'params', asCall(INPUT)) : asCall(it),
    );
  }
  // The request may have been taken apart before it is tested.
  if (isRequest) update(run.frame.callee.def.slots.indexOf('params'), asCall);
}
