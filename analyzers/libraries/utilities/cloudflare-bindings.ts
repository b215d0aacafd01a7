import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Cloudflare R2, Queues and Vectorize',
  packages: ['globalThis', '@cloudflare/workers-types'],
  members: {
    'R2Bucket().put()': sink('file', '1', '2.customMetadata'),
    'Queue().{send,sendBatch}()': sink('queue', '0'),
    '{Vectorize,VectorizeIndex}().{insert,upsert}()': sink('index', '0'),
  },
} satisfies Library;
