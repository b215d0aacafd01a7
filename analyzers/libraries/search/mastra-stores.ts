import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Mastra vector stores',
  packages: ['@mastra/*'],
  members: {
    '{PgVector,LibSQLVector,PineconeVector,QdrantVector,ChromaVector,UpstashVector}().upsert()':
      sink('index', '0.{metadata,documents}'),
  },
} satisfies Library;
