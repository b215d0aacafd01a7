import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Meilisearch',
  packages: ['meilisearch'],
  aliases: { $index: ['{MeiliSearch,Meilisearch}().{index,getIndex}()', 'Index()'] },
  members: {
    '$index.{addDocuments,updateDocuments,addDocumentsInBatches,updateDocumentsInBatches}()': sink(
      'index',
      '0',
    ),
  },
} satisfies Library;
