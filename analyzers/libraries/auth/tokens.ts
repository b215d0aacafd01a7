import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Signed tokens and cookies',
  packages: ['jsonwebtoken', 'jose', 'iron-session'],
  members: { '{verify,jwtVerify,jwtDecrypt,getIronSession}()': gives('$session') },
} satisfies Library;
