import type { Callback, CallbackRole } from '../../libraries/library.js';
import { joinAll } from '../../values/join.js';
import { functionsIn, mapChildren } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { atomsOf, NEVER, UNKNOWN } from '../../values/value.js';
import { tolerantly } from '../calls/tolerance.js';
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
