import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Auth.js',
  packages: ['next-auth', '@auth/*'],
  members: {
    '().auth()': gives('$session'),
    '{getServerSession,getSession,getToken,useSession,Session}()': gives('$session'),
  },
} satisfies Library;
