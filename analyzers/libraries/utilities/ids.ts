import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Id generators',
  packages: ['uuid', 'nanoid', 'ulid', 'cuid', '@paralleldrive/cuid2'],
  members: {
    '{v1,v4,v6,v7,nanoid,ulid,createId}()': gives('$fresh'),
    '{customAlphabet,monotonicFactory,init}()()': gives('$fresh'),
    '()': gives('$fresh'),
    '{v3,v5}()': { is: 'measure' },
  },
} satisfies Library;
