import type { RequestRole } from '../../libraries/library.js';
import { quoted } from '../../prose.js';
import { HOLE } from '../../schema/model.js';
import { isExact } from '../../values/atoms.js';
import { join } from '../../values/join.js';
import { entriesOf, isOpen, isUndefined, stringsOf } from '../../values/read.js';
import { identifiesSession, lookedUp } from '../../values/selections.js';
import type { Atom, Value } from '../../values/types.js';
import { labelled, labelsInAll, UNKNOWN } from '../../values/value.js';
import { namesHarmlessRequest, namesSecret } from '../../vocabulary/actions.js';
import { describeByName, unnamed } from '../libraries/actions-by-name.js';
import { select } from '../libraries/selectors.js';
import { emitSink } from '../libraries/sinks.js';
import { instantiate, isScopedClient, type RoleScope } from '../libraries/templates.js';
import { askModelOverHttp } from './model-requests.js';

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** The options of a call, and those that its client was made with. */
const OPTIONS = ['*', 'this.().*'];
const OPTION_GROUPS = OPTIONS.map((it) => `${it}.{headers,params,searchParams,query}`);

export function applyRequest(scope: RoleScope, role: RequestRole): Value {
  const { run, site, atom } = scope;
  const urls = select(scope, role.url).filter((url) => !url.fields?.has('url'));
  const bodies = select(scope, role.body);
  const reply = askModelOverHttp(scope, role, urls, bodies);
  if (reply) return reply;
  emitSink(run, 'request', bodies, site);
  if (!run.isDriven) return role.result === undefined ? UNKNOWN : instantiate(scope, role.result);

  const headers = select(scope, role.headers);
  const bases = select(scope, role.baseUrl, true);
  const isScoped = isScopedClient(atom) || identifiesSession(headers) || isOwnServer(role, urls);
  const method = writingMethodOf(scope, role);
  const path = pathOf(urls);
  const name = lastWordsOf(path);
  const named = unnamed([...urls, ...bodies, ...headers]);
  const described = describeByName(name, method ? named : [], [...urls, ...bodies]);
  // With a base address, the rest is only a path.
  const hosts = bases.length > 0 ? bases : urls.map(hostPartOf);
  const isHarmless =
    method === 'POST' && (namesHarmlessRequest(name) || /\b(?:oauth2?|token)\b/i.test(path));
  run.emit(site, {
    ...described,
    form: 'request',
    name: path,
    what: `sends a ${method ?? 'GET'} request${path && ` to ${quoted(path)}`}`,
    isPrivileged: method !== undefined && !isHarmless,
    moves: method && !isHarmless ? described.moves : undefined,
    recipients: [...hosts, ...described.recipients],
    identities: [...described.identities, ...storedKeysIn(headers)],
    isScopedClient: isScoped,
  });
  const isPublic = !method && readsPublicPage(headers) && !sendsSecret(scope, urls);
  const response = isPublic ? UNKNOWN : lookedUp(site, name, [...urls, ...bodies], isScoped);
  return role.result === undefined ? response : join(instantiate(scope, role.result), response);
}

/** The rows that its credentials come from say whose account it acts in. */
function storedKeysIn(headers: readonly Value[]): Value[] {
  const secrets = headers.flatMap(entriesOf).filter(([name]) => namesSecret(name));
  const rows = labelsInAll(secrets.map(([, value]) => value)).filter((it) => it.kind === 'record');
  return rows.length > 0 ? [labelled(UNKNOWN, rows)] : [];
}

/** Only a browser can fetch an address with no host, and it sends its user's cookies along. */
function isOwnServer({ baseUrl }: RequestRole, urls: readonly Value[]): boolean {
  const atoms = urls.flatMap((url) => url.atoms);
  const isPath = (atom: Atom): boolean =>
    atom.kind === 'constant' && /^\/\w/.test(String(atom.value));
  return !baseUrl && atoms.length > 0 && atoms.every(isPath);
}

/** The first method that it may use that does more than read. One that is not known is `POST`. */
function writingMethodOf(scope: RoleScope, role: RequestRole): string | undefined {
  const methods = select(scope, role.method, true).flatMap(({ atoms }) => atoms);
  const given = methods.filter((it) => !isExact(it) || it.value !== undefined);
  const names = given.map((it) => (isExact(it) ? String(it.value) : 'POST'));
  return (names.length > 0 ? names : [role.defaultMethod])
    .map((name) => name.toUpperCase())
    .find((name) => !READING_METHODS.has(name));
}

/** It poses as a browser that is not signed in, so it gets only what anybody may see. */
function readsPublicPage(headers: readonly Value[]): boolean {
  const given = headers.flatMap(entriesOf).filter(([, value]) => !isUndefined(value));
  const isBrowser = given.some(
    ([name, value]) =>
      /^user-agent$/i.test(name) && stringsOf(value).some((it) => it.startsWith('Mozilla/')),
  );
  return isBrowser && !headers.some(isOpen) && !given.some(([name]) => namesSecret(name));
}

/** A key may also go in the query string, or in an option such as `auth`. */
function sendsSecret(scope: RoleScope, urls: readonly Value[]): boolean {
  const options = select(scope, [...OPTIONS, ...OPTION_GROUPS], true);
  const parameters = [...urls, ...options]
    .flatMap(stringsOf)
    .flatMap((it) => it.match(/(?<=^|[?&])[^?&=/]+(?==)/g) ?? []);
  const fields = options.flatMap(entriesOf).map(([name]) => name);
  return [...parameters, ...fields].some(namesSecret);
}

function pathOf(urls: readonly Value[]): string {
  // A base address that may be unset also gives a form that starts with `undefined`.
  const address = urls.flatMap(stringsOf).find((it) => !it.startsWith('undefined')) ?? '';
  return address.replace(/^\w+:\/\/[^/]*|\?.*$/g, '').replaceAll(HOLE, '…');
}

/** `/orders/…/refund` is a refund, and `/refunds/…/note` is not. */
function lastWordsOf(path: string): string {
  return path.split('/').findLast((segment) => /[a-z]/i.test(segment)) ?? '';
}

/** A `URL` object also holds its query, which is no destination. */
function hostPartOf(url: Value): Value {
  return url.fields?.get('host') ?? url;
}
