import type { Library } from '../library.js';
import elasticsearch from './elasticsearch.js';
import pinecone from './pinecone.js';

export const search: Library[] = [elasticsearch, pinecone];
