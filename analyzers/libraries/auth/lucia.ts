import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Lucia',
  packages: ['lucia'],
  members: { '{Lucia,lucia}().validateSession()': gives('$session') },
} satisfies Library;
