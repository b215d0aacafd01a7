import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'turbopuffer',
  packages: ['@turbopuffer/turbopuffer'],
  aliases: { $client: ['()', 'Turbopuffer()'] },
  members: { '$client.namespace().{write,upsert}()': sink('index', '0') },
} satisfies Library;
