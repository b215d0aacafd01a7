import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Signed tokens and cookies',
  packages: ['jsonwebtoken', 'jose', 'iron-session'],
  members: {
    '{verify,jwtVerify,jwtDecrypt,getIronSession}()': gives('$session'),
    // A token is spelt in base64url, which no markup reads.
    'sign()': { is: 'encoder', safeFor: ['html', 'markdown'], from: ['0'] },
  },
} satisfies Library;
