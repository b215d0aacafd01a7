import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';

export default {
  name: 'Data warehouses',
  packages: ['@google-cloud/bigquery', '@clickhouse/client'],
  members: {
    'BigQuery().dataset().table().insert()': sink('file', '0'),
    'createClient().query()': gives('$record'),
    'createClient().insert()': sink('file', '0.values'),
  },
} satisfies Library;
