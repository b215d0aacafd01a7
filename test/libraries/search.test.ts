import { search } from '../../analyzers/libraries/search/index.js';
import { copies, describeModels } from './library-cases.js';

describeModels(search, {
  LanceDB: copies(
    "import { connect } from '@lancedb/lancedb';",
    "(await (await connect('a')).openTable('b')).add([entry])",
  ),
  turbopuffer: copies(
    "import { Turbopuffer } from '@turbopuffer/turbopuffer';",
    "new Turbopuffer({}).namespace('a').write({ upsert_rows: [entry] })",
  ),
  'Mastra vector stores': copies(
    "import { PgVector } from '@mastra/pg';",
    'new PgVector({}).upsert({ metadata: [entry] })',
  ),
  'LlamaIndex indexes': copies(
    "import { Document, VectorStoreIndex } from 'llamaindex';",
    'VectorStoreIndex.fromDocuments([new Document(entry)])',
  ),
  'Algolia: by type': copies(
    "import type { SearchIndex } from 'algoliasearch';",
    '(globalThis.index as SearchIndex).saveObject(entry)',
  ),
  'Elasticsearch and OpenSearch': copies(
    "import { Client } from '@elastic/elasticsearch';",
    "new Client({}).index({ index: 'reviews', document: entry })",
  ),
  'Algolia: 5': copies(
    "import { algoliasearch } from 'algoliasearch';",
    'algoliasearch().saveObjects({ objects: [entry] })',
  ),
  'Algolia: 4': copies(
    "import algolia from 'algoliasearch';",
    "algolia().initIndex('reviews').saveObject(entry)",
  ),
  Meilisearch: copies(
    "import { Meilisearch } from 'meilisearch';",
    "new Meilisearch({}).index('reviews').addDocuments([entry])",
  ),
  Typesense: copies(
    "import Typesense from 'typesense';",
    "new Typesense.Client({}).collections('reviews').documents().upsert(entry)",
  ),
  Pinecone: copies(
    "import { Pinecone } from '@pinecone-database/pinecone';",
    "new Pinecone().index('reviews').namespace('a').upsert([{ metadata: entry }])",
  ),
  Qdrant: copies(
    "import { QdrantClient } from '@qdrant/js-client-rest';",
    "new QdrantClient().upsert('reviews', { points: [{ payload: entry }] })",
  ),
  Weaviate: copies(
    "import weaviate from 'weaviate-client';",
    "(await weaviate.connectToLocal()).collections.use('Review').data.insert(entry)",
  ),
  Chroma: copies(
    "import { ChromaClient } from 'chromadb';",
    '(await new ChromaClient().getCollection({})).add({ metadatas: [entry] })',
  ),
  'Upstash Vector': copies(
    "import { Index } from '@upstash/vector';",
    'Index.fromEnv().upsert({ metadata: entry })',
  ),
  'LangChain vector stores': copies(
    "import { Document } from '@langchain/core/documents'; import { PineconeStore } from '@langchain/pinecone';",
    'new PineconeStore().addDocuments([new Document({ metadata: entry })])',
  ),
});
