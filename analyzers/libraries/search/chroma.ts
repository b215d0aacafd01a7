import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Chroma',
  packages: ['chromadb'],
  aliases: {
    $collection: [
      '{ChromaClient,CloudClient}().{getCollection,createCollection,getOrCreateCollection}()',
      'Collection()',
    ],
  },
  members: { '$collection.{add,upsert,update}()': sink('index', '0') },
} satisfies Library;
