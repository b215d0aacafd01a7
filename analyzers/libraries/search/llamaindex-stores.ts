import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';

export default {
  name: 'LlamaIndex indexes',
  packages: ['llamaindex', '@llamaindex/core'],
  aliases: {
    $index: ['VectorStoreIndex.{fromDocuments,fromVectorStore,init}()', 'VectorStoreIndex()'],
  },
  members: {
    'VectorStoreIndex.fromDocuments()': sink('index', '0'),
    '$index.{insert,insertNodes}()': sink('index', '0'),
    '{Document,TextNode}()': gives('=0'),
  },
} satisfies Library;
