import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Better Auth',
  packages: ['better-auth'],
  members: {
    'betterAuth().api.{getSession,getMcpSession,getActiveMember,verifyApiKey}()': gives('$session'),
    'createAuthClient().{getSession,useSession}()': gives('$session'),
  },
} satisfies Library;
