import type {
  Callback,
  CallbackRole,
  PublishRole,
  SubscribeRole,
} from '../../libraries/library.js';
import { join, joinAll } from '../../values/join.js';
import { stringsOf } from '../../values/read.js';
import { baker } from '../../values/refine.js';
import { functionsIn, mapChildren } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { atomsOf, isDull, isNever, NEVER, UNKNOWN } from '../../values/value.js';
import { tolerantly } from '../calls/tolerance.js';
import { identifiesSession } from '../libraries/selections.js';
import { select } from '../libraries/selectors.js';
import { emitSink } from '../libraries/sinks.js';
import { instantiate, type Placeholders, type RoleScope } from '../libraries/templates.js';
import { isLazyQuery } from './queries.js';

/** Calls what a selector finds, some time later, and gives what that returns. */
export function callLater(
  scope: RoleScope,
  { at, params }: Callback,
  given: Placeholders = {},
): Value {
  const { run, site } = scope;
  const callbacks = functionsIn(select(scope, [at]));
  if (callbacks.length === 0) return NEVER;
  const args = params.map((template) => instantiate(scope, template, given));
  const results = callbacks.map((callback) => run.defer(callback, args, site));
  return joinAll(results.map((result) => tolerantly(run, () => run.awaited(result, site))));
}

export function applyCallback(scope: RoleScope, role: CallbackRole): Value | undefined {
  const { run, site } = scope;
  // One whose result is the call's, like a transaction, has run by the time the call is over.
  const returned =
    role.result === '$returned' && !role.responds ? callNow(scope, role) : callLater(scope, role);
  if (role.responds) {
    const handler = functionsIn(select(scope, [role.at]))
      .flatMap((it) => atomsOf(it, 'function'))
      .at(-1);
    emitSink(run, 'api', [returned], handler?.site ?? site);
  }
  if (role.result === undefined) return undefined;
  return instantiate(scope, role.result, { $returned: () => returned });
}

function callNow(scope: RoleScope, { at, params }: CallbackRole): Value {
  const { run, site } = scope;
  const found = select(scope, [at]);
  const [callback] = functionsIn(found);
  // A transaction may also be given a list of queries.
  if (!callback) return found.length > 0 ? awaitEach(scope, joinAll(found)) : UNKNOWN;
  const args = params.map((template) => instantiate(scope, template));
  const returned = run.awaited(run.call(callback, { site, args }), site);
  const isBatch = returned.items?.some(({ atoms }) => atoms.some(isLazyQuery));
  return isBatch ? awaitEach(scope, returned) : returned;
}

function awaitEach({ run, site }: RoleScope, list: Value): Value {
  return list.depth === 0 ? list : mapChildren(list, (child) => run.awaited(child, site));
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

function publish(scope: RoleScope, selectors: string[], payload: Value): void {
  const { run, site } = scope;
  if (isDull(payload) && !identifiesSession([payload])) return;
  const { shared } = run.program;
  for (const channel of channelsOf(scope, selectors)) {
    run.emit(site, { kind: 'publish', channel, payload });
    shared.write(shared.channel(channel), baker(run.state.facts)(payload));
  }
}

export function applyPublish(scope: RoleScope, role: PublishRole): void {
  publish(scope, role.channel, joinAll(select(scope, role.payload)));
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
