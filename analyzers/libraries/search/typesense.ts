import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Typesense',
  packages: ['typesense'],
  members: {
    'Client().collections().documents().{create,upsert,update,import}()': sink('index', '0'),
  },
} satisfies Library;
