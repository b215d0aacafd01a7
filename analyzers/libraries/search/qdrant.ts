import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Qdrant',
  packages: ['@qdrant/js-client-rest', '@qdrant/qdrant-js'],
  members: {
    'QdrantClient().{upsert,setPayload,overwritePayload}()': sink(
      'index',
      '1.{points,batch,payload}',
    ),
  },
} satisfies Library;
