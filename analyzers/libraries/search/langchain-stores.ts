import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';

const STORES =
  '{VectorStore,MemoryVectorStore,PGVectorStore,PineconeStore,QdrantVectorStore,' +
  'SupabaseVectorStore,WeaviateStore,Chroma,FaissStore,MongoDBAtlasVectorSearch}';

export default {
  name: 'LangChain vector stores',
  packages: ['langchain', '@langchain/*'],
  aliases: {
    $store: [
      `${STORES}()`,
      `${STORES}.{fromExistingIndex,fromExistingCollection,fromDocuments,fromTexts,initialize}()`,
    ],
  },
  members: {
    '$store.addDocuments()': sink('index', '0'),
    [`${STORES}.fromDocuments()`]: sink('index', '0'),
    [`${STORES}.fromTexts()`]: sink('index', '{0,1}'),
    'Document()': gives('=0'),
  },
} satisfies Library;
