import type { PublishRole, SubscribeRole } from '../../libraries/library.js';
import { join, joinAll } from '../../values/join.js';
import { stringsOf } from '../../values/read.js';
import { baker } from '../../values/refine.js';
import { identifiesSession } from '../../values/selections.js';
import type { Value } from '../../values/types.js';
import { atomsOf, isDull, isNever, NEVER, UNKNOWN } from '../../values/value.js';
import { select } from '../libraries/selectors.js';
import { instantiate, type RoleScope } from '../libraries/templates.js';
import { callLater } from './callbacks.js';

export function applyPublish(scope: RoleScope, role: PublishRole): void {
  const payload = joinAll(select(scope, role.payload));
  publish(scope, role.channel, payload);
  if (!role.byReference) return;
  const { shared } = scope.run.program;
  for (const cell of channelsOf(scope, role.channel).map((name) => shared.channel(name))) {
    if (isDull(payload)) shared.write(cell, payload);
    shared.watch(cell, payload);
  }
}

export function applySubscribe(scope: RoleScope, role: SubscribeRole): Value | undefined {
  const { run, site } = scope;
  let payload = role.otherwise ? instantiate(scope, role.otherwise) : UNKNOWN;
  for (const channel of new Set([...channelsOf(scope, role.channel), ...channelsOf(scope, [])])) {
    const received = run.read(run.program.shared.channel(channel));
    if (!isNever(received)) run.emit(site, { kind: 'receive', channel, payload: received });
    payload = join(payload, received);
  }
  if (role.part) {
    const parts = select({ ...scope, args: [...scope.args, payload] }, [role.part]);
    payload = joinAll([UNKNOWN, ...parts]);
  }
  const given = { $payload: () => payload };
  // What one job receives says nothing of the code around its registration.
  const { isDriven } = run;
  const returned = role.callback ? callLater(scope, role.callback, given) : NEVER;
  run.isDriven = isDriven;
  const sent = select({ ...scope, args: [returned] }, role.republishes);
  if (sent.length > 0) publish(scope, role.channel, joinAll(sent));
  return role.result === undefined ? undefined : instantiate(scope, role.result, given);
}

function publish(scope: RoleScope, selectors: string[], payload: Value): void {
  const { run, site } = scope;
  if (isDull(payload) && !identifiesSession([payload])) return;
  const { shared } = run.program;
  for (const channel of channelsOf(scope, selectors)) {
    run.emit(site, { kind: 'publish', channel, payload });
    shared.write(shared.channel(channel), baker(run.state.facts)(payload));
  }
}

/** A name that cannot be read may be any channel's, so such channels are all one. */
function channelsOf(scope: RoleScope, selectors: string[]): string[] {
  const values = select(scope, selectors);
  const names = values.flatMap((value) => {
    const strings = stringsOf(value);
    return strings.length > 0 ? strings : atomsOf(value, 'library').map(({ id }) => String(id));
  });
  return (names.length > 0 ? names : ['']).map((name) => `${scope.library.name} ${name}`);
}
