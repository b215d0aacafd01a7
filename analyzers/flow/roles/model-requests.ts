import { MODEL_APIS, MODEL_ENDPOINTS } from '../../libraries/agents/model-endpoints.js';
import type { RequestRole } from '../../libraries/library.js';
import { HOLE } from '../../schema/model.js';
import { stringsOf } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { Slot } from '../../values/value.js';
import { select } from '../libraries/selectors.js';
import type { RoleScope } from '../libraries/templates.js';
import { applyModel } from './models.js';

/** The reply, if the request goes to a model's API. */
export function askModelOverHttp(
  scope: RoleScope,
  role: RequestRole,
  urls: readonly Value[],
  [body]: readonly Value[],
): Value | undefined {
  if (!body) return undefined;
  const data = body.fields?.get(Slot.parsed) ?? body;
  const addresses = addressesOf(urls, select(scope, role.baseUrl, true));
  const endpoint = MODEL_ENDPOINTS.find(
    ({ address, fields }) =>
      fields.every((name) => data.fields?.has(name)) && addresses.some((it) => address.test(it)),
  );
  return endpoint && applyModel({ ...scope, library: MODEL_APIS, args: [data] }, endpoint.role);
}

/** An address with no host is the application's own server, and is left out. */
function addressesOf(urls: readonly Value[], bases: readonly Value[]): string[] {
  const written = urls.flatMap(stringsOf).map((url) => url.replace(/\?.*$/s, ''));
  if (written.length === 0) return [HOLE];
  if (bases.length > 0) return written;
  const remote = written.filter((url) => !url.startsWith('/'));
  // A path may be only the fallback for an address that cannot be read.
  const isRead = urls.every(({ atoms }) => atoms.every(({ kind }) => kind === 'constant'));
  return isRead || remote.length > 0 ? remote : [HOLE];
}
