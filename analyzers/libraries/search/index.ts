import type { Library } from '../library.js';
import algolia from './algolia.js';
import chroma from './chroma.js';
import elasticsearch from './elasticsearch.js';
import lancedb from './lancedb.js';
import langchainStores from './langchain-stores.js';
import llamaindexStores from './llamaindex-stores.js';
import mastraStores from './mastra-stores.js';
import meilisearch from './meilisearch.js';
import pinecone from './pinecone.js';
import qdrant from './qdrant.js';
import turbopuffer from './turbopuffer.js';
import typesense from './typesense.js';
import upstashVector from './upstash-vector.js';
import weaviate from './weaviate.js';

export const search: Library[] = [
  algolia,
  chroma,
  elasticsearch,
  lancedb,
  langchainStores,
  llamaindexStores,
  mastraStores,
  meilisearch,
  pinecone,
  qdrant,
  turbopuffer,
  typesense,
  upstashVector,
  weaviate,
];
