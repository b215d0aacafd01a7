import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';

const stub = { '()': '=0' };

export default {
  name: 'Cloudflare bindings',
  packages: ['globalThis', '@cloudflare/workers-types'],
  members: {
    // A stub has the methods of the class that its type names.
    '{DurableObjectStub,Service}()': gives('=0'),
    'DurableObjectNamespace()': gives({ get: stub, getByName: stub, '*': '$plain' }),
    'R2Bucket().put()': sink('file', '1', '2.customMetadata'),
    'Queue().{send,sendBatch}()': sink('queue', '0'),
    '{Vectorize,VectorizeIndex}().{insert,upsert}()': sink('index', '0'),
  },
} satisfies Library;
