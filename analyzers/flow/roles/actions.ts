import type { ActionRole, RequestRole } from '../../libraries/library.js';
import { HOLE } from '../../schema/model.js';
import { isExact } from '../../values/atoms.js';
import { join } from '../../values/join.js';
import { stringsOf } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { UNKNOWN } from '../../values/value.js';
import { namesHarmlessRequest } from '../../vocabulary/actions.js';
import { describeByName } from '../libraries/actions-by-name.js';
import { identifiesSession, lookedUp } from '../libraries/selections.js';
import { select } from '../libraries/selectors.js';
import { emitSink } from '../libraries/sinks.js';
import { instantiate, isScopedClient, type RoleScope } from '../libraries/templates.js';

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export function applyAction(scope: RoleScope, role: ActionRole): void {
  const { run, site, args, atom, library } = scope;
  if (!run.isDriven) return;
  if (library.isDeclared) {
    run.emit(
      site,
      describeByName(
        atom.name,
        args.map((value) => ['', value]),
        args,
      ),
    );
    return;
  }
  const identities = select(scope, role.identity, true);
  const encoded = select(scope, role.encodedMessage).map((value): [string, Value] => ['', value]);
  run.emit(site, {
    kind: 'action',
    what: role.what,
    isPrivileged: true,
    moves: role.moves,
    recipients: [
      ...select(scope, role.recipient),
      ...describeByName('send', encoded, []).recipients,
    ],
    amounts: select(scope, role.amount),
    pointers: select(scope, role.pointer, true),
    identities,
    idempotencyKeys: select(scope, role.idempotencyKey, true),
    args,
    isScopedClient: isScopedClient(atom),
  });
}

export function applyRequest(scope: RoleScope, role: RequestRole): Value {
  const { run, site, atom } = scope;
  const urls = select(scope, role.url).filter((url) => !url.fields?.has('url'));
  const bodies = select(scope, role.body);
  emitSink(run, 'request', bodies, site);
  if (!run.isDriven) return role.result === undefined ? UNKNOWN : instantiate(scope, role.result);

  const headers = select(scope, role.headers);
  const bases = select(scope, role.baseUrl, true);
  const isScoped = isScopedClient(atom) || identifiesSession(headers);
  const methods = select(scope, role.method, true).flatMap(({ atoms }) => atoms);
  const given = methods.filter((it) => !isExact(it) || it.value !== undefined);
  const names = given.map((it) => (isExact(it) ? String(it.value) : 'POST'));
  const [method] = (names.length > 0 ? names : [role.defaultMethod])
    .map((name) => name.toUpperCase())
    .filter((name) => !READING_METHODS.has(name));

  // A base address that may be unset also gives a form that starts with `undefined`.
  const address = urls.flatMap(stringsOf).find((it) => !it.startsWith('undefined')) ?? '';
  const path = address.replace(/^\w+:\/\/[^/]*|\?.*$/g, '').replaceAll(HOLE, '…');
  const named = [...urls, ...bodies, ...headers].map((value): [string, Value] => ['', value]);
  const described = describeByName(lastWordsOf(path), method ? named : [], [...urls, ...bodies]);
  // With a base address, the rest is only a path.
  const hosts = bases.length > 0 ? bases : urls.map(hostPartOf);
  const isHarmless =
    method === 'POST' &&
    (namesHarmlessRequest(lastWordsOf(path)) || /\b(?:oauth2?|token)\b/i.test(path));
  run.emit(site, {
    ...described,
    what: `sends a ${method ?? 'GET'} request${path && ` to \`${path}\``}`,
    isPrivileged: method !== undefined && !isHarmless,
    moves: method && !isHarmless ? described.moves : undefined,
    recipients: [...hosts, ...described.recipients],
    isScopedClient: isScoped,
  });
  const response = lookedUp(site, lastWordsOf(path), [...urls, ...bodies], isScoped);
  return role.result === undefined ? response : join(instantiate(scope, role.result), response);
}

/** `/orders/…/refund` is a refund, and `/refunds/…/note` is not. */
function lastWordsOf(path: string): string {
  return path.split('/').findLast((segment) => /[a-z]/i.test(segment)) ?? '';
}

/** A `URL` object also holds its query, which is no destination. */
function hostPartOf(url: Value): Value {
  return url.fields?.get('host') ?? url;
}
