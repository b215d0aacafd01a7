import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Upstash Vector',
  packages: ['@upstash/vector'],
  aliases: { $index: ['Index()', 'Index.fromEnv()', '$index.namespace()'] },
  members: { '$index.{upsert,update}()': sink('index', '0') },
} satisfies Library;
