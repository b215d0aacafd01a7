import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Auth0',
  packages: ['@auth0/nextjs-auth0', '@auth0/auth0-react'],
  aliases: { $client: ['', '{Auth0Client,initAuth0}()'] },
  members: {
    '$client.getSession()': gives('$session'),
    '$client.withApiAuthRequired()': gives('=0'),
    '{useUser,useAuth0}()': gives('$session'),
  },
} satisfies Library;
