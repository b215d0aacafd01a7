import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Elasticsearch and OpenSearch',
  packages: ['@elastic/elasticsearch', '@opensearch-project/opensearch'],
  members: {
    'Client().{index,create,update,bulk}()': sink(
      'index',
      '0.{document,doc,body,upsert,operations}',
    ),
    'Client().helpers.bulk()': sink('index', '0.datasource'),
  },
} satisfies Library;
