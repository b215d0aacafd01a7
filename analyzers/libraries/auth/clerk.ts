import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Clerk',
  packages: ['@clerk/*'],
  members: {
    '{auth,currentUser,getAuth,verifyToken,useAuth,useUser}()': gives('$session'),
    'auth.protect()': gives('$session'),
  },
} satisfies Library;
