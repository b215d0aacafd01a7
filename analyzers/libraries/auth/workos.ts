import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'WorkOS',
  packages: ['@workos-inc/*'],
  aliases: { $users: ['WorkOS().userManagement'] },
  members: {
    '{withAuth,getUser,useAuth,authkit}()': gives('$session'),
    '$users.{authenticateWithCode,authenticateWithSessionCookie}()': gives('$session'),
    '$users.loadSealedSession().authenticate()': gives('$session'),
  },
} satisfies Library;
