import { atomsOf } from '../../values/value.js';
import { gives, sink } from '../common-roles.js';
import type { Library, Path, UnseenCall } from '../library.js';

const stub = { '()': '=0' };

/** The types of bindings are generated, and seldom checked in. `get` alone may be a KV store's. */
function durableObjectMethod({ names, args }: UnseenCall): Path | undefined {
  const method = names.at(-1) ?? '';
  const isGivenId = args.some((it) =>
    atomsOf(it, 'library').some(({ state }) => state.isAt('$id')),
  );
  const isOwn =
    /^(?:idFromName|idFromString|newUniqueId)$/.test(method) ||
    (method === 'getByName' && names.includes('env'));
  return isOwn || (method === 'get' && isGivenId) ? `$binding.${method}` : undefined;
}

export default {
  name: 'Cloudflare bindings',
  packages: ['globalThis', '@cloudflare/workers-types'],
  aliases: { $binding: [], $id: ['$binding.{idFromName,idFromString,newUniqueId}()'] },
  recognise: durableObjectMethod,
  members: {
    '$binding.{get,getByName}()': gives('#DurableObject'),
    // A stub has the methods of the class that its type names.
    '{DurableObjectStub,Service}()': gives('=0'),
    'DurableObjectNamespace()': gives({ get: stub, getByName: stub, '*': '$plain' }),
    'R2Bucket().put()': sink('file', '1', '2.customMetadata'),
    'Queue().{send,sendBatch}()': sink('queue', '0'),
    '{Vectorize,VectorizeIndex}().{insert,upsert}()': sink('index', '0'),
  },
} satisfies Library;
