import { gives } from '../common-roles.js';
import type { Library } from '../library.js';

/** These forgive the JSON that models write, and give what `JSON.parse` would. */
export default {
  name: 'Lenient JSON parsers',
  packages: ['json5', 'partial-json', 'secure-json-parse', 'destr'],
  members: {
    '()': gives('=0.@parsed'),
    '{parse,parseJSON,safeParse,destr,safeDestr}()': gives('=0.@parsed'),
  },
} satisfies Library;
