import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Pinecone',
  packages: ['@pinecone-database/pinecone'],
  aliases: { $index: ['Pinecone().{index,Index}()', 'Index()', '$index.namespace()'] },
  members: {
    '$index.{upsert,upsertRecords,update}()': sink('index', '0'),
    'Pinecone().inference.embed()': { is: 'measure' },
  },
} satisfies Library;
